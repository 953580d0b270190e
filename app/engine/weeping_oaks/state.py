"""Everything about a game in progress, secrets included."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.engine.chance import Chance
from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.decks import BOXES

SOUND_MIND = 6
HIDDEN_ARTIFACTS = 3
PHOBIAS_EACH = 4


class Phase(StrEnum):
    DAY = "day"
    NIGHT = "night"
    TRADING = "trading"
    FINAL = "final"
    OVER = "over"


class Finding(StrEnum):
    SEEN = "seen"  # so it is not one of the hidden three
    UNHELD = "unheld"  # in nobody's hand when asked about: in the pile then, or hidden
    HIDDEN = "hidden"


class Source(StrEnum):
    HELD = "held"
    LOOK = "look"
    PEEK = "peek"
    ASK = "ask"
    VISION = "vision"
    SHOWN = "shown"


class Reason(StrEnum):
    GUESSED = "guessed"
    ALL_INSANE = "all-insane"
    ROUND_LIMIT = "round-limit"
    CONCEDED = "conceded"


@dataclass(frozen=True, slots=True)
class Note:
    """A line of a notebook."""

    artifact: str
    finding: Finding
    source: Source
    round: int


@dataclass(frozen=True, slots=True)
class Placed:
    """A Night card before a player. `change` is None until it is turned over, then the sanity it moved.
    `dread` is what the round limit then did to their sanity."""

    card: str
    by: str
    change: int | None = None
    dread: int = 0


@dataclass(frozen=True, slots=True)
class Offer:
    buyer: str
    seller: str
    artifact: str
    declined: bool = False


@dataclass(slots=True)
class Deck:
    """The top card is the first of `cards` and the last of `discards`."""

    cards: list[str]
    discards: list[str] = field(default_factory=list)

    def draw(self, chance: Chance) -> str:
        if not self.cards:
            self.cards, self.discards = chance.shuffled(self.discards), []
        return self.cards.pop(0)

    def copy(self) -> "Deck":
        return Deck(self.cards[:], self.discards[:])


@dataclass(slots=True)
class Player:
    """`traced` is the artifacts whose present place this player knows. `glimpses` counts the public chances
    that they have had to learn one. `guess` is a failed guess, or a sealed final one."""

    phobias: tuple[str, ...]
    day_cards: list[str]
    sanity: int = SOUND_MIND
    artifacts: set[str] = field(default_factory=set)
    shown_phobias: set[str] = field(default_factory=set)
    wards: int = 0
    spoiler: bool = False
    guess: tuple[str, ...] | None = None
    played: str | None = None
    night_card: Placed | None = None
    notebook: dict[str, Note] = field(default_factory=dict)
    traced: set[str] = field(default_factory=set)
    glimpses: int = 0

    @property
    def insane(self) -> bool:
        return self.sanity == 0

    def copy(self) -> "Player":
        return replace(
            self,
            day_cards=self.day_cards[:],
            artifacts=set(self.artifacts),
            shown_phobias=set(self.shown_phobias),
            notebook=dict(self.notebook),
            traced=set(self.traced),
        )


@dataclass(slots=True)
class Market:
    """One trade window. `selling` is those who will accept the next offer unasked. `recalled` is those
    who were ready until an offer came, and will be again once they have answered."""

    offers: list[Offer] = field(default_factory=list)
    ready: set[str] = field(default_factory=set)
    selling: set[str] = field(default_factory=set)
    bought: set[str] = field(default_factory=set)
    recalled: set[str] = field(default_factory=set)

    def copy(self) -> "Market":
        return Market(
            self.offers[:], set(self.ready), set(self.selling), set(self.bought), set(self.recalled)
        )


@dataclass(slots=True)
class State:
    """`players` runs clockwise. `turn` counts seats from the Dealer. `drawn` is the Night card being read."""

    revision: int
    chance: Chance
    round_limit: int | None
    players: dict[str, Player]
    dealer: str
    hidden: tuple[str, ...]
    pile: list[str]
    day_deck: Deck
    night_deck: Deck
    round: int = 1
    phase: Phase = Phase.DAY
    turn: int = 0
    drawn: str | None = None
    market: Market = field(default_factory=Market)
    reason: Reason | None = None
    winners: tuple[str, ...] = ()
    lesson: bool = False

    @property
    def box(self) -> Components:
        return BOXES[self.revision]

    @property
    def active(self) -> str:
        """Whose turn it is, by Day or by Night."""
        return self.clockwise(self.dealer, self.turn)

    def clockwise(self, seat: str, steps: int) -> str:
        """One step is the neighbour on the left, and minus one the neighbour on the right."""
        seats = list(self.players)
        return seats[(seats.index(seat) + steps) % len(seats)]

    def holder(self, artifact: str) -> str | None:
        return next((seat for seat, player in self.players.items() if artifact in player.artifacts), None)

    def copy(self) -> "State":
        return replace(
            self,
            chance=self.chance.copy(),
            players={seat: player.copy() for seat, player in self.players.items()},
            pile=self.pile[:],
            day_deck=self.day_deck.copy(),
            night_deck=self.night_deck.copy(),
            market=self.market.copy(),
        )
