"""The background work of one process. What fails is logged, and tried again when it next falls due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from app.store.database import DatabaseAway
from app.tables.refusal import Refusal

log = logging.getLogger("friday")


class Tasks:
    def __init__(self, on_database_away: Callable[[], None]) -> None:
        self._on_database_away = on_database_away
        self._running: dict[object, asyncio.Task[None]] = {}

    def __contains__(self, key: object) -> bool:
        return key in self._running

    def start(self, key: object, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Do nothing if work with this key is under way."""

        async def run() -> None:
            try:
                await self.survive(work())
            finally:
                del self._running[key]

        if key not in self._running:
            self._running[key] = asyncio.create_task(run())

    async def wait(self, keys: Iterable[object], patience: float) -> None:
        """Until that work is done, or that many seconds have passed."""
        if running := [self._running[key] for key in keys if key in self._running]:
            await asyncio.wait(running, timeout=patience)

    def repeat(self, work: Callable[[], Awaitable[None]], gap: Callable[[], float]) -> None:
        """`gap` gives the seconds until the next time."""

        async def again_and_again() -> None:
            while True:
                await self.survive(work())
                await asyncio.sleep(gap())

        self.start(work, again_and_again)

    async def survive(self, work: Awaitable[object]) -> None:
        try:
            await work
        except DatabaseAway as failure:
            if failure.affects_all:
                self._on_database_away()
        except Refusal:
            pass  # its table was pruned, or is damaged
        except Exception:
            log.exception("Background work failed.")

    async def cancel(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
