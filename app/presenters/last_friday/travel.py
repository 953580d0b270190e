"""Whose routes the viewer may ask for, and their side's plans."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypedDict

from app.engine.last_friday.board.geometry import Board
from app.engine.last_friday.board.placement import SHELTER_CHAPTER
from app.engine.last_friday.pieces import CAMPER_SIDE
from app.engine.last_friday.state import DEAD, SHELTERED, Verdict
from app.engine.last_friday.view import CabinView, Standing
from app.engine.plans import ARRIVED, Route


class Stopped(Protocol):
    @property
    def to(self) -> str: ...
    @property
    def cause(self) -> str: ...
    @property
    def why(self) -> str: ...


class BotPlan(Protocol):
    @property
    def route(self) -> Route | None: ...


class Plans(Protocol):
    """What a template is given as `plans`."""

    @property
    def standing(self) -> Mapping[str, Route]: ...
    @property
    def stopped(self) -> Mapping[str, Stopped]: ...
    @property
    def bots(self) -> Mapping[str, BotPlan]: ...


class Underway(TypedDict):
    seat: str
    to: str
    turns: int
    spare: int
    nodes: Sequence[str]


class Halt(TypedDict):
    seat: str
    to: str
    why: str
    arrived: bool


class Travel(TypedDict):
    seats: list[str]  # see `travellers`
    mayPlan: bool
    indoors: list[str]  # the dots in open cabins that a walk can end on
    plans: list[Underway]  # the whole side's
    halts: list[Halt]  # the viewer's own


def travellers(mine: Sequence[str], campers: Sequence[Standing]) -> list[str]:
    """The viewer's seats that have turns to come in this chapter."""
    out = {camper.colour for camper in campers if camper.status in (DEAD, SHELTERED)}
    return [seat for seat in mine if seat not in out]


def travel(
    plans: Plans | None,
    mine: Sequence[str],
    screen: str,
    line_up: Sequence[Standing],
    cabins: Sequence[CabinView],
    chapter: int,
    verdict: Verdict | None,
    board: Board,
) -> Travel:
    if not (plans and mine) or verdict:
        return {"seats": [], "mayPlan": False, "indoors": [], "plans": [], "halts": []}
    layout = board.layout(tuple(cabin.side for cabin in cabins))
    bots = {seat: plan.route for seat, plan in plans.bots.items() if plan.route and plan.route.turns}
    return {
        "seats": travellers(mine, line_up),
        "mayPlan": screen == "play",
        "indoors": [
            dot
            for cabin in layout.tiles
            for dot in layout.dots_in(cabin)
            if (chapter, layout.side(cabin)) != (SHELTER_CHAPTER, CAMPER_SIDE)
            or board.survey.cabins[cabin].door in layout.next_dots[dot]
        ],
        "plans": [
            {"seat": seat, "to": way.to, "turns": way.turns, "spare": way.spare, "nodes": way.nodes}
            for seat, way in {**bots, **plans.standing}.items()
        ],
        "halts": [
            {"seat": seat, "to": stop.to, "why": stop.why, "arrived": stop.cause == ARRIVED}
            for seat, stop in plans.stopped.items()
            if seat in mine
        ],
    }
