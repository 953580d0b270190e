"""What stands and lies on the map. Each function feeds one partial, which is sent whole when it changes."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from app.engine.last_friday.pieces import CLOSED, CLUE, ITEM, KEY, SHADOW, WELCOME
from app.engine.last_friday.state import WAITING, Sighting, Verdict
from app.engine.last_friday.view import (
    Asking,
    CabinView,
    CamperView,
    DraftView,
    LegView,
    NextReveal,
    Sheet,
    Standing,
    TokenView,
)
from app.presenters.last_friday.components import queue_place


class Camper(TypedDict):
    colour: str
    card: str | None
    name: str


def cast(line_up: Sequence[Standing]) -> list[Camper]:
    return [{"colour": camper.colour, "card": camper.card, "name": camper.name} for camper in line_up]


class Turn(TypedDict):
    chapter: int
    asking: str | None  # None once the game is over
    seats: Sequence[str]
    predestined: str | None
    places: list[str | None]  # the campers', in the order of `cast`; None for the dead


def turn(chapter: int, asking: Asking | None, campers: Sequence[CamperView], predestined: str | None) -> Turn:
    return {
        "chapter": chapter,
        "asking": asking.kind if asking else None,
        "seats": asking.seats if asking else (),
        "predestined": predestined,
        "places": [
            camper.dot or (queue_place(index) if camper.status == WAITING else None)
            for index, camper in enumerate(campers)
        ],
    }


class Tokens(TypedDict):
    boat: str | None
    shown: dict[str, str]  # by dot, the icon that lies uppermost
    faces: dict[str, str]  # by dot, what this viewer knows to be under a token that lies face down


def tokens(lying: Sequence[TokenView], boat: str | None) -> Tokens:
    return {
        "boat": boat,
        "shown": {t.dot: t.face if t.face and t.kind in (KEY, ITEM) else t.kind for t in lying},
        "faces": {t.dot: t.face for t in lying if t.face and t.kind in (CLUE, WELCOME)},
    }


def open_cabins(cabins: Sequence[CabinView]) -> list[str]:
    return [cabin.colour for cabin in cabins if cabin.side != CLOSED]


class Seen(NamedTuple):
    circle: int
    round: int
    vague: bool  # he may have been one circle away


class Sightings(TypedDict):
    lit: Sequence[int]
    seen: list[Seen]


def sightings(seen: Sequence[Sighting], lit: Sequence[int]) -> Sightings:
    return {"lit": lit, "seen": [Seen(each.circle, each.round, each.cause == SHADOW) for each in seen]}


class Leg(NamedTuple):
    chapter: int
    round: int
    nodes: Sequence[str]


class Trail(TypedDict):
    position: int | None
    legs: list[Leg]


def trail(
    legs: Sequence[LegView] | None, position: int | None, chapter: int, verdict: Verdict | None
) -> Trail:
    """His confirmed path, for those who may see it: this chapter's, or all of it at the end."""
    shown = [
        Leg(leg.chapter, leg.round, leg.nodes) for leg in legs or () if verdict or leg.chapter == chapter
    ]
    return {"position": position, "legs": shown}


class Due(TypedDict):
    """The circle that the reveal of `round` will show."""

    circle: int
    round: int


class Draft(TypedDict):
    due: NotRequired[Due]
    reach: NotRequired[Sequence[int]]
    nodes: NotRequired[Sequence[str]]
    shown: NotRequired[Sequence[int]]
    victims: NotRequired[Sequence[str]]


def draft(pencilled: DraftView | None, sheet: Sheet | None, reveal: NextReveal | None) -> Draft:
    data: Draft = {}
    if sheet and sheet.due and reveal:
        data["due"] = {"circle": sheet.due, "round": reveal.round}
    if sheet and sheet.reach:
        data["reach"] = sheet.reach
    if pencilled:
        data["nodes"], data["victims"] = pencilled.nodes, pencilled.victims
        data["shown"] = pencilled.shown if pencilled.complete else ()
    return data
