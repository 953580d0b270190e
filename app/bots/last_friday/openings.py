"""The set-up as a regular plays it: the cards, cabins and Predestined that suit the chapter."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.position import ARRIVAL, MASSACRE
from app.bots.last_friday.staging import CHOOSERS, Chooser
from app.engine.game import Action
from app.engine.last_friday.deck import Card, load_deck
from app.engine.last_friday.pieces import CAMPER_SIDE, HEARING, LANTERN, MANIAC, SNEAKERS
from app.engine.last_friday.view import View


def _strength(card: Card, chapter: int) -> float:
    """Roughly the steps that the card gains in a chapter."""
    ability = card.ability
    steps = len(ability.spurt_rounds) + 3 * ability.buddy_steps + ability.swims
    steps += 2 * ability.sneaker_steps * (card.token == SNEAKERS) + ability.sneaker_steps
    steps += 4 * ability.enters_at_once * (chapter == ARRIVAL)
    return steps + 0.5 * (card.token in (HEARING, LANTERN))


def _card(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    best = max(actions, key=lambda action: _strength(deck[action.detail["card"]], view.chapter))
    return Decision(best, reason="Extra steps decide more chases than anything else.")


def _predestined(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    cards = {camper.colour: deck[camper.card] for camper in view.campers if camper.card}
    best = min(actions, key=lambda action: _strength(cards[action.detail["colour"]], view.chapter))
    return Decision(best, reason="Mark the slowest.")


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """The Predestined needs a refuge far from where he can start, and he wants to deny them one."""
    if view.chapter != MASSACRE:
        return CHOOSERS["cabin"](view, actions, rng)
    layout, cabins = view.layout, view.layout.board.survey.cabins
    refuges = [cabins[cabin.colour].axe for cabin in view.cabins if cabin.side == CAMPER_SIDE]

    def worth(action: Action) -> int:
        steps = layout.circle_distances(cabins[action.detail["cabin"]].axe)
        if action.seat == MANIAC:
            return -min(steps[circle] for circle in refuges)
        return min(steps[circle] for circle in layout.board.pier_circles)

    return Decision(
        max(actions, key=worth), reason="The first rounds turn on how near he starts to the refuge."
    )


STUDIED: dict[str, Chooser] = {"cards": _card, "predestined": _predestined, "cabin": _cabin}
