"""The tables that one process has in memory: loading them, and letting idle ones go."""

import re
from collections.abc import Callable, Iterator, Mapping
from weakref import WeakValueDictionary

from app.store.rows import FollowUp
from app.store.store import Store
from app.tables.model.clock_and_tokens import Sources, digest
from app.tables.model.presence import Presence
from app.tables.runtime.room import Room, WentBack, no_such_table

IDLE_AFTER = 30  # seconds
LINGER = 3  # seconds
MOST_IDLE_ROOMS = 200
SLICE = 100  # rooms handled between chances for other work to run


class LoadedRooms(Mapping[str, Room]):
    """A room is listed for as long as anything refers to it, so nobody can hold one that hears nothing."""

    def __init__(
        self, store: Store, sources: Sources, server: str, on_change: Callable[[Room, FollowUp | None], None]
    ) -> None:
        """`on_change` is told when a room is loaded or changes, as `Room` describes."""
        self._store = store
        self._sources = sources
        self._server = server
        self._on_change = on_change
        self._since = sources.now()
        self._listed: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._kept: set[Room] = set()
        self._lingering: dict[Room, float] = {}

    def __getitem__(self, table_id: str) -> Room:
        return self._listed[table_id]

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._listed))

    def __len__(self) -> int:
        return len(self._listed)

    def all(self) -> list[Room]:
        return list(self._listed.values())

    async def open(self, table_id: str, *, keep: bool = True) -> Room:
        """The table's room, with everything in it that any process had committed when this was called.

        Work that no request follows does not `keep` it in memory.
        """
        known = self.get(table_id)
        if known and known.closed:
            del self._listed[table_id]
            known = None
        room = known or await self._empty_room(table_id)
        try:
            async with room.lock:
                await room.catch_up()
        except WentBack:
            return await self.open(table_id, keep=keep)
        if not known and table_id in self:  # another request loaded it meanwhile
            return await self.open(table_id, keep=keep)
        if keep and not room.looked_at:
            room.try_out()
        if not known:
            self._listed[table_id] = room
            room.look_around()
            self._on_change(room, None)
        if keep:
            room.used_at = room.looked_at = self._sources.now()
            self._kept.add(room)
        return room

    async def open_by_code(self, code: str) -> Room:
        """The room that a link was issued for. The caller checks that it is still good."""
        rows = await self._store.tables_with_key(digest(code), 1)
        if not rows:
            raise no_such_table()
        return await self.open(rows[0].id)

    def linger(self, room: Room) -> None:
        """Keep the room for a moment, since work that is about to start would load it again."""
        self._lingering[room] = self._sources.now() + LINGER

    def excuse_absence(self, until: float) -> None:
        """Nobody counts as gone for a time in which they could not have been seen."""
        self._since = until
        for room in self.all():
            room.presence.since = until

    def let_go(self) -> None:
        """Stop keeping idle rooms. Each goes once its last request, socket or task has ended."""
        now, busy, idle = self._sources.now(), set(), []
        self._lingering = {room: until for room, until in self._lingering.items() if now < until}
        for room in self.all():
            if room.closed:
                del self._listed[room.id]  # its sockets have been told why
            elif room.listeners or room.presence.has_unwritten:
                busy.add(room)
            elif room in self._kept and now - room.used_at <= IDLE_AFTER:
                idle.append(room)
        self._kept = busy.union(sorted(idle, key=lambda room: room.used_at)[-MOST_IDLE_ROOMS:])

    async def _empty_room(self, table_id: str) -> Room:
        row = await self._store.table(table_id) if re.fullmatch(r"[\w-]{1,64}", table_id) else None
        if row is None:
            raise no_such_table()
        presence = Presence(table_id, self._server, self._since)
        presence.merge(await self._store.presence(table_id), self._sources.now())
        return Room(row, self._store, self._sources, presence, self._on_change)
