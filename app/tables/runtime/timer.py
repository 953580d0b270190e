"""Waiting for the earliest of some stored times, with no query until it comes."""

from collections.abc import Awaitable, Callable
from math import inf

from app.tables.model.clock_and_tokens import Sources
from app.tables.runtime.tasks import Tasks


class Timer:
    def __init__(
        self,
        sources: Sources,
        tasks: Tasks,
        earliest: Callable[[], Awaitable[float | None]],
        work: Callable[[], Awaitable[bool]],
    ) -> None:
        """`work` does some of what is due, and says whether it could do any."""
        self._sources = sources
        self._tasks = tasks
        self._earliest = earliest
        self._work = work
        self._at = -inf

    def expect(self, at: float = -inf) -> None:
        """Something was stored for that time. With no time, read the earliest again."""
        self._at = min(self._at, at)
        self.check()

    def check(self) -> None:
        """Called every second, since a clock can jump past the end of any sleep."""
        if self._at <= self._sources.now():
            self._tasks.start(self, self._run)

    async def _run(self) -> None:
        while self._at <= self._sources.now():
            self._at, at = inf, -inf  # after a failure, the next check tries again
            try:
                found = await self._earliest()
                at = inf if found is None else found
                if at <= self._sources.now() and not await self._work():
                    return
            finally:
                self._at = min(self._at, at)
