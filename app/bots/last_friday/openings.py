"""The set-up as a regular plays it: cards, keys and cabins that suit the chapter, drawn afresh."""

from collections.abc import Sequence
from math import exp
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.other_choices import CHOOSERS, Chooser, digger, strength
from app.bots.last_friday.position import MASSACRE
from app.bots.last_friday.weighted import among_best
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import COLOURS, MANIAC, OWNER
from app.engine.last_friday.view import View

KEENNESS = 0.5  # each step that a card gains makes it e to this power times as likely


def _card(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    weights = [exp(KEENNESS * strength(deck[action.detail["card"]], view.chapter)) for action in actions]
    return digger(view, actions) or Decision(
        rng.choices(actions, weights)[0], reason="Extra steps decide more chases than anything else."
    )


def _boat(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    layout, starts = view.layout, view.layout.board.survey.camper_starts.values()
    pier = among_best(actions, lambda a: sum(layout.dot_distances(s)[a.detail["dot"]] for s in starts), rng)
    return Decision(pier, reason="Moor it out of the campers’ way.")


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
    """Each key goes on one of the dots from which it takes longest to find and carry home."""
    layout, survey, dots = view.layout, view.layout.board.survey, actions[0].detail["dots"]
    found = {dot: min(layout.dot_distances(s)[dot] for s in survey.camper_starts.values()) for dot in dots}
    trouble = {
        colour: {dot: layout.dot_distances(survey.cabins[colour].door)[dot] + found[dot] for dot in dots}
        for colour in COLOURS
    }
    keys: dict[str, str] = {}
    for colour in rng.sample(COLOURS, len(COLOURS)):
        free = [dot for dot in dots if dot not in keys]
        keys[among_best(free, trouble[colour].__getitem__, rng)] = colour
    owners = rng.sample([dot for dot in dots if dot not in keys], 2)
    faces = keys | dict.fromkeys(owners, OWNER)
    return Decision(actions[0], {"layout": faces}, "Hide each key a long walk from its door.")


STUDIED: dict[str, Chooser] = {"cards": _card, "boat": _boat, "welcome": _welcome, "cabin": _cabin}
