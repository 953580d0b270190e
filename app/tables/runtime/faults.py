"""Keeping a fault in one table's background work from the other tables."""

import logging
import traceback
from collections.abc import Awaitable, Callable
from math import inf
from typing import NamedTuple

from app.store.database import DatabaseAway
from app.store.rows import Head
from app.tables.model.clock_and_tokens import Sources
from app.tables.refusal import Refusal
from app.tables.runtime.room import Room

FIRST_PAUSE = 5  # seconds, which double each time that the same work fails again
LONGEST_PAUSE = 3600

log = logging.getLogger("friday")


class _Pause(NamedTuple):
    head: Head
    seconds: float
    until: float


class Faults:
    """Work that fails is paused at that table, until the table changes or the pause ends."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._pauses: dict[tuple[str, str], _Pause] = {}
        self._logged: set[tuple[str, type[Exception]]] = set()

    def paused_until(self, room: Room, job: str) -> float:
        pause = self._pauses.get((room.id, job))
        return pause.until if pause and pause.head == room.head else -inf

    def call(self, room: Room, job: str, work: Callable[[Room], object]) -> None:
        if not self._is_paused(room, job):
            try:
                work(room)
            except Exception as error:
                self._pause(room, job, error)

    async def run(self, room: Room, job: str, work: Callable[[], Awaitable[object]]) -> None:
        if not self._is_paused(room, job):
            try:
                await work()
            except (DatabaseAway, Refusal):
                raise
            except Exception as error:
                self._pause(room, job, error)

    def log_once(self, table_id: str, job: str, error: Exception) -> None:
        """With where it was raised, but not its message, which may quote a secret."""
        if (table_id, type(error)) not in self._logged:
            self._logged.add((table_id, type(error)))
            where = "".join(traceback.format_tb(error.__traceback__)).rstrip()
            log.error(
                "Table %s: %s failed with %s, and will be tried again.\n%s",
                table_id,
                job,
                type(error).__name__,
                where,
            )

    def _is_paused(self, room: Room, job: str) -> bool:
        return bool(self._pauses) and self._sources.now() < self.paused_until(room, job)

    def _pause(self, room: Room, job: str, error: Exception) -> None:
        self.log_once(room.id, job, error)
        last = self._pauses.get((room.id, job))
        seconds = min(2 * last.seconds, LONGEST_PAUSE) if last and last.head == room.head else FIRST_PAUSE
        self._pauses[room.id, job] = _Pause(room.head, seconds, self._sources.now() + seconds)
