"""A guess at a secret, for players who have no turns to take. All of it follows from the public view."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

V = TypeVar("V")


class BadGuess(ValueError):
    """There is no such place. The message is shown to the player."""


@dataclass(frozen=True, slots=True)
class Riddle:
    """What can be guessed now. Its answer must lie in the future."""

    key: str
    text: str


@dataclass(frozen=True, slots=True)
class Marked:
    """A guess whose answer everybody knows."""

    points: int
    text: str


class Guessing(ABC, Generic[V]):
    """Each method is given the spectator's view, so that no riddle, refusal or score can tell a secret."""

    @abstractmethod
    def riddle(self, view: V) -> Riddle | None:
        """None while there is nothing to guess."""

    @abstractmethod
    def check(self, view: V, place: str) -> None:
        """Raises BadGuess."""

    @abstractmethod
    def mark(self, view: V, key: str, place: str) -> Marked | None:
        """None while the view does not hold the answer."""
