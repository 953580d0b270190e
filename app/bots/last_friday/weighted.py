"""Choices that are good without being foreseeable."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")

BY_RANK = (6, 6, 5, 3)  # no choice has more than 30%, so that fifty games seldom show one 26 times


def among_best(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """One of the few best, the better the likelier."""
    ranked = sorted(options, key=worth, reverse=True)[: len(BY_RANK)]
    return rng.choices(ranked, BY_RANK[: len(ranked)])[0]
