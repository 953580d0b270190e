"""Positions of Weeping Oaks in a line or two."""

from itertools import cycle
from random import Random

from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.notebook import see
from app.engine.weeping_oaks.state import Phase, Source

HIDDEN = ("chalice", "coin", "journal")
WRONG = ("chalice", "coin", "locket")
PHOBIAS = ("birds", "blood", "heights", "storms")
QUIET = ("cicadas", "settling", "soft-rain", "blank-tape", "vigil")


class Position:
    """A game, and the events of its last action."""

    def __init__(self, state):
        self.state, self.events, self.witnesses = state, [], None

    def __getitem__(self, seat):
        return self.state.players[seat]

    @property
    def waiting(self):
        return GAME.turn(self.state).seats

    @property
    def result(self):
        return GAME.result(self.state)

    def view(self, *seats):
        return GAME.view(self.state, frozenset(seats))

    def keys(self, seat):
        return [action.key for action in GAME.actions(self.state, seat)]

    def told(self, *seats):
        return " ".join(f"{e.text} {e.data}" for e in self.events if e.reaches(frozenset(seats)))

    def findings(self, seat):
        return {note.artifact: note.finding for note in self.view(seat).hands[0].notebook}

    def play(self, seat, key, **args):
        outcome = GAME.play(self.state, seat, key, args)
        self.state, self.events, self.witnesses = outcome.state, outcome.events, outcome.witnesses
        return self

    def day_turn(self, seat, card, target=None):
        """Draw `card` and play it."""
        self.state.day_deck.cards.insert(0, card)
        return self.play(seat, "draw").play(seat, f"play:{card}:{target}" if target else f"play:{card}")

    def nightfall(self, *cards):
        """Skip the rest of the Day. The Night deck begins with `cards`."""
        self.state.night_deck.cards[:0] = cards[1:]
        self.state.phase, self.state.turn, self.state.drawn = Phase.NIGHT, 0, cards[0]
        for player in self.state.players.values():
            player.night_card = None
        return self

    def night(self, **cards):
        """A whole Night in which each named seat receives that card, and the others a quiet one."""
        count = len(self.state.players)
        receivers = [self.state.clockwise(self.state.dealer, turn + 1) for turn in range(count)]
        self.nightfall(*(cards.get(seat, quiet) for seat, quiet in zip(receivers, cycle(QUIET))))
        for seat in receivers:
            self.play(self.state.active, f"place:{seat}")
        return self

    def all_ready(self):
        while self.state.phase is Phase.TRADING:
            self.play(self.waiting[0], "ready")
        return self


def position(players=3, *, seed=0, round=1, round_limit=20, pile=None, **seats):
    """Day, with p1 as Dealer and `HIDDEN` hidden. A seat's dictionary may give its `sanity`, `artifacts`,
    `phobias` and Day `card`. The pile is `pile`, or else all the artifacts that nobody holds."""
    state = GAME.setup(GAME.settle({"players": players, "round_limit": round_limit}), seed).state
    state.dealer, state.hidden, state.round = "p1", HIDDEN, round
    for seat, player in state.players.items():
        wishes = seats.get(seat, {})
        player.sanity = wishes.get("sanity", player.sanity)
        player.phobias = wishes.get("phobias", PHOBIAS)
        player.day_cards = [wishes.get("card", "horseshoe")]
        player.artifacts = set(wishes.get("artifacts", ()))
        for artifact in player.artifacts:
            see(state, seat, artifact, Source.HELD)
    loose = [each for each in state.box.artifacts if each not in HIDDEN and not state.holder(each)]
    state.pile = loose if pile is None else list(pile)
    return Position(state)


def long_game(players, seed):
    """Each action and outcome of a random game in which nobody guesses until they must."""
    rng, state = Random(seed), GAME.setup(GAME.settle({"players": players}), seed).state
    while not GAME.result(state):
        actions = [a for seat in state.players for a in GAME.actions(state, seat) if a.kind != "guess"]
        action = rng.choice(actions)
        outcome = GAME.apply(state, action, {})
        yield state, action, outcome
        state = outcome.state
