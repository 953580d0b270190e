"""A saved game: what lies face up, what lies face down, and how to take moves back."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.engine.chance import Chance
from app.engine.final_girl.effects import Step

RULINGS = 2


class Phase(StrEnum):
    SETUP = "setup"
    ACTION = "action"
    PLANNING = "planning"
    KILLER = "killer"
    PANIC = "panic"
    UPKEEP = "upkeep"


class Ending(StrEnum):
    WON = "won"
    KILLED = "killed"
    OUT_OF_TURNS = "out-of-turns"
    CONCEDED = "conceded"


@dataclass(frozen=True, slots=True)
class Settings:
    """`rulings` is the edition of the rulings that the game began with; docs/final-girl.md lists them."""

    revision: int
    girl: str
    setup: str
    hard: bool
    epic: bool
    last_turn: int | None
    rulings: int = 1
    lesson: bool = False

    @property
    def as_printed(self) -> bool:
        return self.rulings >= 2

    @property
    def late_bloodlust(self) -> bool:
        """R15 is part of the turn limit's house rule."""
        return self.last_turn is not None or not self.as_printed


@dataclass(frozen=True, slots=True)
class Die:
    """`success` is true of a 5 or 6, and of a 3 or 4 that was bought up or improvised."""

    face: int
    success: bool

    @property
    def partial(self) -> bool:
        return not self.success and self.face >= 3


@dataclass(frozen=True, slots=True)
class Roll:
    """The latest horror roll. `number` counts throws, rerolls too; `row` is set once the result stands."""

    number: int
    card: str
    dice: tuple[Die, ...]
    improvised: bool
    row: int | None = None

    @property
    def successes(self) -> int:
        return sum(die.success for die in self.dice)


@dataclass(frozen=True, slots=True)
class Pile:
    """The cards of an item pile that she has seen: a face-up top, and those she put underneath."""

    top: str | None
    under: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Beat:
    """A line of the story of her latest card, or of his turn."""

    kind: str
    text: str
    card: str = ""


@dataclass(slots=True)
class Position:
    """All that the player has seen. The tableau is every action card not in `hand` or `spent`."""

    girl_at: str
    health: int
    time: int
    horror: int
    killer_at: str
    killer_health: int
    hand: list[str]
    victims: dict[str, str]
    piles: dict[str, Pile]
    turn: int = 0
    phase: Phase = Phase.SETUP
    stack: list[Step] = field(default_factory=list)  # the last is next
    spent: list[str] = field(default_factory=list)
    items: dict[str, int | None] = field(default_factory=dict)  # uses left
    held: list[str] = field(default_factory=list)
    rewards_taken: list[int] = field(default_factory=list)
    saved: int = 0
    dead: int = 0
    bloodlust: int = 0
    in_play: list[str] = field(default_factory=list)
    minor_powers: dict[str, int] = field(default_factory=dict)  # health left
    dark_power: str | None = None
    finale: str | None = None
    markers: dict[str, str] = field(default_factory=dict)
    opened: list[str] = field(default_factory=list)  # Present tokens, out until Upkeep
    roll: Roll | None = None
    throws: int = 0
    extra_dice: int = 0
    improvising: str | None = None
    incoming: int = 0
    action_over: bool = False
    deaths: list[str] = field(default_factory=list)  # where, this turn
    trail: list[str] = field(default_factory=list)  # where he has stood, this turn
    story: list[Beat] = field(default_factory=list)
    ending: Ending | None = None

    def copy(self) -> "Position":
        twin = replace(self)
        for name in self.__slots__:
            if isinstance(value := getattr(self, name), list | dict):
                setattr(twin, name, value.copy())
        return twin


@dataclass(slots=True)
class Secrets:
    """All that lies face down, tops first. Each roll and each reveal changes it, and so ends taking back."""

    chance: Chance
    decks: dict[str, list[str]]
    piles: dict[str, list[str]]
    supply: list[str]
    presents: dict[str, str]  # space to face
    final_health: dict[str, int]  # of each side that has not turned its token over

    def copy(self) -> "Secrets":
        return Secrets(
            self.chance.copy(),
            {name: deck.copy() for name, deck in self.decks.items()},
            {space: pile.copy() for space, pile in self.piles.items()},
            self.supply.copy(),
            self.presents.copy(),
            self.final_health.copy(),
        )


@dataclass(frozen=True, slots=True)
class Taken:
    """An action, with the cards that she chose to pay for it."""

    key: str
    label: str
    cards: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Rewind:
    """The position after the last roll or reveal, and what she has done since."""

    position: Position
    taken: tuple[Taken, ...]


@dataclass(frozen=True, slots=True)
class State:
    settings: Settings
    position: Position
    secrets: Secrets
    rewind: Rewind | None = None
