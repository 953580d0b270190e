"""The camper cards, read from `cards/`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import ConfigDict, TypeAdapter, with_config

CURRENT_DECK = "campers-1"


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Ability:
    """Each field after `text` is a point where one rule asks the card. The default is the general rule."""

    title: str
    text: str
    sneaker_steps: int = 1
    spurt_rounds: tuple[int, ...] = ()  # rounds with one extra step
    buddy_steps: int = 0  # extra steps for starting next to a friend
    swims: bool = False
    passes_corpses: bool = False
    tokens_per_turn: int = 1
    trap_reach: int = 1
    lantern_reach: int = 1
    hearing_reach: int = 0  # how many steps away the dots may be whose circles are heard
    keeps_shovel: bool = False
    restock_rounds: tuple[int, ...] = ()  # rounds in which the personal token comes back
    enters_at_once: bool = False
    flees_traps: bool = False
    sees_drops: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    colour: str
    token: str
    flavour: str
    ability: Ability


@dataclass(frozen=True, slots=True)
class _DeckFile:
    revision: str
    cards: tuple[Card, ...]


@cache
def load_deck(revision: str = CURRENT_DECK) -> Mapping[str, Card]:
    """The cards by id, in colour order."""
    text = (files(__package__) / "cards" / f"{revision}.json").read_bytes()
    return {card.id: card for card in TypeAdapter(_DeckFile).validate_json(text).cards}
