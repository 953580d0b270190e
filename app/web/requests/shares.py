"""How much of a process one address may take. Limits by player multiply, since anybody can make players."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from app.tables import limits
from app.tables.refusal import TooFast

LONGEST_TURN = 1  # seconds; a request that takes longer is waiting for something, and lets the next begin


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    paid_at: float = 0  # when the work so far will have come down to the address's share


class Shares:
    def __init__(self, *, enforced: bool) -> None:
        self._enforced = enforced
        self._queues: dict[tuple[str, str], _Queue] = {}
        self._sockets: Counter[str] = Counter()

    @asynccontextmanager
    async def turn(self, kind: str, address: str) -> AsyncIterator[None]:
        """An address's costly requests of a kind go one at a time, and are spaced out once they add up."""
        if not self._enforced:
            yield
            return
        queue = self._queue((kind, address))
        if queue.length >= limits.COSTLY_WAITING:
            raise limits.too_fast("requests")
        queue.length += 1
        try:
            await queue.lock.acquire()
            with ExitStack() as turn:
                turn.callback(queue.lock.release)
                ahead = queue.paid_at - time.monotonic() - limits.COSTLY_BURST / limits.COSTLY_SHARE
                if ahead > 0:
                    await asyncio.sleep(ahead)
                turn.callback(_charge, queue, time.monotonic())
                turn.callback(asyncio.get_running_loop().call_later(LONGEST_TURN, turn.close).cancel)
                yield
        finally:
            queue.length -= 1

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._enforced and self._sockets[address] >= limits.ADDRESS_SOCKETS:
            raise TooFast("too_many_sockets", "Too many tables are open from your address. Close some tabs.")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    def _queue(self, key: tuple[str, str]) -> _Queue:
        if key not in self._queues:
            now = time.monotonic()
            self._queues = {k: q for k, q in self._queues.items() if q.length or q.paid_at > now}
            self._queues[key] = _Queue()
        return self._queues[key]


def _charge(queue: _Queue, began: float) -> None:
    queue.paid_at = max(queue.paid_at, began) + (time.monotonic() - began) / limits.COSTLY_SHARE
