"""All the rooms of one process: opening them, keeping them fresh, and letting idle ones go."""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from app.store.database import Database, DatabaseAway
from app.store.notices import Notices
from app.store.rows import Head
from app.store.store import Store
from app.tables import autoplay, hosting
from app.tables.limits import Rates
from app.tables.presence import SERVER_DEAD_AFTER, Presence
from app.tables.refusal import Refusal
from app.tables.room import Room, no_such_table
from app.tables.sources import Sources, digest
from app.tables.thinkers import Thinkers

IDLE_AFTER = 30  # seconds
MOST_IDLE_ROOMS = 200
POLL_GAP = 3  # seconds
SLICE = 100  # rooms handled between chances for other work to run
PRESENCE = "@"  # before a table's id in a notice: only its presence has changed

log = logging.getLogger("friday")


class Hall:
    def __init__(self, database: Database, sources: Sources, rates: Rates, bot_delay: float) -> None:
        self.store = Store(database)
        self.sources = sources
        self.rates = rates
        self.thinkers = Thinkers()
        # A room is listed for as long as anything refers to it, so nobody can hold one that hears nothing.
        self.rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._kept: set[Room] = set()  # those worth keeping although nothing else may refer to them
        self.database_away = False
        self._bot_delay = bot_delay
        self._server = secrets.token_hex(6)
        self._since = sources.now()
        self._servers: frozenset[str] = frozenset()
        self._notices = Notices(database, self._server)
        self._tasks: dict[object, asyncio.Task[Any]] = {}
        self._noticed: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._spawn("send", self._notices.send())
        self._spawn("listen", self._notices.listen(self._heard, lambda: self._heard(list(self.rooms))))
        self._spawn("sweep", self._repeat(self._sweep, 1))
        self._spawn("poll", self._repeat(self._poll, POLL_GAP))
        try:
            yield
        finally:
            tasks = list(self._tasks.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            with suppress(DatabaseAway):
                await self._write_presence()
            self.thinkers.close()
            await self.store.database.close()

    async def open(self, table_id: str) -> Room:
        """The table's room, with everything in it that any process had committed when this was called."""
        if room := self.rooms.get(table_id):
            async with room.lock:
                await room.catch_up()
        else:
            row = await self.store.table(table_id) if re.fullmatch(r"[\w-]{1,64}", table_id) else None
            if row is None:
                raise no_such_table()
            presence = Presence(table_id, self._server, self._since)
            presence.merge(await self.store.presence(table_id), self.sources.now())
            room = Room(row, self.store, self.sources, presence, self._changed)
            await room.catch_up()
            if table_id in self.rooms:
                return await self.open(table_id)
            self.rooms[table_id] = room
            room.look_around()
            self._play_on(room)
        room.used_at = self.sources.now()
        self._kept.add(room)
        return room

    async def open_by_code(self, code: str) -> Room:
        """The room that a link was issued for. The caller checks that it is still good."""
        rows = await self.store.tables_with_key(digest(code), 1)
        if not rows:
            raise no_such_table()
        return await self.open(rows[0].id)

    def note_database(self, *, away: bool) -> None:
        if away != self.database_away:
            self.database_away = away
            log.warning("The database is away. Waiting for it." if away else "The database is back.")
            for room in self.rooms.values():
                room.wake()

    def _changed(self, room: Room, ours: bool) -> None:
        if ours:
            self._notices.tell(room.id)
        if self.rooms.get(room.id) is room:
            self._play_on(room)

    def _play_on(self, room: Room) -> None:
        if room not in self._tasks and autoplay.due(room):
            self._spawn(room, autoplay.play_on(room, self.thinkers, self._bot_delay))

    def _spawn(self, key: object, work: Coroutine[Any, Any, Any]) -> None:
        async def run() -> None:
            try:
                await self._survive(work)
            finally:
                del self._tasks[key]

        self._tasks[key] = asyncio.create_task(run())

    async def _survive(self, work: Awaitable[object]) -> None:
        """Background work that fails is tried again by a later sweep."""
        try:
            await work
        except DatabaseAway:
            self.note_database(away=True)
        except Refusal:
            pass  # its table was pruned
        except Exception:
            log.exception("Background work failed.")

    async def _repeat(self, work: Callable[[], Awaitable[None]], gap: float) -> None:
        while True:
            await self._survive(work())
            await asyncio.sleep(min(gap, 1) if self.database_away else gap)

    def _heard(self, subjects: list[str]) -> None:
        self._noticed.update(s for s in subjects if s.removeprefix(PRESENCE) in self.rooms)
        if self._noticed and "noticed" not in self._tasks:
            self._spawn("noticed", self._follow_notices())

    async def _follow_notices(self) -> None:
        while self._noticed:
            subjects, self._noticed = self._noticed, set()
            await self._refresh([subject for subject in subjects if not subject.startswith(PRESENCE)])
            await self._read_presence(s.removeprefix(PRESENCE) for s in subjects if s.startswith(PRESENCE))

    async def _refresh(self, table_ids: list[str]) -> None:
        async def catch_up(room: Room, head: Head | None) -> None:
            async with room.lock:
                if head is None or any(theirs > ours for theirs, ours in zip(head, room.head, strict=True)):
                    await room.catch_up(head)

        for start in range(0, len(table_ids), SLICE):
            some = table_ids[start : start + SLICE]
            heads = await self.store.heads(some)
            rooms = [room for room in map(self.rooms.get, some) if room and room.head != heads.get(room.id)]
            await asyncio.gather(*(self._survive(catch_up(room, heads.get(room.id))) for room in rooms))

    async def _poll(self) -> None:
        """Catch whatever a lost notice left out, and find out which other servers have died."""
        now = self.sources.now()
        servers = await self.store.beat(self._server, now, now - SERVER_DEAD_AFTER)
        if self.database_away:
            self.note_database(away=False)
            for room in self.rooms.values():
                room.presence.since = now  # nobody could be seen while it was away
            self._since = now
        died, self._servers = self._servers - servers, servers
        await self._refresh(list(self.rooms))
        if died:
            await self._read_presence(list(self.rooms))

    async def _sweep(self) -> None:
        for index, room in enumerate(list(self.rooms.values())):
            self._play_on(room)
            room.look_around()
            if room.whereabouts.get(room.table.host) == "gone":
                self._pass_hosting(room)
            if index % SLICE == SLICE - 1:
                await asyncio.sleep(0)
        await self._write_presence()
        self._let_go()

    def _let_go(self) -> None:
        """Stop keeping idle rooms. Each goes once its last request, socket or task has ended."""
        now, busy, idle = self.sources.now(), set(), []
        for room in list(self.rooms.values()):
            ticking = (
                room.table.clock and room.table.paused_at is None and room.match and not room.match.result
            )
            if room.closed:
                del self.rooms[room.id]  # its sockets have been told that the table is gone
            elif room.listeners or room in self._tasks or room.presence.has_unwritten or ticking:
                busy.add(room)
            elif now - room.used_at <= IDLE_AFTER:
                idle.append(room)
        kept = busy.union(sorted(idle, key=lambda room: room.used_at)[-MOST_IDLE_ROOMS:])
        for room in self._kept - kept:
            room.scratch.clear()  # which may refer back to the room
        self._kept = kept

    def _pass_hosting(self, room: Room) -> None:
        now = self.sources.now()
        heirs = [p.id for p in room.table.players if not p.spectator and room.presence.has_waited(p.id, now)]
        if heirs and (room, "host") not in self._tasks:
            self._spawn((room, "host"), room.edit(partial(hosting.inherit_hosting, player_id=heirs[0])))

    async def _write_presence(self) -> None:
        rooms = dict(self.rooms)
        rows = [row for room in rooms.values() for row in room.presence.take_unwritten()]
        if not rows:
            return
        try:
            await self.store.save_presence(rows)
        except DatabaseAway:
            for row in rows:
                rooms[row.table_id].presence.rewrite(row.player)
            raise
        for row in rows:
            self._notices.tell(PRESENCE + row.table_id)

    async def _read_presence(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if room := self.rooms.get(table_id):
                room.presence.merge(await self.store.presence(table_id), self.sources.now())
                room.look_around()
