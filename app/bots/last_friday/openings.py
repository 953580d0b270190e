"""The set-up as a regular plays it: cards, keys and cabins that suit the chapter, drawn afresh."""

from collections.abc import Sequence
from math import exp
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.forecast import forecast
from app.bots.last_friday.other_choices import CHOOSERS, Chooser, digger, hide_keys, strength, walks_home
from app.bots.last_friday.position import ARRIVAL, MASSACRE, Position
from app.bots.last_friday.reach import FAR
from app.bots.last_friday.weighted import among_best
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.view import View

KEENNESS = 0.5  # each step that a card gains makes it e to this power times as likely
LAYOUTS, REHEARSED = 8, 13  # the budget: ways to hide the keys, and rounds to play of each
SHUNNED = 0.35


def _card(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    weights = [exp(KEENNESS * strength(deck[action.detail["card"]], view.chapter)) for action in actions]
    return digger(view, actions) or Decision(
        rng.choices(actions, weights)[0], reason="Extra steps decide more chases than anything else."
    )


def _boat(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    layout, survey = view.layout, view.layout.board.survey
    starts = survey.camper_starts.values() if view.chapter == ARRIVAL else [survey.entrance.dot]

    def walk(action: Action) -> int:
        return sum(layout.dot_distances(start)[action.detail["dot"]] for start in starts)

    # Newcomers who find the boat at the entrance's own pier are anywhere in the camp at once.
    piers = actions if view.chapter == ARRIVAL else sorted(actions, key=walk)[1:]
    return Decision(among_best(piers, walk, rng), reason="Moor it out of the campers’ way.")


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    if actions[0].seat == MANIAC or view.chapter != MASSACRE:
        return CHOOSERS["cabin"](view, actions, rng)
    refuge = among_best(actions, lambda action: _back_country(view.layout, action.detail["cabin"]), rng)
    return Decision(refuge, reason="The Predestined needs a refuge with room to run behind it.")


def _back_country(layout: Layout, cabin: str) -> int:
    """The circles that are much nearer to a cabin than to any pier."""
    piers = [layout.circle_distances(circle) for circle in layout.board.pier_circles]
    outward = layout.circle_distances(layout.board.survey.cabins[cabin].axe)
    return sum(steps + 2 < min(pier[circle] for pier in piers) for circle, steps in outward.items())


def _welcome(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """Of a few sound layouts, the one that keeps this team outdoors longest when it is played through."""
    start, dots = Position.of(view), actions[0].detail["dots"]

    def rounds_outdoors(hiding: Decision) -> int:
        start.welcomes = dict.fromkeys(dots) | hiding.args["layout"]
        return sum(len(each.position.pawns) for each in forecast(start, REHEARSED, 0.0, rng))

    # Each key is kept off some dots for the whole search, or it would end on its best one too often.
    walks = [
        {dot: walk[dot] - FAR * (rng.random() < SHUNNED) for dot in dots} for walk in walks_home(view.layout)
    ]
    return max((hide_keys(actions[0], walks, rng) for _ in range(LAYOUTS)), key=rounds_outdoors)


STUDIED: dict[str, Chooser] = {"cards": _card, "boat": _boat, "welcome": _welcome, "cabin": _cabin}
