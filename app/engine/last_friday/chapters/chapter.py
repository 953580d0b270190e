"""What a chapter decides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.last_friday.board.geometry import CamperStep, Layout
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.pieces import LANTERN, MANIAC_SIDE, TRAP
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.state import AFOOT, DEAD, State


@dataclass(frozen=True, slots=True)
class Briefing:
    """A chapter's title card: who hunts whom, and what a clash does."""

    number: int
    numeral: str
    title: str
    hunt: str
    clash: str
    maniac_first: bool
    delayed: bool  # whether a reveal shows where he was three rounds ago, or where he is


@dataclass(frozen=True, slots=True)
class Scatter:
    """What the maniac strews over the camp before a single chapter."""

    corpses: int
    clues: int


class Camp(NamedTuple):
    """The public facts that bear on his steps, which a state and a view can both supply."""

    layout: Layout
    traps: frozenset[str]
    lanterns: frozenset[str]
    campers: frozenset[str]  # the dots of those who are afoot
    predestined: str | None  # a dot
    dead: int
    single: bool

    @classmethod
    def of(cls, state: State) -> "Camp":
        return cls(
            state.layout,
            frozenset(state.dots_with(TRAP)),
            frozenset(state.dots_with(LANTERN)),
            frozenset(map(state.dot, state.those(AFOOT))),
            state.campers[state.predestined].dot if state.predestined else None,
            len(state.those(DEAD)),
            state.single,
        )


class Chapter(ABC):
    briefing: Briefing
    scatter = Scatter(0, 0)
    keeps_circle = False  # in a full game, he starts where the last chapter left him
    has_predestined = False
    maniac_kills = False  # whether a camper whom he passes over dies
    maniac_dies_crossing = False  # whether he is struck down by a camper whom he passes over

    def starts(self, layout: Layout) -> list[int]:
        """Where he may come onto the board (R66)."""
        return sorted([*layout.board.pier_circles, *layout.circles_inside(MANIAC_SIDE)])

    @abstractmethod
    def terrain(self, camp: Camp) -> Terrain:
        """What this chapter lets his steps do."""

    @abstractmethod
    def camper_crosses(self, scene: Scene, colour: str, step: CamperStep) -> None:
        """A camper has passed over him, and stands at the end of `step`."""

    @abstractmethod
    def maniac_crosses(self, scene: Scene, dots: tuple[str, ...]) -> None:
        """He has passed over the campers on `dots`, in that order."""

    @abstractmethod
    def time_up(self, scene: Scene) -> None:
        """Round 15 is complete, and so is any Plot Twist."""

    def dies_crossing(self, colour: str, predestined: str | None) -> bool:
        """Whether this camper would die of passing over him."""
        return False

    def crossing_kills(self, state: State, colour: str) -> bool:
        return self.dies_crossing(colour, state.predestined)

    def allows_twist(self, state: State) -> bool:
        return True
