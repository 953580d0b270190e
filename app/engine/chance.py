"""Dice and shuffles that follow from a seed and a draw counter, both kept in the state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class Chance:
    """Each draw hashes the seed with its own number, so past draws say nothing about the next."""

    seed: int
    draws: int = 0

    def copy(self) -> "Chance":
        return Chance(self.seed, self.draws)

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        self.draws += 1
        digest = blake2b(f"{self.seed}:{self.draws}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % limit

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile
