"""Learn to play, for either side: the card that fits the position.

The rule that kills has a decision of its own in round 1, before anybody can die.
"""

from typing import NamedTuple

from app.engine.last_friday.chapters.arrival import MAJORITY
from app.engine.last_friday.pieces import CAMPERS, COLOURS, MANIAC, REVEAL_EVERY, ROUNDS, SHADOW
from app.engine.last_friday.state import AFOOT, DEAD, SHELTERED
from app.engine.last_friday.view import View
from app.presenters.lesson import Lesson

WHOLE_CAMP = '[data-zoom="fit"]'
ROUND = "#lf-timeline p"
TOKENS = "#lf-prompt .lf-token"


class Card(NamedTuple):
    title: str
    text: str
    points_at: str = ""


MAP = Card(
    "Look around.",
    "Drag the map to move it, and pinch or scroll to zoom. The outlined button shows the whole camp.",
    WHOLE_CAMP,
)
# One for each camper's first turn.
CAMPERS_FIRST_ROUND = (
    Card(
        "Get three campers into cabins.",
        f"You have {ROUNDS} rounds, and an unseen maniac hunts you. Pick a glowing dot, then “Move and end”.",
    ),
    Card(
        "Crossing him kills you.",
        "You walk on dots, and he on the numbered circles. If your step passes over him, or his over you, "
        "you die.",
    ),
    MAP,
    Card("Cabins need keys.", "Five of the ten tents hide one. Walk a camper onto a tent, and turn it over."),
    Card(
        "Tokens help.", "Each camper starts with one. Press it to read what it does, and to play it.", TOKENS
    ),
)
CAMPERS_STEPS = len(CAMPERS_FIRST_ROUND) + 4
MANIAC_STEPS = 9


def lesson(view: View) -> Lesson | None:
    if not view.lesson or view.verdict or view.viewer not in (CAMPERS, MANIAC):
        return None
    step, card = _for_maniac(view) if view.viewer == MANIAC else _for_campers(view)
    steps = MANIAC_STEPS if view.viewer == MANIAC else CAMPERS_STEPS
    return Lesson(card.title, card.text, step, steps, card.points_at)


def _for_campers(view: View) -> tuple[int, Card]:
    if view.round == 0:
        return 1, Card(CAMPERS_FIRST_ROUND[0].title, "First the maniac hides their keys.")
    if view.round == 1:
        moved = sum(colour not in view.yet_to_move for colour in COLOURS)
        index = min(moved, len(CAMPERS_FIRST_ROUND) - 1)
        card = CAMPERS_FIRST_ROUND[index]
        return index + 1, card._replace(points_at=_token_buttons(view)) if card.points_at == TOKENS else card
    if view.round == 2:
        if not view.help:
            return 6, Card("He is in the camp.", "He steps unseen. Crossing paths kills you.")
        text = "Show the whole camp: he is on a red circle. Crossing paths kills you, so mind the warnings."
        return 6, Card("He is in the camp.", text, WHOLE_CAMP)
    reveal = next((seen for seen in view.sightings if seen.cause in ("reveal", SHADOW)), None)
    if view.round == REVEAL_EVERY and not reveal:
        text = "After every third round, this one too, he must show where he was three rounds before."
        return 7, Card("He leaves traces.", text, ROUND)
    if reveal and view.round <= REVEAL_EVERY + 1:
        where = f"{'on or next to' if reveal.cause == SHADOW else 'on'} circle {reveal.circle}"
        return 8, Card("Old footprints.", f"He started {where}, and has had three turns since. Keep clear.")
    return CAMPERS_STEPS, Card("Get inside.", _way_to_safety(view), ROUND)


def _way_to_safety(view: View) -> str:
    safe = sum(camper.status == SHELTERED for camper in view.campers)
    count = f"Safe so far: {safe} of {MAJORITY}."
    mover = view.camper(view.walk.colour) if view.walk else None
    if mover and mover.status == AFOOT:
        for cabin in view.cabins:
            if cabin.opener and mover.colour in (cabin.opener, cabin.colour):
                return f"{count} The {cabin.colour} cabin is open to {mover.name}: walk in."
        if mover.key:
            return f"{count} {mover.name}’s key opens the {mover.key} cabin. Pick its door, and walk there."
    return f"{count} A key opens the cabin of its colour, for its finder and the camper of that colour."


def _for_maniac(view: View) -> tuple[int, Card]:
    draft = view.draft
    if view.round == 0 and view.boat is None:
        text = f"Or keep them out of the cabins for {ROUNDS} rounds. First pick a pier for their boat."
        return 1, Card("Kill three campers.", text)
    if view.round == 0:
        text = (
            "They need keys to get into the cabins. You hide those under the tents, and know which is where."
        )
        return 2, Card("Hide the keys.", text)
    if view.round == 1 and not view.arrived and (draft is None or draft.circle is None):
        return 3, MAP
    if view.round == 1 and draft and len(draft.circles) < 2:
        text = (
            "You walk unseen on circles, and they on dots. A camper dies if you pass over them, or they you."
        )
        return 4, Card("Crossing kills.", text)
    if view.round == 1 or (view.round == 2 and draft is None):
        text = "Your step is a private draft. “Take back” undoes it, and “Confirm” ends your turn."
        return 5, Card(
            "Nobody sees you move.", text if draft else "While they walk, see where they are heading."
        )
    if view.round == 2:
        text = "Each can be played once, and only one in a turn. Press one to read what it does."
        return 6, Card("Your tokens.", text, _token_buttons(view))
    if view.round == REVEAL_EVERY:
        text = "After every third round, this one too, they see where you were three rounds before."
        return 7, Card("You leave traces.", text, ROUND)
    if view.round == REVEAL_EVERY + 1:
        glow = "The circles that glow red are where they think you could be. " if view.help else ""
        return 8, Card("They are guessing.", f"{glow}Cut them off on their way to a cabin’s door.")
    dead = sum(camper.status == DEAD for camper in view.campers)
    text = f"Dead so far: {dead} of {MAJORITY}. A step that would kill is marked with a corpse."
    return MANIAC_STEPS, Card("Hunt them down.", text, ROUND)


def _token_buttons(view: View) -> str:
    """The prompt has them only on the turn of somebody who holds a token."""
    walking = (
        view.asking and view.asking.kind == "walk" and view.walk and view.camper(view.walk.colour).tokens
    )
    return TOKENS if (view.draft and view.hand if view.viewer == MANIAC else walking) else ""
