"""The pieces in the box, and what they are called."""

from dataclasses import dataclass

MANIAC = "maniac"
CAMPERS = "campers"
COLOURS = ("red", "yellow", "green", "blue", "brown")  # in turn order
MANIAC_SEAT = frozenset({MANIAC})
CAMPER_SEATS = frozenset(COLOURS)

ROUNDS = 15
REVEAL_EVERY = 3
NUMERALS = ("", "I", "II", "III", "IV")

# What a cabin's frame shows.
CLOSED, CAMPER_SIDE, MANIAC_SIDE = "closed", "camper", "maniac"

CLUES = HEARING, TRAP, LANTERN, SHOVEL, SNEAKERS = "hearing", "trap", "lantern", "shovel", "sneakers"
CLUES_OF_A_KIND = 7  # ★ R41

MANIAC_TOKENS = AXE, INVISIBLE, TWIST, SHADOW, SPEED = "axe", "invisible", "twist", "shadow", "speed"
REWARDS = (AXE, TWIST, SHADOW, SPEED)

# What can lie on a dot, besides a set TRAP or LANTERN. A CLUE lies face down and an ITEM face up.
WELCOME, CLUE, ITEM, KEY, CORPSE = "welcome", "clue", "item", "key", "corpse"
PORTABLE = (WELCOME, CLUE, ITEM, KEY)  # a walk pauses at these, for the camper to take them

OWNER = "owner"
# A colour stands for the key of that colour.
WELCOME_FACES = (*COLOURS, OWNER, OWNER, SHOVEL, SNEAKERS, HEARING)


@dataclass(frozen=True, slots=True)
class Legend:
    """A token's name, and a line that explains it."""

    name: str
    text: str


LEGENDS = {
    HEARING: Legend("Acute Hearing", "Learn whether the maniac is on a circle next to you, but not which."),
    TRAP: Legend("Bear Trap", "Set it next to you. He cannot pass it, and must show himself to remove it."),
    LANTERN: Legend("Lantern", "Set it next to you. He is seen on any circle that it lights."),
    SHOVEL: Legend("Shovel", "Walk onto a corpse and bury it."),
    SNEAKERS: Legend("Sneakers", "Take one extra step."),
    AXE: Legend("Axe", "From a closed cabin’s axe circle, break in. It shelters nobody and has a trapdoor."),
    INVISIBLE: Legend("Invisible", "Stay hidden once when you would be shown."),
    TWIST: Legend("Plot Twist", "Take one more turn after round 15."),
    SHADOW: Legend("Shadow", "At a third-round reveal, show the true circle or one next to it."),
    SPEED: Legend("Supernatural Speed", "Take two steps, not one."),
    WELCOME: Legend("Welcome token", "It hides a key, something useful, or one of the camp’s dead owners."),
    CLUE: Legend("Clue", "Something useful, face down. A camper standing on it may pick it up."),
    KEY: Legend("Key", "It opens the cabin of its colour. A camper carries only one."),
    CORPSE: Legend("Corpse", "It blocks campers until it is buried, and scores Terror for the maniac."),
    OWNER: Legend("Dead owner", "One of the two who ran the camp. A corpse like any other."),
}


def called(face: str) -> str:
    """A token as a sentence names it: "the red key", "a Shovel", "Sneakers"."""
    if face in COLOURS:
        return f"the {face} key"
    article = {TRAP: "a ", LANTERN: "a ", SHOVEL: "a ", AXE: "the "}.get(face, "")
    return article + LEGENDS[face].name
