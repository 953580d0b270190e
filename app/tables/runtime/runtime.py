"""The parts of one server process, put together, started and stopped."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from app.store.database import Database, DatabaseAway
from app.store.rows import FollowUp
from app.store.store import Store
from app.tables.alerts.hosts import AlertHosts
from app.tables.alerts.sender import Sender
from app.tables.limits import Rates
from app.tables.model.clock_and_tokens import Sources, digest
from app.tables.runtime.analyses import Analyses
from app.tables.runtime.bot_pool import BotPool
from app.tables.runtime.faults import Faults
from app.tables.runtime.loaded_rooms import LoadedRooms
from app.tables.runtime.room import Room
from app.tables.runtime.scheduler import Scheduler
from app.tables.runtime.sync import Sync
from app.tables.runtime.tasks import Tasks

SWEEP_GAP = 1  # seconds


class Runtime:
    def __init__(
        self,
        database: Database,
        sources: Sources,
        rates: Rates,
        bot_delay: float,
        alert_hosts: str = "",
        public_address: Callable[[], str] = lambda: "",
    ) -> None:
        """`public_address` gives the server's address for links, or nothing if only requests tell it."""
        server = secrets.token_hex(6)
        self.store = Store(database)
        self.sources = sources
        self.rates = rates
        self.bot_pool = BotPool()
        self.tasks = Tasks(on_database_away=lambda: self.note_database(away=True))
        self.rooms = LoadedRooms(self.store, sources, server, self.announce)
        faults = Faults(sources)
        self.sync = Sync(self.store, sources, server, self.rooms, self.tasks, faults, self._read_due_times)
        self.scheduler = Scheduler(
            self.store.due, sources, self.rooms, self.tasks, faults, self.bot_pool, bot_delay
        )
        self.analyses = Analyses(database, self.bot_pool, self.tasks, rates)
        self.alerts = Sender(
            self.store, sources, self.rooms, self.tasks, faults, AlertHosts(alert_hosts), public_address
        )
        self.open, self.open_by_code = self.rooms.open, self.rooms.open_by_code

    @property
    def database_away(self) -> bool:
        return self.sync.database_away

    def note_database(self, *, away: bool) -> None:
        self.sync.note_database(away=away)

    async def table_with_code(self, code: str) -> str | None:
        """The id of the table that a link was issued for, if it can be had. The table is not loaded."""
        with suppress(DatabaseAway):
            if not self.database_away and (rows := await self.store.tables_with_key(digest(code), 1)):
                return rows[0].id
        return None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.sync.start()
        self.tasks.repeat(self._sweep, lambda: SWEEP_GAP)
        try:
            yield
        finally:
            await self.tasks.cancel()
            with suppress(DatabaseAway):
                await self.sync.write_presence()
            await self.alerts.close()
            self.bot_pool.close()
            await self.store.database.close()

    async def _sweep(self) -> None:
        self.alerts.timer.check()
        self.alerts.notice_visitors()
        await self.scheduler.start_what_is_due()
        await self.sync.write_presence()
        self.rooms.let_go()

    def _read_due_times(self) -> None:
        self.scheduler.timer.expect()
        self.alerts.timer.expect()

    def announce(self, room: Room, ours: FollowUp | None) -> None:
        """A room was loaded or has changed. A change by this process comes with what it left for later."""
        self.sync.note_activity()
        if ours is not None:
            self.sync.tell_others(room)
            if ours.due is not None:
                self.scheduler.timer.expect(ours.due)
            for alert in ours.alerts:
                self.alerts.timer.expect(alert.at)
                self.rooms.linger(room)
        if self.rooms.get(room.id) is room:
            self.scheduler.play_on(room)
