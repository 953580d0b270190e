"""The whole truth about a game. Only the server sees it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.engine.chance import Chance
from app.engine.freddy.card import Deck
from app.engine.freddy.characters import BY_ID, NAMELESS, USUAL_CAST, Character, who
from app.engine.freddy.deck_a import ROLE
from app.engine.freddy.house import HOUSES, House

# The chance that each seat is Freddy, on what one viewer has seen. It is replaced, never changed.
Odds = dict[str, float]


class Question(StrEnum):
    ROLL_AGAIN = "roll-again"
    TALE = "tale"
    BLIND_CHOICE = "blind-choice"
    COUNTER = "counter"
    DEFENCE = "defence"


class Cause(StrEnum):
    MIRROR = "mirror"
    TRIO = "trio"
    FREDDY = "freddy"
    ROUND_LIMIT = "round-limit"


@dataclass(frozen=True, slots=True)
class Pending:
    """A public question that `seat` must answer before play goes on.

    A defence names the `card` that attacks. A counter names the `rival` who exposed Freddy.
    """

    question: Question
    seat: str
    card: str | None = None
    rival: str | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a tale, with the card that it played, if any."""

    text: str
    card: str | None = None


@dataclass(frozen=True, slots=True)
class Tale:
    teller: str
    turn: int
    passages: tuple[Passage, ...]


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice of one turn."""

    seat: str
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ending:
    cause: Cause
    winner: str | None


@dataclass(slots=True)
class Player:
    """`space` is None until they have chosen where to start. The dead keep theirs.

    `alibi` is the last public proof that they were not Freddy. `robber` took the role card from them, and
    cannot have lost it since. `killed_by` is a card.
    """

    space: int | None = None
    hand: list[str] = field(default_factory=list)
    alive: bool = True
    odds: Odds = field(default_factory=dict)
    alibi: str = ""
    robber: str | None = None
    killed_by: str | None = None


@dataclass(slots=True)
class Go:
    """The turn in progress: one move, and at most one attack.

    `ends_itself` is the player's wish not to be asked to end it. `helped` is for the lesson's gift.
    """

    seat: str
    number: int
    moved: bool = False
    attacked: bool = False
    rolls: tuple[int, ...] = ()
    ends_itself: bool = False
    helped: bool = False


@dataclass(slots=True)
class State:
    """Decks are drawn from the front. `pending` is a stack. Round 0 is the choice of starting rooms.

    `revision` is the house's and `deck` is deck A's. `cast` gives all six seats a character each, which is
    not yet settled for those in `uncast`. Like the odds, it is replaced and never changed.
    """

    revision: int
    chance: Chance
    exposure_round: int | None
    last_round: int | None
    players: dict[str, Player]
    decks: dict[Deck, list[str]]
    round: int = 0
    first: str | None = None
    go: Go | None = None
    pending: list[Pending] = field(default_factory=list)
    exposed: str | None = None
    public_odds: Odds = field(default_factory=dict)
    tale: Tale | None = None
    ending: Ending | None = None
    deck: int = 1
    cast: dict[str, str] = field(default_factory=USUAL_CAST.copy)
    uncast: tuple[str, ...] = ()
    earlier_tales: tuple[Tale, ...] = ()
    throw: Throw | None = None
    lesson: bool = False

    def copy(self) -> "State":
        return replace(
            self,
            chance=self.chance.copy(),
            players={
                seat: Player(p.space, list(p.hand), p.alive, p.odds, p.alibi, p.robber, p.killed_by)
                for seat, p in self.players.items()
            },
            decks={deck: list(cards) for deck, cards in self.decks.items()},
            go=self.go and replace(self.go),
            pending=list(self.pending),
        )

    @property
    def house(self) -> House:
        return HOUSES[self.revision]

    @property
    def turn(self) -> Go:
        assert self.go, "the cards have not been dealt"
        return self.go

    @property
    def freddy(self) -> str:
        """The role follows its card until the card is turned face up."""
        return self.exposed or next(seat for seat, player in self.players.items() if ROLE in player.hand)

    def character(self, seat: str) -> Character:
        return NAMELESS[seat] if self._is_nameless(seat) else BY_ID[self.cast[seat]]

    def who(self, seat: str) -> str:
        return NAMELESS[seat].name if self._is_nameless(seat) else who(seat, self.cast)

    def _is_nameless(self, seat: str) -> bool:
        return not self.go and seat in self.uncast

    def space(self, seat: str) -> int:
        space = self.players[seat].space
        assert space is not None, "the seat has not chosen where to start"
        return space

    def living(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player.alive]

    def rivals(self, seat: str) -> list[str]:
        return [other for other in self.living() if other != seat]

    def room_mates(self, seat: str) -> list[str]:
        here = self.space(seat)
        return [other for other in self.rivals(seat) if self.house.together(here, self.space(other))]
