"""Keeping the loaded rooms, and who is present in them, in step with other processes.

A process with no rooms, which hears from no other, makes no queries.
"""

import time
from collections.abc import Callable, Iterable
from functools import partial

from app.store.notices import Notices
from app.store.rows import Head
from app.store.sole_server import warn_of_other_servers
from app.store.store import Store
from app.tables.model.clock_and_tokens import Sources
from app.tables.model.presence import SERVER_DEAD_AFTER
from app.tables.runtime.faults import Faults
from app.tables.runtime.loaded_rooms import SLICE, LoadedRooms
from app.tables.runtime.room import Room
from app.tables.runtime.tasks import Tasks

POLL_GAP = 3  # seconds
ROOM_PATIENCE = 0.1  # seconds, after which a room that waits for a locked row catches up by itself
PRESENCE = "@"  # before a table's id in a notice: only its presence has changed
ACTIVE = "!"  # a notice that says only that its sender has rooms, and so may store due times
WATCH_FOR = 10  # seconds after a notice in which its sender may have committed more, and died before telling


class Sync:
    def __init__(
        self,
        store: Store,
        sources: Sources,
        server: str,
        rooms: LoadedRooms,
        tasks: Tasks,
        faults: Faults,
        read_due_times: Callable[[], None],
    ) -> None:
        self.database_away = False
        self._store = store
        self._sources = sources
        self._server = server
        self._rooms = rooms
        self._tasks = tasks
        self._faults = faults
        self._servers: frozenset[str] = frozenset()
        self._notices = Notices(store.database, server)
        self._noticed: set[str] = set()
        self._read_due_times = read_due_times
        self._watch_until = 0.0
        self._announced = False

    def start(self) -> None:
        if not (database := self._store.database).is_postgres:
            self._tasks.start("alone", partial(warn_of_other_servers, str(database.url.database)))
        self._tasks.start("send", self._notices.send)
        self._tasks.start(
            "listen", partial(self._notices.listen, self._heard, lambda: self._heard(self._rooms), self._idle)
        )
        self._tasks.repeat(self._poll, lambda: min(POLL_GAP, 1) if self.database_away else POLL_GAP)

    def note_activity(self) -> None:
        if not self._announced:
            self._announced = True
            self._notices.tell(ACTIVE)

    def tell_others(self, room: Room) -> None:
        self._notices.tell(room.id)

    def note_database(self, *, away: bool) -> None:
        if away != self.database_away:
            self.database_away = away
            for room in self._rooms.all():
                room.wake()

    async def write_presence(self) -> None:
        rooms = {room.id: room for room in self._rooms.all()}
        rows = [row for room in rooms.values() for row in room.presence.take_unwritten()]
        if not rows:
            return
        unwritten = rows
        try:
            unwritten = await self._store.save_presence(rows)
        finally:
            for row in unwritten:
                rooms[row.table_id].presence.rewrite(row.player)
        for row in rows:
            self._notices.tell(PRESENCE + row.table_id)

    def _idle(self) -> bool:
        return not (self._rooms or self.database_away)

    def _heard(self, subjects: Iterable[str]) -> None:
        self._watch_until = time.monotonic() + WATCH_FOR
        self._noticed.update(s for s in subjects if s.removeprefix(PRESENCE) in self._rooms)
        if self._noticed:
            self._tasks.start("noticed", self._follow_notices)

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
            heads = await self._store.heads(some)
            rooms = [room for room in map(self._rooms.get, some) if room and room.head != heads.get(room.id)]
            behind = [(room, heads.get(room.id)) for room in rooms]
            for key in behind:
                self._tasks.start(
                    key, partial(self._faults.run, key[0], "catching up", partial(catch_up, *key))
                )
            await self._tasks.wait(behind, ROOM_PATIENCE)

    async def _poll(self) -> None:
        """Catch whatever a lost notice left out, and find out which other servers have died."""
        if time.monotonic() < self._watch_until:
            self._read_due_times()
        self._announced = False
        if self._store.database.failures.outage:
            await self._store.ping()
        if self._idle():
            return
        self.note_activity()
        now = self._sources.now()
        servers = await self._store.beat(self._server, now, now - SERVER_DEAD_AFTER)
        if self.database_away:
            self.note_database(away=False)
            self._rooms.excuse_absence(until=now)
        died, self._servers = self._servers - servers, servers
        await self._refresh(list(self._rooms))
        if died:
            await self._read_presence(list(self._rooms))

    async def _read_presence(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if room := self._rooms.get(table_id):
                await self._faults.run(room, "reading who is there", partial(self._merge_presence, room))

    async def _merge_presence(self, room: Room) -> None:
        room.presence.merge(await self._store.presence(room.id), self._sources.now())
        room.look_around()
