"""The set-up of a chapter that is played alone: the sides take turns to unlock a cabin or break into one."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean

from app.bots.bot import Decision
from app.bots.last_friday.cards import digs
from app.bots.last_friday.position import CHASE, MASSACRE
from app.bots.last_friday.refuges import best_refuge
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Board
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import CAMPER_SIDE, CLOSED, MANIAC, MANIAC_SIDE
from app.engine.last_friday.view import View

# The share by which he may overrate a refuge, or the Predestined would die in one corner, game after game.
REFUGE_WHIM = 0.6
SPREAD_WHIM = 8  # steps by which the walk between two cabins may be misjudged
HUNT_WHIM = 1.5  # and the walk from the hunters' starts to a typical dot
# By camp, the pairs of cabins with which he nearly always wins. `python -m tools.sparring cabins` finds them.
HOPELESS_HUNTS = Path(__file__).with_name("hopeless_hunts.json")
DIGGERS_HOME = "Start the camper who can get past corpses inside the camp."


def spread_cabins(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """Either side likes its cabins far apart: to surround him, or to make the passage a long one."""
    layout, cabins, his = view.layout, view.layout.board.survey.cabins, actions[0].seat == MANIAC
    own = _cabins(view, MANIAC_SIDE if his else CAMPER_SIDE)

    def apart(action: Action) -> float:
        steps = layout.dot_distances(cabins[action.detail["cabin"]].door)
        return min((steps[cabins[colour].door] for colour in own), default=0) + SPREAD_WHIM * rng.random()

    if homes := _diggers_homes(view, actions):
        return Decision(rng.choice(homes), reason=DIGGERS_HOME)
    return Decision(max(actions, key=apart), reason="Spread your cabins across the camp.")


def forestall(view: View, actions: Sequence[Action], wary: bool = False) -> Decision | None:
    """In chapter II, the campers take a cabin that would give him two ways to a hopeless pair.

    If `wary`, so too one that would complete a pair.
    """
    if actions[0].seat == MANIAC or view.chapter != CHASE:
        return None
    known = _hopeless_hunts().get(view.layout.board.survey.revision, [])
    pairs = [set(pair) for pair in known if _cabins(view, CAMPER_SIDE).isdisjoint(pair)]
    for action in actions:
        cabin = action.detail["cabin"]
        completes = {cabin, *_cabins(view, MANIAC_SIDE)} in pairs
        if sum(cabin in pair for pair in pairs) > 1 or (wary and completes):
            return Decision(action, reason="With that cabin he could leave every hunter behind.")
    return None


@cache
def _hopeless_hunts() -> dict[str, list[list[str]]]:
    pairs: dict[str, list[list[str]]] = json.loads(HOPELESS_HUNTS.read_bytes())
    return pairs


def deny_refuges(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """His pick for chapter III."""
    broken = _cabins(view, MANIAC_SIDE)

    def refuge_left(action: Action) -> float:
        return best_refuge(view.layout, [*broken, action.detail["cabin"]]) * rng.uniform(1, 1 + REFUGE_WHIM)

    reason = "Leave the Predestined no refuge that is far from all your starts."
    return Decision(min(actions, key=refuge_left), reason=reason)


def cabin_for_the_hunt(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """For chapter II or IV, allowing for the picks that are still to come."""
    unlocked, closed, his = _cabins(view, CAMPER_SIDE), _cabins(view, CLOSED), actions[0].seat == MANIAC

    def remoteness(action: Action) -> float:
        cabin = {action.detail["cabin"]}
        steps = _remoteness(view.layout.board, unlocked if his else unlocked | cabin, closed - cabin, not his)
        return steps + HUNT_WHIM * rng.random()

    if his:
        reason = "Leave the campers cabins that are far from much of the camp."
        return Decision(max(actions, key=remoteness), reason=reason)
    if homes := _diggers_homes(view, actions):
        return Decision(min(homes, key=remoteness), reason=DIGGERS_HOME)
    return Decision(min(actions, key=remoteness), reason="Leave no part of the camp far from a hunter.")


def _cabins(view: View, side: str) -> frozenset[str]:
    return frozenset(cabin.colour for cabin in view.cabins if cabin.side == side)


@lru_cache(maxsize=1024)
def _remoteness(board: Board, unlocked: frozenset[str], closed: frozenset[str], his_pick: bool) -> float:
    """Steps from where the hunters start to a typical dot, once both sides have picked as well as they can.

    It is a root mean square, since he will make for the dots that are furthest.
    """
    if his_pick and closed:
        return max(_remoteness(board, unlocked, closed - {cabin}, False) for cabin in closed)
    if closed:
        return min(_remoteness(board, unlocked | {cabin}, closed - {cabin}, True) for cabin in closed)
    starts = [board.survey.entrance.dot, *(board.survey.cabins[colour].door for colour in unlocked)]
    return sqrt(fmean(steps**2 for steps, ring in enumerate(board.layout().rings(starts)) for _ in ring))


def _diggers_homes(view: View, actions: Sequence[Action]) -> list[Action]:
    """The cabins that would start a hunter who can get past corpses inside the camp, if none is there yet."""
    deck = load_deck(view.deck)
    diggers = {camper.colour for camper in view.campers if camper.card and digs(deck[camper.card])}
    if actions[0].seat == MANIAC or view.chapter == MASSACRE or diggers & _cabins(view, CAMPER_SIDE):
        return []
    return [action for action in actions if action.detail["cabin"] in diggers]
