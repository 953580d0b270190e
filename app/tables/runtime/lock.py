"""A lock that knows its holder, so that code which needs it held can check."""

import asyncio
from typing import Any, Literal


class OwnedLock(asyncio.Lock):
    _owner: asyncio.Task[Any] | None = None

    async def acquire(self) -> Literal[True]:
        await super().acquire()
        self._owner = asyncio.current_task()
        return True

    def release(self) -> None:
        self._owner = None
        super().release()

    def assert_held(self) -> None:
        assert self._owner is asyncio.current_task(), "the caller must hold the room's lock"
