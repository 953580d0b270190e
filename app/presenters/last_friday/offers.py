"""The viewer's actions that have a place on the map or belong to a token, and what the rules say of them.

A walk offers dozens at every move, so what they share is said once for a group, and a false flag is left out.
"""

from collections.abc import Mapping, Sequence, Set
from itertools import groupby
from operator import attrgetter
from typing import Any, NotRequired, TypedDict

from app.engine.last_friday.board.schema import BoardFile
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import (
    AXE,
    HEARING,
    INVISIBLE,
    LANTERN,
    PORTABLE,
    SHADOW,
    SHOVEL,
    SNEAKERS,
    SPEED,
    TRAP,
)
from app.engine.last_friday.view import CamperView, TokenView, WalkView
from app.presenters.offer import Offer

PLAYS_A_TOKEN = frozenset({HEARING, SNEAKERS, SPEED, AXE, TRAP, LANTERN, SHADOW, INVISIBLE})
PENCILLED = frozenset({"start", "step", "disarm", SHADOW, INVISIBLE})
CHORES = ("welcome", "scatter")


class Choice(TypedDict):
    id: str
    nodes: Sequence[str]  # the way there, ending in its target; empty if it has none
    token: NotRequired[str]  # it waits behind this token's button
    spends: NotRequired[str]  # it glows at once, and behind this token's button too
    risky: NotRequired[bool]  # the walk could cross him
    exposed: NotRequired[bool]  # he could kill the camper where it ends
    buries: NotRequired[bool]
    lake: NotRequired[bool]
    pauses: NotRequired[list[str]]  # the dots on the way with something to pick up
    way: NotRequired[str]  # trail, swim or passage
    lit: NotRequired[bool]
    victims: NotRequired[Sequence[str]]
    circles: NotRequired[list[str]]  # those that the token acts on


class Group(TypedDict):
    kind: str
    choices: list[Choice]
    seat: NotRequired[str]  # whose they are, if the viewer has several seats that may act
    deadly: NotRequired[bool]  # a clash would be the loss of whoever moves
    pencilled: NotRequired[bool]  # it only writes in his draft, so it needs no confirmation
    ends: NotRequired[bool]  # it can end the turn on arrival


class Chore(TypedDict):
    """Tokens that he lays out by hand. `detail` is the action's."""

    id: str
    detail: Mapping[str, Any]


class Offered(TypedDict):
    groups: list[Group]
    # For each of the viewer's seats that may act, a name that stays the same until it has.
    decisions: NotRequired[dict[str, str]]
    chore: NotRequired[Chore]


def offered(
    offers: Sequence[Offer],
    tokens: Sequence[TokenView],
    chapter: int,
    predestined: str | None,
    survey: BoardFile,
    campers: Sequence[CamperView] = (),
    walks: Sequence[WalkView | None] = (),
) -> Offered:
    if offers and offers[0].kind in CHORES:
        return {"groups": [], "chore": {"id": offers[0].id, "detail": offers[0].detail}}
    groups: list[Group] = []
    for (seat, kind), run in groupby(offers, attrgetter("seat", "kind")):
        alike = list(run)
        group: Group = {"kind": kind, "choices": []}
        if offers[0].seat != offers[-1].seat:
            group["seat"] = seat
        if kind == "move":
            portable = _to_pick_up(alike[0], tokens, campers, walks)
            group["choices"] = [_move(offer, portable) for offer in alike]
            group["deadly"] = CHAPTERS[chapter].dies_crossing(alike[0].seat, predestined)
            group["ends"] = "end" in alike[0].args
        else:
            group["choices"] = [choice for offer in alike if (choice := _choice(offer, survey))]
        if kind == "step":
            group["deadly"] = CHAPTERS[chapter].maniac_dies_crossing
        elif kind == "push":
            group["deadly"] = True
        elif kind == "drop" and len(alike) == len(offers):
            for choice in group["choices"]:
                choice["spends"] = choice.pop("token")
        if kind in PENCILLED:
            group["pencilled"] = True
        if group["choices"]:
            groups.append(group)
    if not offers:
        return {"groups": groups}
    return {"groups": groups, "decisions": {offer.seat: offer.id.removesuffix(offer.key) for offer in offers}}


def _to_pick_up(
    move: Offer, tokens: Sequence[TokenView], campers: Sequence[CamperView], walks: Sequence[WalkView | None]
) -> set[str]:
    """The dots at which this camper would pause. A step out of turn never does."""
    if "end" not in move.args:
        return set()
    barred = {camper.dot for camper in campers}
    barred.update(dot for walk in walks if walk and walk.colour == move.seat for dot in walk.dropped)
    return {token.dot for token in tokens if token.kind in PORTABLE and token.dot not in barred}


def _move(offer: Offer, portable: Set[str]) -> Choice:
    detail = offer.detail
    choice: Choice = {"id": offer.id, "nodes": detail["nodes"]}
    if detail.get("risky"):
        choice["risky"] = True
    if detail.get("exposed"):
        choice["exposed"] = True
    if detail["buries"]:
        choice["buries"], choice["spends"] = True, SHOVEL
    if detail["lake"]:
        choice["lake"] = True
    if not portable.isdisjoint(detail["nodes"]):
        choice["pauses"] = [node for node in detail["nodes"] if node in portable]
    return choice


def _choice(offer: Offer, survey: BoardFile) -> Choice | None:
    """None for an action that has a button or a card of its own."""
    kind, detail = offer.kind, offer.detail
    choice: Choice = {"id": offer.id, "nodes": [detail["dot"]] if "dot" in detail else []}
    if kind in ("take", "show") or (kind == INVISIBLE and "past" not in detail):
        return None
    if kind == "cabin":
        choice["nodes"] = [survey.cabins[detail["cabin"]].door]
    elif "circle" in detail:
        choice["nodes"] = [*detail.get("via", ()), str(detail["circle"])]
    if kind == "drop":
        choice["token"] = detail["token"]
    elif kind in PLAYS_A_TOKEN:
        choice["token"] = kind
    if "circles" in detail:
        choice["circles"] = [str(circle) for circle in detail["circles"]]
    if "way" in detail:
        choice["way"] = detail["way"]
    if detail.get("lit"):
        choice["lit"] = True
    if detail.get("victims"):
        choice["victims"] = detail["victims"]
    return choice if choice["nodes"] or "token" in choice else None
