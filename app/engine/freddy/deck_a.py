"""Deck A: the role, special cards, fears, weapons and access. `wording.inflect` explains the forms."""

from collections.abc import Iterable

from app.engine.freddy.card import Card, Kind
from app.engine.freddy.characters import CHARACTERS
from app.engine.freddy.wording import inflect

ROLE = "freddy"
MIRROR = "mirror"
MIND = "mind-over-freddy"
DISBELIEF = "i-dont-believe"
DREAM = "its-a-dream"
WALL = "through-the-wall"
RAZOR = "razor-fingers"
WHO = "who-is-freddy"
HALLWAY = "hallway"

# In revision 1. Every other card has one copy.
COPIES = {MIND: 2, DISBELIEF: 2, DREAM: 3, WALL: 3, RAZOR: 3, WHO: 2, HALLWAY: 14} | {
    character.fear: 2 for character in CHARACTERS.values()
}


def _special(card: str, name: str, roots: str, clause: str, effect: str) -> Card:
    return Card(card, name, Kind.SPECIAL, inflect(roots), clause, effect)


def _fear(name: str, roots: str, clause: str) -> Card:
    victim = next(character.name for character in CHARACTERS.values() if character.fear == name.lower())
    effect = f"Freddy kills {victim} with this from anywhere in the house. There is no defence."
    return Card(name.lower(), name, Kind.FEAR, inflect(roots), clause, effect)


def _weapon(name: str, roots: str, clause: str) -> Card:
    effect = "Freddy attacks with it. Anyone else needs Mind Over Freddy and I Don’t Believe as well."
    return Card(name.lower(), name, Kind.WEAPON, inflect(roots), clause, effect)


def _room(name: str, roots: str, clause: str) -> Card:
    effect = f"Tell it with a Hallway to travel to the {name}."
    return Card(name.lower().replace(" ", "-"), name, Kind.ACCESS, inflect(roots), clause, effect)


FACES = (
    Card(
        ROLE,
        "You Are Freddy",
        Kind.ROLE,
        (),
        "",
        "Kill all the others to win. It cannot be told, but a blind choice can take it.",
    ),
    _special(
        MIRROR,
        "Mirror",
        "mirror/nv",
        "my reflection in a ~mirror blinked before I did",
        "Kills Freddy: show it to him in his room, or answer his Razor Fingers or weapon with it.",
    ),
    _special(
        MIND,
        "Mind Over Freddy",
        "mind over freddy, minds over freddy, mind over freddie",
        "I told myself it was only mind over Freddy|“mind over Freddy” appeared in the steam on the glass",
        "Stops a weapon. With I Don’t Believe and a weapon of your own, it kills Freddy.",
    ),
    _special(
        DISBELIEF,
        "I Don’t Believe",
        "I don't believe, I dont believe, don't believe, dont believe, do not believe, didn't believe,"
        "didnt believe, did not believe, doesn't believe, doesnt believe, does not believe, not believing,"
        "can't believe, cant believe, cannot believe, couldn't believe, could not believe, won't believe,"
        "will not believe, wouldn't believe, would not believe, never believe/v, disbelieve/v, disbelief",
        "I said “I don’t believe in you” to nobody at all|a voice like mine said “I don’t believe this”",
        "Stops Razor Fingers. With Mind Over Freddy and a weapon, it kills Freddy.",
    ),
    _special(
        DREAM,
        "It’s a Dream",
        "it's a dream, its a dream, dream/nv, dreamt, dreamy/a",
        "I kept saying “it’s a dream” without waking up|the radio promised that it was all a dream",
        "Stops Razor Fingers or a weapon, and sends Freddy to the Boiler Room.",
    ),
    _special(
        WALL,
        "Through the Wall",
        "through the wall/n, through a wall, through walls, thru the wall/n",
        "a ~hand reached through the wall|I could hear breathing through the wall",
        "Escape Razor Fingers or a weapon to any space. Freddy moves with it, straight to a victim.",
    ),
    _special(
        RAZOR,
        "Razor Fingers",
        "razor finger/nv, razors finger/n, razored finger/n, razorfinger/n",
        "~razor fingers tapped along the pipes|razor fingers opened the mattress from below",
        "Only Freddy can use them: on any or all of those in his room, one after another.",
    ),
    _special(
        WHO,
        "Who Is Freddy?",
        "who is freddy, who's freddy, whos freddy, who was freddy, who freddy is, who freddy was,"
        "who is freddie",
        "somebody had written “Who is Freddy?” on the ceiling|the parrot asked “Who is Freddy?”",
        "Exposes Freddy, on anyone’s turn. He may then attack you at once.",
    ),
    _fear("Rodents", "rodent/n", "~rodents poured out of the skirting|rodents wriggled in my sleeves"),
    _fear(
        "Lightning",
        "lightning/nv",
        "lightning turned every window white|lightning struck the same tree twice",
    ),
    _fear("Fire", "fire/nv, fiery/a, afire", "a ~fire lit itself in the grate|the curtains caught fire"),
    _fear(
        "Spiders",
        "spider/nv, spidery",
        "~spiders let themselves down from the lamp|my shoes were full of spiders",
    ),
    _fear(
        "Snakes",
        "snake/nv, snaky/a, snakey",
        "~snakes uncoiled under the rug|the telephone cord became a snake",
    ),
    _fear(
        "Drowning",
        "drown/v",
        "I felt as if I were drowning on dry land|a face was drowning in the goldfish bowl",
    ),
    _weapon("Crowbar", "crowbar/nv+, crow bar/nv+", "I tightened my grip on a ~crowbar"),
    _weapon("Axe", "axe/nv, ax", "a ~axe was buried in the banister"),
    _weapon("Knife", "knife/nv, knives", "a ~knife spun slowly on the floor"),
    _weapon("Hammer", "hammer/nv", "a ~hammer fell from a shelf that wasn’t there"),
    _weapon("Chainsaw", "chainsaw/nv, chainsawn", "a ~chainsaw coughed into life"),
    _weapon("Pitchfork", "pitchfork/nv, pitch fork/nv", "I tripped over a ~pitchfork"),
    _weapon("Shovel", "shovel/nv, shovel/v+, shovelful/n", "a ~shovel stood there, still wet with earth"),
    _weapon("Cleaver", "cleaver/n, cleave/v, cleft", "a ~cleaver thudded into the door beside my ear"),
    Card(
        HALLWAY,
        "Hallway",
        Kind.ACCESS,
        inflect("hallway/n, hall/n, hall way/n"),
        "the ~hallway grew longer with every step|a ~tricycle rolled along the hallway|"
        "the hallway lights went out one by one|the hallway carpet sucked at my shoes|"
        "a ~goat trotted across the hallway",
        "Tell it with a room’s card to travel to that room.",
    ),
    _room("Attic", "attic/n", "something heavy was being dragged across the attic"),
    _room("Nursery", "nursery/n", "the cradle in the nursery rocked by itself"),
    _room("Bedroom", "bedroom/n, bed room/n", "somebody was asleep in my bedroom, and it was me"),
    _room("Bathroom", "bathroom/n, bath room/n", "the bathroom taps all turned at once"),
    _room("Study", "study/nv, studious/a", "the telephone rang in the empty study"),
    _room("Library", "library/n, librarian/n", "every book in the library fell open at the same page"),
    _room("Gym", "gym/n, gymnasium/n, gymnasia", "a ball bounced, alone, in the gym"),
    _room("Kitchen", "kitchen/n, kitchenette/n", "the kitchen drawers slid open one by one"),
    _room("Dining Room", "dining room/n, diningroom/n", "the dining room was laid for one guest too many"),
    _room("Foyer", "foyer/n", "a brown hat hung in the foyer"),
    _room("Parlour", "parlour/n, parlor/n", "the television in the parlour said my name"),
    _room("Garage", "garage/nv", "an engine started in the locked garage"),
    _room("Workshop", "workshop/nv+, work shop/n", "somebody was sharpening something in the workshop"),
    _room("Laundry", "laundry/n, launder/v", "a striped sweater went round and round in the laundry"),
    _room("Boiler Room", "boiler room/n, boilerroom/n", "heat rolled up from the boiler room"),
    _room("Cellar", "cellar/nv", "the cellar stairs had one more step than yesterday"),
    _room("Crypt", "crypt/n, cryptic, cryptically", "a lid slid aside down in the crypt"),
)

# With one of each fear, Freddy must kill some victims by hand: so more rooms and weapons, and fewer answers.
_SECOND = (
    COPIES
    | {card.id: 1 for card in FACES if card.kind is Kind.FEAR}
    | {card.id: 2 for card in FACES if card.kind in (Kind.ACCESS, Kind.WEAPON)}
    | {MIND: 1, DISBELIEF: 1, DREAM: 1, WALL: 2, HALLWAY: 12}
)
# By revision. A released deck never changes.
REVISIONS = {1: COPIES, 2: _SECOND}
REVISION = max(REVISIONS)


def cards(seats: Iterable[str], revision: int = 1) -> list[str]:
    """The deck without the role card, holding the fears of the seated characters alone."""
    fears = {CHARACTERS[seat].fear for seat in seats}
    return [
        card.id
        for card in FACES
        if card.id != ROLE and (card.kind is not Kind.FEAR or card.id in fears)
        for _ in range(REVISIONS[revision].get(card.id, 1))
    ]
