"""The handicap: tokens that a side gains, or goes without, as each chapter begins."""

from dataclasses import dataclass

from app.engine.game import Choice, Option
from app.engine.last_friday.pieces import CLUES, SHADOW, SNEAKERS, SPEED, TWIST
from app.engine.last_friday.scene import Scene


@dataclass(frozen=True, slots=True)
class Handicap:
    label: str
    blurb: str
    maniac_gains: tuple[str, ...] = ()
    maniac_lacks: tuple[str, ...] = ()  # nor can Terror win them
    campers_lose: tuple[str, ...] = ()


HANDICAPS = {
    -2: Handicap(
        "Campers +2",
        "The maniac never has Plot Twist, Shadow or Supernatural Speed.",
        maniac_lacks=(TWIST, SHADOW, SPEED),
    ),
    -1: Handicap("Campers +1", "The maniac never has Plot Twist or Shadow.", maniac_lacks=(TWIST, SHADOW)),
    0: Handicap("None", "The printed game. A step either way helps the side that is new to it."),
    1: Handicap(
        "Maniac +1",
        "The maniac begins each chapter with Supernatural Speed, and the campers without Sneakers.",
        maniac_gains=(SPEED,),
        campers_lose=(SNEAKERS,),
    ),
    2: Handicap(
        "Maniac +2",
        "The maniac begins each chapter with Supernatural Speed, and the campers with no Clue tokens.",
        maniac_gains=(SPEED,),
        campers_lose=CLUES,
    ),
}
OPTION = Option(
    "handicap", "Handicap", tuple(Choice(step, h.label, h.blurb) for step, h in HANDICAPS.items()), 0
)


def apply_handicap(scene: Scene) -> None:
    """A chapter begins, and everybody has their usual tokens."""
    state, handicap = scene.state, HANDICAPS[scene.state.handicap]
    if not state.handicap:
        return
    scene.give_maniac(*handicap.maniac_gains)
    state.hand = tuple(token for token in state.hand if token not in handicap.maniac_lacks)
    for camper in state.campers.values():
        for face in handicap.campers_lose:
            camper.lose(face)
    scene.tell("handicap", f"The handicap: {handicap.blurb}", handicap=state.handicap)
