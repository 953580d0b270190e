"""What a game's analysis offers, and how to find it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, Protocol, TypeVar

from app.engine.game import AnyGame, Event

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    """One step of the replay: `player` took the action `key` for `seat`, which led to `state`."""

    state: S
    events: Sequence[Event]
    seat: str | None = None
    key: str = ""
    player: str = ""


@dataclass(frozen=True, slots=True)
class Note:
    """A remark on the move that follows `step`. The game's own script draws `drawing` on the board.

    `marks` says in a few words what the drawing's marked places are.
    """

    step: int
    kind: str
    title: str
    text: str
    seat: str
    player: str
    drawing: Mapping[str, Sequence[str]] = field(default_factory=dict)
    marks: str = ""


@dataclass(frozen=True, slots=True)
class Analysis:
    """Each of `chances` has its `step`, and each of the two `sides`' chance of winning from there.

    `summary` says what the sides had to do, and how it ended.
    """

    sides: Sequence[str]
    chances: Sequence[Mapping[str, int | float]]
    turning_points: Sequence[Note]
    praise: Sequence[Note]
    summary: str = ""


class Reader(Protocol):
    """Is given a game's steps in order. Between steps it is pickled, and may change process."""

    def read(self, step: Step[Any]) -> None: ...

    def conclude(self) -> Analysis: ...


@cache
def reader_for(game: AnyGame) -> Callable[[], Reader] | None:
    """The `READER` of the game's analysis package, if it has one."""
    package = f"app.analysis.{game.package}"
    return import_module(package).READER if find_spec(package) else None
