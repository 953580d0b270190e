"""A state that is the same in all that some seats may know, and drawn afresh in the rest."""

from app.engine.chance import Chance
from app.engine.freddy import suspicion
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import from_deck, in_order
from app.engine.freddy.deck_a import ROLE


def redraw(state, seats, rng):
    twin = state.copy()
    twin.chance = Chance(rng.getrandbits(63), rng.randrange(1000))
    others = {seat: player for seat, player in twin.players.items() if seat not in seats}
    hands = {seat: [] for seat in others}
    if any(ROLE in player.hand for player in others.values()):
        odds = state.players[min(seats)].odds if seats else state.public_odds
        hands[rng.choice([seat for seat in others if odds[seat] > 0])].append(ROLE)
    for deck in Deck:
        unseen = [card for player in others.values() for card in from_deck(player.hand, deck) if card != ROLE]
        unseen += twin.decks[deck]
        rng.shuffle(unseen)
        for seat, player in others.items():
            short = len(from_deck(player.hand, deck)) - len(from_deck(hands[seat], deck))
            hands[seat] += [unseen.pop() for _ in range(short)]
        twin.decks[deck] = unseen
    for seat, player in others.items():
        player.hand = in_order(hands[seat])
    for player in others.values():
        if player.odds:
            player.odds = suspicion.certain(twin, twin.freddy)
    return twin
