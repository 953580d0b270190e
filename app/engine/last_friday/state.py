"""The whole truth of a game, as it is saved. Small records are named tuples, which save as short arrays."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.engine.chance import Chance
from app.engine.last_friday.board.geometry import ALL_CLOSED, Layout, Sides, load_board
from app.engine.last_friday.deck import Ability, Card, load_deck
from app.engine.last_friday.deduction import Deduction
from app.engine.last_friday.pieces import CLUES, COLOURS

# A camper's status. One who is WAITING has yet to come through the entrance, or to be set up.
WAITING, AFOOT, SHELTERED, DEAD = "waiting", "afoot", "sheltered", "dead"

EVERYONE = "all"

# The editions of the rulings. A game keeps the one that it began with.
FIRST_RULES, CURRENT_RULES = 1, 2


class Token(NamedTuple):
    """What lies on a dot. A corpse's face is its card or OWNER, and a key's is its colour."""

    kind: str
    face: str = ""
    known_to: str = ""  # who has seen a face-down Clue: nobody, CAMPERS or EVERYONE


class Task(NamedTuple):
    """Something on the agenda: a question for `seat` (or for CAMPERS), or a chore if it has no seat."""

    kind: str
    seat: str = ""
    subject: str = ""
    dot: str = ""


class Pencilled(NamedTuple):
    """One line of the maniac's draft: the kind and the target of an action."""

    kind: str
    target: str = ""


class Leg(NamedTuple):
    """One line of his track sheet: from `origin`, the steps with these keys."""

    chapter: int
    round: int
    kind: str  # start, move, twist or push
    origin: int
    steps: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sighting:
    """The black pawn was put on `circle` in round `seen`, to show where he was in `round`.

    `cause` is reveal, shadow (a reveal that may be one circle out), light, trap, bump, push, alarm, caught
    or escape. He `passed` if he is known to have run through the light without stopping.
    """

    circle: int
    cause: str
    round: int
    seen: int
    passed: bool = False


@dataclass(frozen=True, slots=True)
class Played:
    """A maniac's token on this chapter's timeline."""

    round: int
    token: str


@dataclass(frozen=True, slots=True)
class Score:
    """How a chapter ended, in `round`. The side that is `ahead` gains the difference in peeks or tokens."""

    chapter: int
    round: int
    salvation: int
    terror: int
    ahead: str | None
    summary: str


@dataclass(frozen=True, slots=True)
class Verdict:
    side: str
    summary: str


@dataclass(slots=True)
class Camper:
    colour: str
    card: str = ""  # none while the colour's player is choosing
    status: str = WAITING
    dot: str | None = None
    tokens: tuple[str, ...] = ()
    key: str | None = None
    afloat: bool = False  # the last step crossed the water († R79)

    def copy(self) -> "Camper":
        return Camper(self.colour, self.card, self.status, self.dot, self.tokens, self.key, self.afloat)

    def gain(self, face: str) -> None:
        self.tokens = tuple(clue for clue in CLUES if clue == face or clue in self.tokens)

    def lose(self, face: str) -> None:
        self.tokens = tuple(clue for clue in self.tokens if clue != face)


@dataclass(slots=True)
class Walk:
    """The camper's turn in progress."""

    colour: str
    steps_left: int
    uses_left: int
    visited: tuple[str, ...] = ()  # the starting dot too
    moved: bool = False
    dropped: tuple[str, ...] = ()  # dots whose token may not be taken back (R42)
    stopped: bool = False  # the move is over, whatever steps are left
    alarmed: bool = False  # `State.alarmed`, kept here while the turn waits in `State.walks`

    def copy(self) -> "Walk":
        return Walk(
            self.colour, self.steps_left, self.uses_left, self.visited,
            self.moved, self.dropped, self.stopped, self.alarmed,
        )  # fmt: skip


@dataclass(slots=True)
class State:
    chance: Chance
    board: str
    deck: str
    single: bool  # one chapter, with its own set-up and victory
    help: bool
    lesson: bool
    chapter: int
    round: int = 0  # nought during a chapter's set-up
    turns: int = 0
    agenda: tuple[Task, ...] = ()  # next first
    campers: dict[str, Camper] = field(default_factory=lambda: {c: Camper(c) for c in COLOURS})
    retired: tuple[str, ...] = ()  # the cards of the dead who have been replaced
    predestined: str | None = None
    walk: Walk | None = None
    alarmed: bool = False  # in this turn
    tokens: dict[str, Token] = field(default_factory=dict)
    pile: tuple[str, ...] = ()
    sides: Sides = ALL_CLOSED
    openers: tuple[str | None, ...] = (None,) * len(COLOURS)  # who unlocked each cabin
    boat: str | None = None
    hand: tuple[str, ...] = ()
    played: tuple[Played, ...] = ()
    sightings: tuple[Sighting, ...] = ()  # this chapter's
    scores: tuple[Score, ...] = ()
    verdict: Verdict | None = None
    # A search over imagined states may set this to None, and so skip the work.
    deduction: Deduction | None = None

    # The maniac's secrets.
    circle: int | None = None
    due: int | None = None  # what the next delayed reveal will show
    spent: int = 0  # see terrain.SPENDS
    draft: tuple[Pencilled, ...] = ()
    trail: tuple[Leg, ...] = ()

    free_order: bool = False
    walks: dict[str, Walk] = field(default_factory=dict)  # in free order, the turns that are yet to end
    rules: int = FIRST_RULES
    handicap: int = 0  # see setup/handicap.py

    def copy(self) -> "State":
        campers = {colour: camper.copy() for colour, camper in self.campers.items()}
        return State(
            self.chance.copy(), self.board, self.deck, self.single, self.help, self.lesson, self.chapter,
            self.round, self.turns, self.agenda, campers, self.retired, self.predestined,
            self.walk.copy() if self.walk else None, self.alarmed, self.tokens.copy(), self.pile, self.sides,
            self.openers, self.boat, self.hand, self.played, self.sightings, self.scores, self.verdict,
            self.deduction, self.circle, self.due, self.spent, self.draft, self.trail,
            free_order=self.free_order, walks={colour: walk.copy() for colour, walk in self.walks.items()},
            rules=self.rules, handicap=self.handicap,
        )  # fmt: skip

    @property
    def layout(self) -> Layout:
        return load_board(self.board).layout(self.sides)

    @property
    def revised(self) -> bool:
        """Whether the rulings marked † hold."""
        return self.rules > FIRST_RULES

    @property
    def walking(self) -> Walk:
        assert self.walk is not None
        return self.walk

    def card(self, colour: str) -> Card:
        return load_deck(self.deck)[self.campers[colour].card]

    def name(self, colour: str) -> str:
        return self.card(colour).name

    def ability(self, colour: str) -> Ability:
        return self.card(colour).ability

    def dot(self, colour: str) -> str:
        """Where a camper who is on the board stands."""
        dot = self.campers[colour].dot
        assert dot is not None
        return dot

    def pawns(self, but: str = "") -> set[str]:
        """The dots with a camper on them."""
        return {camper.dot for camper in self.campers.values() if camper.dot and camper.colour != but}

    def those(self, *statuses: str) -> list[str]:
        return [colour for colour, camper in self.campers.items() if camper.status in statuses]

    def dots_with(self, kind: str) -> list[str]:
        return [dot for dot, token in self.tokens.items() if token.kind == kind]

    def has(self, dot: str | None, kind: str) -> bool:
        return dot in self.tokens and self.tokens[dot].kind == kind
