"""The set-up as a regular plays it: the cards and cabins that suit the chapter."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.position import MASSACRE
from app.bots.last_friday.staging import CHOOSERS, Chooser, seclusion, strength
from app.engine.game import Action
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.view import View


def _card(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    best = max(actions, key=lambda action: strength(deck[action.detail["card"]], view.chapter))
    return Decision(best, reason="Extra steps decide more chases than anything else.")


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    if view.chapter != MASSACRE or actions[0].seat == MANIAC:
        return CHOOSERS["cabin"](view, actions, rng)
    best = max(actions, key=lambda action: seclusion(view.layout, action.detail["cabin"]))
    return Decision(best, reason="The Predestined needs a refuge far from the lake.")


STUDIED: dict[str, Chooser] = {"cards": _card, "cabin": _cabin}
