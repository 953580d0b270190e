"""Choices that are good without being foreseeable."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")

FEW = 3  # so no choice has more than a third, and fifty games seldom show one 26 times


def among_best(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """One of the few best."""
    return rng.choice(sorted(options, key=worth, reverse=True)[:FEW])
