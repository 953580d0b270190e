"""The house: one directed loop through 17 rooms of three spaces, with a hallway space after each."""

from dataclasses import dataclass
from enum import StrEnum

BOILER_ROOM = "boiler-room"


class Sign(StrEnum):
    """What a space does to whoever lands on it by the die."""

    DOOR = "door"
    HALLWAY = "hallway"
    ROLL_AGAIN = "roll-again"
    TALE = "tale"
    TRAP_DOOR = "trap-door"
    BLIND_CHOICE = "blind-choice"
    GREAT_BLIND_CHOICE = "great-blind-choice"
    TAKE_A = "take-a"
    TAKE_B = "take-b"
    TAKE_AA = "take-aa"
    TAKE_BB = "take-bb"
    TAKE_AB = "take-ab"


SIGN_NAMES = {
    Sign.DOOR: "Door",
    Sign.HALLWAY: "Hallway",
    Sign.ROLL_AGAIN: "Roll Again",
    Sign.TALE: "Tell a Tale",
    Sign.TRAP_DOOR: "Trap Door",
    Sign.BLIND_CHOICE: "Blind Choice",
    Sign.GREAT_BLIND_CHOICE: "Great Blind Choice",
    Sign.TAKE_A: "Take 1 A",
    Sign.TAKE_B: "Take 1 B",
    Sign.TAKE_AA: "Take 2 A",
    Sign.TAKE_BB: "Take 2 B",
    Sign.TAKE_AB: "Take 1 of each",
}

TAKES = {Sign.TAKE_A: "A", Sign.TAKE_B: "B", Sign.TAKE_AA: "AA", Sign.TAKE_BB: "BB", Sign.TAKE_AB: "AB"}


@dataclass(frozen=True, slots=True)
class Room:
    """`id` is also the id of its access card, and `door` is its first space."""

    id: str
    number: int
    name: str
    door: int
    has_trap_door: bool


@dataclass(frozen=True, slots=True)
class Space:
    """`area` is the first space of its room. A hallway space has no `room` and is an area of its own."""

    number: int
    sign: Sign
    room: Room | None
    area: int
    place: str


@dataclass(frozen=True, slots=True)
class House:
    rooms: dict[str, Room]
    spaces: tuple[Space, ...]

    def ahead(self, space: int, steps: int) -> Space:
        return self.spaces[(space + steps) % len(self.spaces)]

    def together(self, space: int, other: int) -> bool:
        return self.spaces[space].area == self.spaces[other].area


def _build(plan: list[tuple[str, Sign, Sign, Sign]]) -> House:
    rooms: dict[str, Room] = {}
    spaces: list[Space] = []
    for number, (name, second, third, hallway) in enumerate(plan, 1):
        door = len(spaces)
        room = Room(name.lower().replace(" ", "-"), number, name, door, Sign.TRAP_DOOR in (second, third))
        rooms[room.id] = room
        for sign in (Sign.DOOR, second, third):
            spaces.append(Space(len(spaces), sign, room, door, f"the {name}"))
        spaces.append(Space(door + 3, hallway, None, door + 3, f"the hallway past the {name}"))
    return House(rooms, tuple(spaces))


# By revision. A released house never changes.
HOUSES = {
    1: _build(
        [
            ("Attic", Sign.TAKE_A, Sign.TALE, Sign.HALLWAY),
            ("Nursery", Sign.TAKE_BB, Sign.BLIND_CHOICE, Sign.ROLL_AGAIN),
            ("Bedroom", Sign.TAKE_AB, Sign.TRAP_DOOR, Sign.HALLWAY),
            ("Bathroom", Sign.TAKE_B, Sign.TAKE_A, Sign.HALLWAY),
            ("Study", Sign.TALE, Sign.TAKE_AA, Sign.ROLL_AGAIN),
            ("Library", Sign.BLIND_CHOICE, Sign.TAKE_B, Sign.HALLWAY),
            ("Gym", Sign.TAKE_A, Sign.TRAP_DOOR, Sign.HALLWAY),
            ("Kitchen", Sign.TAKE_AB, Sign.TALE, Sign.HALLWAY),
            ("Dining Room", Sign.TAKE_A, Sign.TAKE_BB, Sign.ROLL_AGAIN),
            ("Foyer", Sign.GREAT_BLIND_CHOICE, Sign.TRAP_DOOR, Sign.HALLWAY),
            ("Parlour", Sign.TALE, Sign.TAKE_A, Sign.HALLWAY),
            ("Garage", Sign.TAKE_AA, Sign.TAKE_B, Sign.ROLL_AGAIN),
            ("Workshop", Sign.BLIND_CHOICE, Sign.TAKE_AB, Sign.HALLWAY),
            ("Laundry", Sign.TAKE_B, Sign.TAKE_A, Sign.HALLWAY),
            ("Boiler Room", Sign.TAKE_AA, Sign.TALE, Sign.HALLWAY),
            ("Cellar", Sign.TAKE_A, Sign.BLIND_CHOICE, Sign.ROLL_AGAIN),
            ("Crypt", Sign.TRAP_DOOR, Sign.TAKE_AB, Sign.HALLWAY),
        ]
    )
}
REVISION = max(HOUSES)
