"""The characters, and what they fear."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Character:
    """`fear` is the id of the card that kills them."""

    id: str
    name: str
    fear: str


# By the seat that gets each when nobody chooses.
CHARACTERS = {
    "p1": Character("mom", "Mom", "rodents"),
    "p2": Character("mailman", "Mailman", "lightning"),
    "p3": Character("babysitter", "Babysitter", "fire"),
    "p4": Character("jock", "Jock", "spiders"),
    "p5": Character("sheriff", "Sheriff", "snakes"),
    "p6": Character("nurse", "Nurse", "drowning"),
}
BY_ID = {character.id: character for character in CHARACTERS.values()}
USUAL_CAST = {seat: character.id for seat, character in CHARACTERS.items()}
# What stands for a seat's character until it has one.
NAMELESS = {seat: Character("", f"Sleeper {number}", "") for number, seat in enumerate(CHARACTERS, 1)}


def who(seat: str, cast: Mapping[str, str] = USUAL_CAST) -> str:
    return BY_ID[cast[seat]].name
