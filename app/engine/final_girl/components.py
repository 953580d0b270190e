"""The kinds of thing in the box. The things themselves are in `box/`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal, Protocol, TypeVar

from app.engine.final_girl.effects import Effects


class Perk(StrEnum):
    """A number that lasting cards add to, or a rule that they switch on."""

    FOLLOWERS = "followers"
    STRIDE = "stride"
    TIME = "time"
    KILLER_MOVE = "killer-move"
    KILLER_ATTACK = "killer-attack"
    ANY_FOLLOWERS = "any-followers"
    LOW_TOLL = "low-toll"
    NO_HEALTH_CAP = "no-health-cap"
    SURE_FOOTED = "sure-footed"


class Moment(StrEnum):
    """When a lasting card acts."""

    UPKEEP = "upkeep"
    OPENING = "opening"
    DEATH = "death"


@dataclass(frozen=True)
class ActionCard:
    """`rows` are the results of none, one, and two or more successes. A `reroll` card has none."""

    id: str
    name: str
    cost: int
    copies: int
    use: Literal["move", "attack", "search", "rest", "steady", "reaction", "reroll"]
    rows: tuple[Effects, ...] = ()


@dataclass(frozen=True)
class Figure:
    """What an Event stands on the map under its own id: a special victim, or a marker."""

    name: str
    space: str
    victim: bool = False
    blocks: bool = False
    saved: Effects = ()
    killed: Effects = ()


@dataclass(frozen=True)
class Card:
    """A Terror, Event, Presents, Dark Power or Finale card.

    `effects` happen as it is drawn; a Finale's are his new standing action. A card with `health` is a Minor
    Dark Power. If its figure is a victim, its perks and triggers work only while that victim is with her.
    """

    id: str
    name: str
    flavour: str
    effects: Effects = ()
    perks: Mapping[Perk, int] = field(default_factory=dict)
    triggers: Mapping[Moment, Effects] = field(default_factory=dict)
    health: int = 0
    figure: Figure | None = None
    epic: bool = False

    @property
    def lasts(self) -> bool:
        return bool(self.perks or self.triggers or self.figure)


@dataclass(frozen=True)
class Item:
    """A weapon has a `bonus`, and its `effects` follow each hit. Any other item's are used at `when`."""

    id: str
    name: str
    flavour: str
    hands: int = 0
    uses: int | None = None
    bonus: int = 0
    reach: tuple[int, int] = (0, 0)
    effects: Effects = ()
    when: Literal["acting", "rolling", "defending"] = "acting"
    perks: Mapping[Perk, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Girl:
    id: str
    name: str
    flavour: str
    health: int
    rewards: tuple[Effects, ...]
    later_reward: Effects
    ultimate: Card


@dataclass(frozen=True)
class Row:
    """A row of the Bloodlust track. Its `effects` happen once, on reaching it."""

    move: int
    attack: int
    effects: Effects = ()


@dataclass(frozen=True)
class Token:
    """A face of the Present tokens: a small trick, or a draw from a deck."""

    id: str
    name: str
    copies: int
    effects: Effects = ()
    deck: tuple[Card, ...] = ()
    hers_only: bool = False


@dataclass(frozen=True)
class Killer:
    name: str
    health: int
    horror: int
    action: Effects
    bloodlust: tuple[Row, ...]
    final_effect: Effects
    terror: tuple[Card, ...]
    dark_powers: tuple[Card, ...]
    finales: tuple[Card, ...]
    tokens: Mapping[str, Token]


@dataclass(frozen=True)
class Space:
    """`panic` is where each face of a die leads, from 1 to 6; None stays. Every link bears a number."""

    id: str
    name: str
    x: int
    y: int
    panic: tuple[str | None, ...]
    feature: Literal["search", "exit"] | None = None
    proper: bool = False

    @cached_property
    def links(self) -> tuple[str, ...]:
        return tuple(sorted({space for space in self.panic if space}))

    @property
    def called(self) -> str:
        """Its name inside a sentence."""
        return self.name if self.proper else f"the {self.name}"


@dataclass(frozen=True)
class Setup:
    id: str
    name: str
    girl: str
    killer: str
    elves: Mapping[str, int]


@dataclass(frozen=True)
class Location:
    name: str
    spaces: Mapping[str, Space]
    setups: Mapping[str, Setup]
    terror: tuple[Card, ...]
    events: tuple[Card, ...]
    items: Mapping[str, Item]

    @cached_property
    def distance(self) -> Mapping[str, Mapping[str, int]]:
        """Steps between any two spaces."""
        table = {}
        for start in self.spaces:
            steps, queue = {start: 0}, [start]
            for space in queue:
                for link in self.spaces[space].links:
                    if link not in steps:
                        steps[link] = steps[space] + 1
                        queue.append(link)
            table[start] = steps
        return table

    def having(self, feature: str) -> list[str]:
        return [space.id for space in self.spaces.values() if space.feature == feature]


@dataclass(frozen=True, eq=False)
class Box:
    """Everything that one game is played with."""

    actions: Mapping[str, ActionCard]
    girls: Mapping[str, Girl]
    killer: Killer
    location: Location

    @cached_property
    def decks(self) -> Mapping[str, tuple[Card, ...]]:
        killer = self.killer
        return {
            "terror": killer.terror + self.location.terror,
            "event": self.location.events,
            "dark-power": killer.dark_powers,
            "finale": killer.finales,
            **{f"{token.id}-present": token.deck for token in killer.tokens.values() if token.deck},
            "ultimate": tuple(girl.ultimate for girl in self.girls.values()),
        }

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        return by_id(card for deck in self.decks.values() for card in deck)


class Named(Protocol):
    @property
    def id(self) -> str: ...


N = TypeVar("N", bound=Named)


def by_id(things: Iterable[N]) -> dict[str, N]:
    return {thing.id: thing for thing in things}
