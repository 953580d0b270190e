"""What is said of one turn, and the wording that the campers' and the maniac's share."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.state import State

# A fair risk had a safer move, but only at a price.
MISTAKE, FAIR_RISK, SOUND = "mistake", "fair risk", "sound"

NUMBERS = (  # noqa: SIM905
    "no one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
).split()


@dataclass(frozen=True, slots=True)
class Verdict:
    """It rests only on what the player could know. `regret` is how much better another move was, 0 to 1.

    `played` and `better` are lines through places, and `marked` the places that the text is about.
    """

    grade: str
    text: str
    played: Sequence[str]
    better: Sequence[str] = ()
    marked: Sequence[str] = ()
    regret: float = 0
    lost_steps: int = 0  # on the way to shelter, for no gain in safety
    marks: str = ""  # what the marked places are


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def share_of_circles(count: int, possible: int) -> str:
    if possible == 1:
        return "the one circle where he could be"
    whole = f"the {number(possible)} circles where he could be"
    return f"{'each' if count == possible else number(count) if count else 'none'} of {whole}"


def camper_name(state: State, colour: str) -> str:
    return f"{state.name(colour)} ({colour})"


def dot_name(layout: Layout, dot: str) -> str:
    """Without its area, since the board shows it."""
    return layout.name(dot).partition(" (")[0]
