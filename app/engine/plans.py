"""Routes and standing orders, for a game whose pieces travel. All of it is worked out from a seat's view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from app.engine.game import Action, Args

V = TypeVar("V")

ARRIVED = "arrived"


class NoWay(ValueError):
    """The seat cannot get there. The message is shown to the player."""


@dataclass(frozen=True, slots=True)
class Route:
    """The way to a place, as things stand."""

    to: str
    name: str  # of `to`, for a sentence
    places: tuple[str, ...]  # each one stepped on, ending in `to`
    turns: int  # the seat's own, counting one in progress; nought if it is there
    spare: int  # turns left over when it arrives; negative if it would be late
    nodes: tuple[str, ...]  # the whole line to draw, from where the seat stands


@dataclass(frozen=True, slots=True)
class Plan:
    """An order to go `to` a place. `notes` is what the game wants to remember of when it was given."""

    to: str
    notes: Mapping[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Step:
    """The offered action that carries a plan on."""

    action: Action
    args: Args = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Stop:
    """The plan needs its person. `why` is a sentence for them, and `cause` is ARRIVED or the game's own."""

    cause: str
    why: str


class Planner(ABC, Generic[V]):
    @abstractmethod
    def route(self, view: V, seat: str, to: str) -> Route:
        """Raises NoWay."""

    @abstractmethod
    def plan(self, view: V, seat: str, to: str) -> Plan:
        """A new plan. Raises NoWay."""

    def goals_at(self, view: V, seat: str, place: str) -> Sequence[str]:
        """Where the seat could go when a team-mate points at `place`."""
        return (place,)

    @abstractmethod
    def is_at(self, view: V, seat: str, place: str) -> bool:
        """Whether the seat stands on `place`."""

    @abstractmethod
    def stands(self, view: V, seat: str, plan: Plan) -> bool:
        """False once the plan has lapsed, and from then on."""

    @abstractmethod
    def follow(self, view: V, seat: str, plan: Plan, actions: Sequence[Action]) -> Step | Stop | None:
        """What a plan that stands does now, in turn or out of it.

        None leaves it standing, and leaves any decision to its person. A plan that has no route must stop.
        """
