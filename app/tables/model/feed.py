"""The recent end of a list whose items each have an audience: the log, or the chat."""

from collections import deque
from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

TAIL = 40


class Feed(Generic[K, T]):
    """Each audience has its own tail and count, so hidden items neither displace nor number visible ones."""

    def __init__(self) -> None:
        self._tails: dict[K, deque[tuple[int, T]]] = {}
        self._counts: dict[K, int] = {}
        self._added = 0

    def add(self, audience: K, item: T) -> None:
        if audience not in self._tails:
            self._tails[audience], self._counts[audience] = deque(maxlen=TAIL), 0
        self._tails[audience].append((self._added, item))
        self._counts[audience] += 1
        self._added += 1

    def set_count(self, audience: K, count: int) -> None:
        """For a feed that was given only the audience's latest items."""
        self._tails.setdefault(audience, deque(maxlen=TAIL))
        self._counts[audience] = count

    def count(self, reads: Callable[[K], bool]) -> int:
        return sum([count for audience, count in self._counts.items() if reads(audience)])

    def latest(self, reads: Callable[[K], bool], most: int = TAIL) -> list[T]:
        """Oldest first."""
        most = min(most, TAIL)
        found = [
            tail[index]
            for audience, tail in self._tails.items()
            if reads(audience)
            for index in range(-min(most, len(tail)), 0)
        ]
        found.sort(key=itemgetter(0))
        return [item for _, item in found[-most:]]
