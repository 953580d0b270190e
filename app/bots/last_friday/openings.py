"""The set-up as a regular plays it: the cards, keys and cabins that suit the chapter."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.position import MASSACRE
from app.bots.last_friday.staging import CHOOSERS, Chooser, seclusion, strength
from app.engine.game import Action
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import COLOURS, MANIAC
from app.engine.last_friday.view import View

LAYOUTS = 20


def _card(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    best = max(actions, key=lambda action: strength(deck[action.detail["card"]], view.chapter))
    return Decision(best, reason="Extra steps decide more chases than anything else.")


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    if view.chapter != MASSACRE or actions[0].seat == MANIAC:
        return CHOOSERS["cabin"](view, actions, rng)
    best = max(actions, key=lambda action: seclusion(view.layout, action.detail["cabin"]))
    return Decision(best, reason="The Predestined needs a refuge far from the lake.")


def _welcome(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """Of a few sound layouts, the one whose keys take longest to find and carry home."""
    layout, survey = view.layout, view.layout.board.survey

    def trouble(decision: Decision) -> int:
        return sum(
            layout.dot_distances(survey.cabins[face].door)[dot]
            + 3 * min(layout.dot_distances(start)[dot] for start in survey.camper_starts.values())
            for dot, face in decision.args["layout"].items()
            if face in COLOURS
        )

    return max((CHOOSERS["welcome"](view, actions, rng) for _ in range(LAYOUTS)), key=trouble)


STUDIED: dict[str, Chooser] = {"cards": _card, "welcome": _welcome, "cabin": _cabin}
