"""The deal for "Learn to play": the usual rules and cards, stacked to end in three or four rounds."""

from app.engine.weeping_oaks import notebook
from app.engine.weeping_oaks.cards import DayEffect, NightEffect
from app.engine.weeping_oaks.state import Source, State

LEARNER = "p1"
LEFT_TO_FIND = 3
LAST_ROUND = 6  # so that a wrong guess is not a long wait
SANITY = 4  # below full, so that the first Night ends with a chance to trade


def arrange_lesson(state: State) -> None:
    learner = state.players[LEARNER]
    state.lesson, state.dealer, learner.sanity = True, LEARNER, SANITY
    state.round_limit = LAST_ROUND
    for artifact in state.pile[LEFT_TO_FIND:]:
        notebook.see(state, LEARNER, artifact, Source.VISION)
    _stack_day(state)
    _stack_night(state)


def _stack_day(state: State) -> None:
    """The learner's first two cards each find an artifact. The rivals begin with recoveries to sell."""
    cards = [*(player.day_cards[0] for player in state.players.values()), *state.day_deck.cards]

    def take(effect: DayEffect) -> str:
        card = next(card for card in cards if state.box.day[card].effect is effect)
        cards.remove(card)
        return card

    for seat, player in state.players.items():
        player.day_cards = [take(DayEffect.SEARCH if seat == LEARNER else DayEffect.RECOVERY)]
    top = [take(effect) for effect in (DayEffect.SEARCH, DayEffect.RECOVERY, DayEffect.RECOVERY)]
    state.day_deck.cards = top + cards


def _stack_night(state: State) -> None:
    """A mild nightmare for everyone on the first Night, and then every vision."""
    night, cards = state.box.night, state.night_deck.cards
    top = [card for card in cards if night[card].phobia][: len(state.players)]
    top += [card for card in cards if night[card].effect is NightEffect.VISION]
    state.night_deck.cards = top + [card for card in cards if card not in top]
