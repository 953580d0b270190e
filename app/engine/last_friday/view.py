"""What a viewer knows. Circles are integers and dots are ids; docs/last-friday-api.md has the rest.

Every part is frozen and compares by value. A field that is None because it is secret is left out of the JSON.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.last_friday.board.geometry import Board, Layout, load_board
from app.engine.last_friday.board.schema import BoardFile
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.chapters.chapter import Briefing, Camp
from app.engine.last_friday.deck import Card
from app.engine.last_friday.deduction import Deduction
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.pieces import LANTERN, TRAP, Legend
from app.engine.last_friday.state import AFOOT, DEAD, Played, Score, Sighting, Verdict


@dataclass(frozen=True, slots=True)
class Held:
    """A token in someone's hand. `why_not` is None if it can be played now."""

    token: str
    why_not: str | None


@dataclass(frozen=True, slots=True)
class CamperView:
    colour: str
    card: str | None  # None while its player chooses
    name: str  # the card's, or the colour's
    status: str  # waiting (off the board), afoot, sheltered or dead
    dot: str | None
    place: str | None  # "the Graveyard"
    tokens: tuple[Held, ...]
    key: str | None  # a cabin's colour
    predestined: bool
    afloat: bool = False  # has just crossed the water, and must go ashore before crossing again


class Standing(NamedTuple):
    colour: str
    card: str | None
    name: str
    status: str
    tokens: tuple[str, ...]
    key: str | None
    predestined: bool


@dataclass(frozen=True, slots=True)
class TokenView:
    """A token on the board.

    `kind` is welcome or clue (face down), item (a Clue face up), key, corpse, or a set trap or lantern.
    `face` is None unless this viewer knows it: a Clue's type, a key's colour, a corpse's card or "owner",
    or for a Welcome token any of these but a card. `peeked` says that the campers know a Clue's face.
    """

    dot: str
    kind: str
    face: str | None
    peeked: bool


@dataclass(frozen=True, slots=True)
class CabinView:
    colour: str
    side: str  # closed, camper or maniac
    opener: str | None  # the colour of the camper who unlocked it


@dataclass(frozen=True, slots=True)
class Asking:
    """The question that the game waits on, the same for every viewer.

    | `kind` | Asks | `subject` |
    |---|---|---|
    | cards, boat, welcome, cabin, scatter | A part of the set-up | |
    | walk | A camper's turn; in free order, that of each of `seats` | |
    | prowl | The maniac's turn | "twist" after round 15 |
    | spare | Play or drop a second token of a kind | The token |
    | dash | One compulsory step | alarm or trap |
    | stand | Where a pawn is put | aside, home or refuge |
    | key | Where a key is left, near `dot` | Its colour |
    | corpse | Where a body lies, near `dot` | The victim's colour |
    | clue | Where a Clue is left | The circle shown |
    | vanish | Whether he plays Invisible | light, or bump or alarm and the finder's colour |
    | push, peek, reward | As named | |
    | predestined | Whom he marks | "nearest" to break a tie |
    """

    kind: str
    seats: tuple[str, ...]
    text: str
    subject: str
    dot: str | None
    why_not: str | None = None  # why a spare token can only be dropped


@dataclass(frozen=True, slots=True)
class WalkView:
    """The camper's turn in progress, even while somebody else is being asked something."""

    colour: str
    visited: tuple[str, ...]  # from the starting dot on
    moved: bool
    steps_left: int
    uses_left: int
    dropped: tuple[str, ...]  # dots whose token cannot be taken back this turn


@dataclass(frozen=True, slots=True)
class NextReveal:
    """After his move in `round`, he must show where he was at the end of round `shows`."""

    round: int
    shows: int


@dataclass(frozen=True, slots=True)
class LegView:
    """A line of the track sheet. `kind` is start (round 0), move, twist or push.

    `circles` runs from where he was to where he stopped, and is one circle if he did not move. `ways` has
    trail, swim or passage for each step, and `nodes` is the whole line to draw.
    """

    chapter: int
    round: int
    kind: str
    circles: tuple[int, ...]
    ways: tuple[str, ...]
    nodes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DraftView:
    """His turn so far, and what confirming it would do. `circles`, `ways` and `nodes` are as in a leg."""

    circle: int | None  # where it leaves him; None until he picks a start
    circles: tuple[int, ...]
    ways: tuple[str, ...]
    nodes: tuple[str, ...]
    steps_left: int  # optional Rage steps included
    complete: bool  # whether he has taken the steps that he owes
    victims: tuple[str, ...]  # the colours that he passes over
    decisive: bool  # whether that ends the chapter
    token: str | None
    axed: str | None
    trap: str | None  # the dot of the one that he removes
    doused: tuple[str, ...]
    shown: tuple[int, ...]  # the circles that the campers will be shown


@dataclass(frozen=True, slots=True)
class Sheet:
    """What the maniac keeps behind his screen."""

    tokens: tuple[Held, ...]
    may_swim: bool  # this chapter, counting the draft
    may_use_passage: bool
    due: int | None  # the circle that the next reveal will show, in the chapters that delay it
    reach: tuple[
        int, ...
    ] = ()  # with help on, the circles where the campers' next turns could strike him down


@dataclass(frozen=True, slots=True)
class View:
    board: str  # revisions, for `load_board` and `load_deck`
    deck: str
    single: bool
    lesson: bool
    help: bool
    viewer: str  # maniac, campers, spectator, director or all
    chapter: int
    round: int  # nought during a chapter's set-up
    briefing: Briefing
    asking: Asking | None  # None once the game is over
    walk: WalkView | None
    campers: tuple[CamperView, ...]  # in turn order
    predestined: str | None
    retired: tuple[str, ...]  # the cards of the dead of earlier chapters
    tokens: tuple[TokenView, ...]  # by dot
    cabins: tuple[CabinView, ...]  # in his own view, with the one that his draft axes
    boat: str | None  # the pier's dot
    lit: tuple[int, ...]
    pile: int  # Clues left
    hand: tuple[str, ...]  # the maniac's tokens
    played: tuple[Played, ...]
    arrived: bool  # whether he is on the board yet
    sightings: tuple[Sighting, ...]  # this chapter's, oldest first; the black pawn is on the last
    next_reveal: NextReveal | None
    scores: tuple[Score, ...]
    verdict: Verdict | None
    possible: tuple[int, ...] | None  # where he could be, or start; None if that help is off
    position: (
        int | None
    )  # his confirmed circle, or the start in his draft; `draft.circle` is the pencilled one
    sheet: Sheet | None
    draft: DraftView | None  # during his turn
    trail: tuple[LegView, ...] | None  # of every chapter; everybody's once the game is over
    deduction: Deduction | None  # for bots only: `possible` with its histories
    walks: tuple[WalkView, ...] = ()  # in free order, the turns that wait; `walk` is then mostly None
    yet_to_move: tuple[str, ...] = ()  # the seats whose turn of this round is in progress or still to come

    @property
    def layout(self) -> Layout:
        return load_board(self.board).layout(tuple(cabin.side for cabin in self.cabins))

    @property
    def line_up(self) -> list[Standing]:
        """The campers without what changes at every step, so that their panel is seldom drawn again."""
        return [
            Standing(
                c.colour, c.card, c.name, c.status, tuple([t.token for t in c.tokens]), c.key, c.predestined
            )
            for c in self.campers
        ]

    @property
    def if_lesson(self) -> "View | None":
        """A lesson's card depends on the whole view. At other tables it need never be drawn again."""
        return self if self.lesson else None

    def camper(self, colour: str) -> CamperView:
        return next(camper for camper in self.campers if camper.colour == colour)

    def walk_of(self, colour: str) -> WalkView | None:
        """This camper's turn, if it has begun and not ended."""
        return next((walk for walk in (self.walk, *self.walks) if walk and walk.colour == colour), None)

    def terrain(self) -> Terrain:
        """What the maniac's steps could do now, for `Deduction.after` and for planning."""
        camp = Camp(
            self.layout,
            frozenset(token.dot for token in self.tokens if token.kind == TRAP),
            frozenset(token.dot for token in self.tokens if token.kind == LANTERN),
            frozenset(camper.dot for camper in self.campers if camper.dot and camper.status == AFOOT),
            self.camper(self.predestined).dot if self.predestined else None,
            sum(camper.status == DEAD for camper in self.campers),
            self.single,
        )
        return CHAPTERS[self.chapter].terrain(camp)


@dataclass(frozen=True, slots=True, eq=False)
class Components:
    """The things in the box. `survey` is the board file, with every coordinate."""

    board: Board
    survey: BoardFile
    cards: Mapping[str, Card]
    legends: Mapping[str, Legend]  # by token
    briefings: Mapping[int, Briefing]  # by chapter
