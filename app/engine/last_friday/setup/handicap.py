"""The handicap: tokens that a side gains, or goes without, as each chapter begins."""

from dataclasses import dataclass

from app.engine.game import Choice, Option
from app.engine.last_friday.pieces import LANTERN, SHADOW, SNEAKERS, SPEED, TWIST
from app.engine.last_friday.scene import Scene


@dataclass(frozen=True, slots=True)
class Handicap:
    label: str
    blurb: str
    maniac_gains: tuple[str, ...] = ()
    maniac_lacks: tuple[str, ...] = ()  # nor can Terror win them
    campers_lose: tuple[str, ...] = ()
    campers_gain: tuple[str, ...] = ()


HANDICAPS = {
    -2: Handicap(
        "Campers +2",
        "The maniac never has Supernatural Speed, Shadow or Plot Twist, and the campers begin each chapter "
        "with Sneakers and a Lantern.",
        maniac_lacks=(TWIST, SHADOW, SPEED),
        campers_gain=(SNEAKERS, LANTERN),
    ),
    -1: Handicap("Campers +1", "The maniac never has Supernatural Speed.", maniac_lacks=(SPEED,)),
    0: Handicap("None", "The printed game. A step either way helps the side that is new to it."),
    1: Handicap(
        "Maniac +1",
        "The maniac begins each chapter with Supernatural Speed, and the campers with no Lanterns.",
        maniac_gains=(SPEED,),
        campers_lose=(LANTERN,),
    ),
    2: Handicap(
        "Maniac +2",
        "The maniac begins each chapter with Supernatural Speed, and the campers with no Sneakers "
        "or Lanterns.",
        maniac_gains=(SPEED,),
        campers_lose=(SNEAKERS, LANTERN),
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
        for face in handicap.campers_gain:
            camper.gain(face)
    scene.tell("handicap", f"The handicap: {handicap.blurb}", handicap=state.handicap)
