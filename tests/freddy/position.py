"""Positions in a line: `position(p1="study: mirror eerie", p2="gym+1: freddy")`."""

from itertools import count

from app.engine.chance import Chance
from app.engine.freddy import GAME, suspicion
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import CARDS, from_deck, in_order
from app.engine.freddy.deck_a import ROLE
from app.engine.freddy.house import HOUSES
from app.engine.freddy.state import Go

HOUSE = HOUSES[1]
FAR_APART = {"p1": "attic", "p2": "library", "p3": "parlour", "p4": "laundry", "p5": "crypt", "p6": "garage"}


def space(name):
    """The door of "study", or a space further on: "study+3" is the hallway after it."""
    room, _, steps = name.partition("+")
    return HOUSE.rooms[room].door + int(steps or 0)


class Position:
    def __init__(self, state):
        self.state = state
        self.events = []

    def play(self, seat, key, **args):
        outcome = GAME.play(self.state, seat, key, args)
        self.state, self.events = outcome.state, list(outcome.events)
        return self

    def roll(self, seat, die):
        self.state.chance = Chance(next(seed for seed in count() if Chance(seed).roll() == die))
        return self.play(seat, "roll")

    def keys(self, seat):
        return [action.key for action in GAME.actions(self.state, seat)]

    def view(self, *seats):
        return GAME.view(self.state, frozenset(seats))

    def seen_by(self, *seats):
        return [event for event in self.events if event.reaches(frozenset(seats))]

    def hand(self, seat):
        return self.state.players[seat].hand

    def counts(self, seat):
        return tuple(len(from_deck(self.hand(seat), deck)) for deck in Deck)

    def at(self, seat):
        return self.state.space(seat)

    @property
    def waiting(self):
        return GAME.turn(self.state).seats

    @property
    def result(self):
        return GAME.result(self.state)


def dealt(seed=0, **options):
    game = Position(GAME.setup(GAME.settle(options), seed).state)
    for seat in game.waiting:
        game.play(seat, f"start:{FAR_APART[seat]}")
    return game


def position(round=2, turn="p1", exposed=False, options=None, **seats):
    """p1 goes first. A hand lacking a deck gets a dull card of it. The last seat is Freddy by default."""
    state = GAME.setup(GAME.settle(options or {}), 0).state
    for seat, player in state.players.items():
        where, _, cards = seats.get(seat, FAR_APART[seat]).partition(":")
        player.space, player.hand = space(where), cards.split()
        for card in set(player.hand) - {ROLE}:
            for _ in range(player.hand.count(card)):
                state.decks[CARDS[card].deck].remove(card)
    if not any(ROLE in player.hand for player in state.players.values()):
        player.hand.append(ROLE)
    # Dull cards on top, so that what is drawn changes nobody's choices.
    state.decks[Deck.A].sort(key=lambda card: card != "hallway")
    for player in state.players.values():
        player.hand += [state.decks[deck].pop(0) for deck in Deck if not from_deck(player.hand, deck)]
        player.hand = in_order(player.hand)
    state.round, state.first, state.go = round, "p1", Go(turn, 1)
    suspicion.dealt(state)
    if exposed:
        state.exposed = state.freddy
        state.players[state.exposed].hand[0] = state.decks[Deck.A].pop(0)
    return Position(state)
