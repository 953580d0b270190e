"""Every card by its id, and what a hand of them adds up to."""

from collections.abc import Iterable, Sequence

from app.engine.freddy import deck_a, deck_b
from app.engine.freddy.card import Deck, Kind
from app.engine.freddy.deck_a import DISBELIEF, MIND, MIRROR
from app.engine.narration import listed

CARDS = {card.id: card for card in (*deck_a.FACES, *deck_b.FACES)}
_RANK = {card: rank for rank, card in enumerate(CARDS)}
_DECK = {card.id: card.deck for card in CARDS.values()}


def in_order(cards: Iterable[str]) -> list[str]:
    """Hands are kept in this order, so that none shows which card came first."""
    return sorted(cards, key=_RANK.__getitem__)


def from_deck(cards: Iterable[str], deck: Deck) -> list[str]:
    return [card for card in cards if _DECK[card] is deck]


def weapons(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if CARDS[card].kind is Kind.WEAPON]


def trio(cards: Sequence[str]) -> list[str]:
    """Mind Over Freddy, I Don't Believe and a weapon, or nothing if one of them is missing."""
    if MIND in cards and DISBELIEF in cards and (held := weapons(cards)):
        return [MIND, DISBELIEF, held[0]]
    return []


def wielded(cards: Iterable[str]) -> str:
    """As `named`, with "the" before the Mirror and weapons."""
    return listed(
        [("the " if card == MIRROR or weapons([card]) else "") + CARDS[card].name for card in cards]
    )


def named(cards: Iterable[str]) -> str:
    return listed([CARDS[card].name for card in cards])
