"""One action as it unfolds: the new state, its events, and the handling of cards that all rules share."""

from collections.abc import Iterable, Sequence

from app.engine.freddy import suspicion
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import CARDS, from_deck, in_order, named
from app.engine.freddy.deck_a import ROLE
from app.engine.freddy.state import State
from app.engine.narration import Narration


class Scene(Narration):
    __slots__ = ("state",)

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def give(self, seat: str, cards: Iterable[str]) -> None:
        player = self.state.players[seat]
        player.hand = in_order([*player.hand, *cards])

    def draw(self, seat: str, decks: Iterable[Deck]) -> None:
        """One card from each of `decks` that is not empty."""
        piles = self.state.decks
        if drawn := in_order(piles[deck].pop(0) for deck in decks if piles[deck]):
            self.give(seat, drawn)
            self.tell(
                "draw",
                f"{self.state.who(seat)} draws {named(drawn)}.",
                audience=[seat],
                seat=seat,
                cards=drawn,
            )

    def bury(self, cards: Iterable[str]) -> None:
        for card in self.state.chance.shuffled(cards):
            self.state.decks[CARDS[card].deck].append(card)

    def spend(self, seat: str, cards: Sequence[str]) -> None:
        """Played cards go under their decks and are replaced one for one."""
        state, hand = self.state, self.state.players[seat].hand
        for card in cards:
            hand.remove(card)
        if not state.exposed and from_deck(cards, Deck.A) and not from_deck(hand, Deck.A):
            suspicion.cleared(state, seat, "Played every A card that they held")
        self.bury(cards)
        self.top_up(state.rivals(seat))
        self.draw(seat, [CARDS[card].deck for card in cards])

    def top_up(self, seats: Iterable[str]) -> None:
        """Everybody holds a card of each deck, or gets the next one to come back."""
        for seat in seats:
            hand = self.state.players[seat].hand
            self.draw(seat, [deck for deck in Deck if not from_deck(hand, deck)])

    def expose(self) -> None:
        """Turn the role card face up for good, out of Freddy's hand and out of reach of blind choices."""
        state = self.state
        if state.exposed:
            return
        freddy = state.exposed = state.freddy
        state.players[freddy].hand.remove(ROLE)
        self.tell("exposed", f"{state.who(freddy)} is Freddy!", "Freddy exposed", seat=freddy)
        self.top_up([freddy])
