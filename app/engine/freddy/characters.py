"""Who sits in each seat, and what they fear."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Character:
    """`fear` is the id of the card that kills them."""

    id: str
    name: str
    fear: str


CHARACTERS = {
    "p1": Character("mom", "Mom", "rodents"),
    "p2": Character("mailman", "Mailman", "lightning"),
    "p3": Character("babysitter", "Babysitter", "fire"),
    "p4": Character("jock", "Jock", "spiders"),
    "p5": Character("sheriff", "Sheriff", "snakes"),
    "p6": Character("nurse", "Nurse", "drowning"),
}


def who(seat: str) -> str:
    return CHARACTERS[seat].name
