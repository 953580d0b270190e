"""The set-up of a chapter that is played alone: the sides take turns to unlock a cabin or break into one."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from random import Random
from statistics import fmean

from app.bots.bot import Decision
from app.bots.last_friday.cards import digs
from app.bots.last_friday.refuges import best_refuge
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Board
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import CAMPER_SIDE, CLOSED, MANIAC, MANIAC_SIDE
from app.engine.last_friday.view import View

SPREAD_WHIM = 8  # steps by which the walk between two refuges may be misjudged


def cabin_for_the_flight(view: View, actions: Sequence[Action], rng: Random, whim: float = 0.0) -> Decision:
    """For chapter III. He may overrate each refuge that he leaves by the share `whim`."""
    layout, cabins = view.layout, view.layout.board.survey.cabins
    broken, unlocked = _cabins(view, MANIAC_SIDE), _cabins(view, CAMPER_SIDE)

    def refuge_left(action: Action) -> float:
        return best_refuge(layout, [*broken, action.detail["cabin"]]) * rng.uniform(1, 1 + whim)

    def apart(action: Action) -> float:
        steps = layout.dot_distances(cabins[action.detail["cabin"]].door)
        return min((steps[cabins[own].door] for own in unlocked), default=0) + SPREAD_WHIM * rng.random()

    if actions[0].seat == MANIAC:
        reason = "Leave the Predestined no refuge that is far from all your starts."
        return Decision(min(actions, key=refuge_left), reason=reason)
    return Decision(max(actions, key=apart), reason="Spread your cabins across the camp.")


def cabin_for_the_hunt(view: View, actions: Sequence[Action], rng: Random, whim: float = 1.0) -> Decision:
    """For chapter II or IV, allowing for the picks to come, and misjudging each by up to `whim` steps."""
    unlocked, closed, his = _cabins(view, CAMPER_SIDE), _cabins(view, CLOSED), actions[0].seat == MANIAC

    def remoteness(action: Action) -> float:
        cabin = {action.detail["cabin"]}
        steps = _remoteness(view.layout.board, unlocked if his else unlocked | cabin, closed - cabin, not his)
        return steps + whim * rng.random()

    if his:
        reason = "Leave the campers cabins that are far from much of the camp."
        return Decision(max(actions, key=remoteness), reason=reason)
    if homes := _diggers_homes(view, actions):
        reason = "Start the camper who can get past corpses inside the camp."
        return Decision(min(homes, key=remoteness), reason=reason)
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
    if diggers & _cabins(view, CAMPER_SIDE):
        return []
    return [action for action in actions if action.detail["cabin"] in diggers]
