"""What the prompt says to a viewer who has a decision, and which buttons it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.chapters.chapter import Briefing
from app.engine.last_friday.pieces import MANIAC, Legend
from app.engine.last_friday.state import SHELTERED, Verdict
from app.engine.last_friday.view import Asking, CamperView, DraftView, Held, Sheet, WalkView
from app.engine.narration import NOBODY
from app.presenters.offer import Offer

ASKS = {
    "cards": "Each has an ability, and starts with a token.",
    "boat": "Pick the pier where the boat is moored.",
    "clue": "You were revealed. Pick the dot where you leave a Clue.",
    "corpse": "That dot is taken. Pick where the body lies.",
    "peek": "Pick a face-down Clue to peek at.",
    "predestined": "Pick the camper who becomes the Predestined.",
    "push": "You ran into him! Pick the circle to push him to.",
    "reward": "Terror feeds you. Take back a token.",
    "spare": "You already have one of those. Play it now, or drop it.",
    "vanish": "You have been found. Invisible would keep you hidden.",
}
AT_RANDOM = {"cards": "Deal for me"} | dict.fromkeys(
    ("boat", "clue", "cabin", "stand", "peek"), "Choose for me"
)

ByKind = Mapping[str, Offer]


class Button(NamedTuple):
    id: str
    label: str
    primary: bool
    fatal: bool = False


@dataclass(slots=True)
class Prompt:
    """`ask`, `warning` (in bold) and `more` are read in that order."""

    ask: str
    warning: str = ""
    more: str = ""
    heading: str = ""
    tokens: Sequence[Held] = ()
    buttons: Sequence[Button] = ()
    at_random: str = ""  # the label of the button that leaves the choice to chance


class Face(NamedTuple):
    """Whose the prompt is: a `portrait`, or else an `icon`. `paint` is a seat, or "team"."""

    paint: str
    portrait: str = ""
    icon: str = ""


class Waiting(NamedTuple):
    """The prompt of a viewer with nothing to decide."""

    face: Face
    heading: str
    text: str


def for_team(seat: str, asking: Asking) -> bool:
    return seat != MANIAC and asking.kind in ("cards", "peek", "cabin")


def face(seat: str, asking: Asking, campers: Sequence[CamperView]) -> Face:
    if for_team(seat, asking):
        paint = seat if asking.kind == "cards" else "team"
        return Face(paint, icon="clue" if asking.kind == "peek" else "welcome")
    return Face(seat, next((camper.card or "" for camper in campers if camper.colour == seat), MANIAC))


def waiting(
    asking: Asking | None,
    campers: Sequence[CamperView],
    verdict: Verdict | None,
    briefing: Briefing,
    names: Mapping[str, str],
    screen: str,
    may_plan: bool,
) -> Waiting:
    if asking is None:
        trail = "His true trail is on the map, in red."
        if verdict and verdict.side == MANIAC:
            return Waiting(Face(MANIAC, MANIAC), "The maniac wins", trail)
        return Waiting(Face(MANIAC, icon="lantern"), "The campers win", trail)
    whose = face(asking.seats[0], asking, campers)
    if screen == "replay":
        text = briefing.hunt
    elif asking.kind == "peek" or whose.paint == "team":
        text = "One of them chooses for the team."
    else:
        holders = dict.fromkeys([names[seat] for seat in asking.seats])
        awaited = ["someone to take the empty seat" if name == NOBODY else name for name in holders]
        text = f"Waiting for {', '.join(awaited)}."
        if may_plan and asking.kind in ("walk", "prowl"):
            text += " Pick any place to plan ahead."
    return Waiting(whose, asking.text.removesuffix("."), text)


def turns_on_offer(offers: Sequence[Offer], asking: Asking | None) -> list[list[Offer]]:
    """The offers of each seat that needs a prompt. Only walks are made in the order that the player likes."""
    turns = [list(own) for _, own in groupby(offers, attrgetter("seat"))]
    return turns if asking and asking.kind == "walk" else turns[:1]


def your_turn(
    offers: Sequence[Offer],
    asking: Asking,
    campers: Sequence[CamperView],
    walk: WalkView | None,
    draft: DraftView | None,
    sheet: Sheet | None,
    chapter: int,
    legends: Mapping[str, Legend],
    single: bool = True,
) -> Prompt:
    """It takes the view's fields one by one, so that the prompt is rendered again only when they change."""
    seat, kinds = offers[0].seat, {offer.kind: offer for offer in offers}
    camper = next((camper for camper in campers if camper.colour == seat), None)
    if asking.kind == "walk" and camper and walk:
        prompt = _walk(kinds, camper, walk)
        prompt.more = "Go ashore before you cross the water again." if _must_land(offers, camper) else ""
    elif asking.kind == "prowl" and "twist" in kinds:
        buttons = _button(kinds, "end", "Keep it") + _button(kinds, "twist", "Play Plot Twist", primary=True)
        prompt = Prompt("Round 15 is over. Plot Twist would give you one more turn.", buttons=buttons)
    elif asking.kind == "prowl" and draft and sheet:
        prompt = _prowl(kinds, draft, campers, chapter, legends, single)
        if draft.complete and draft.circle in sheet.reach and not draft.victims:
            prompt.warning = f"{prompt.warning} They could strike you down there.".strip()
        prompt.tokens = sheet.tokens
        prompt.buttons = _button(kinds, "undo", "Take back") + _button(kinds, "end", "Confirm", primary=True)
        if "end" in kinds and draft.victims and CHAPTERS[chapter].maniac_dies_crossing:
            fall = Button(kinds["end"].id, "Be struck down", primary=False, fatal=True)
            prompt.buttons = [fall, *_button(kinds, "undo", "Take back", primary=True)]
    else:
        prompt = _question(kinds, asking, camper)
        prompt.warning = _fatal_pushes(offers, campers)
    if asking.kind == "cards":
        prompt.heading = f"Choose your {seat} camper"
    elif for_team(offers[0].seat, asking):
        prompt.heading = "Your choice, for the team"
    else:
        prompt.heading = f"Your turn, {camper.name if camper else 'maniac'}"
    return prompt


def _button(kinds: ByKind, kind: str, label: str, primary: bool = False) -> list[Button]:
    """None or one, as the action is offered."""
    return [Button(kinds[kind].id, label, primary)] if kind in kinds else []


def _walk(kinds: ByKind, camper: CamperView, walk: WalkView) -> Prompt:
    take = kinds.get("take")
    if take:
        ask = "There is something here." + (" Take it, or walk on." if "move" in kinds else "")
    elif "open" in kinds:
        ask = "Your key fits this door."
    elif "move" in kinds and not walk.moved:
        ask = f"Pick a glowing dot, up to {walk.steps_left} steps away."
    elif "move" in kinds:
        ask = f"Walk on, {'use a token ' if camper.tokens and walk.uses_left else ''}or end your turn."
    elif camper.tokens:
        ask = "Use or drop a token, or end your turn."
    else:
        ask = "Nothing is left but to end your turn."
    key = (Held(camper.key, "Take it to the door of its colour."),) if camper.key else ()
    taking = "Turn it over" if take and take.detail["kind"] == "welcome" else "Pick it up"
    buttons = _button(kinds, "take", taking, primary=True)
    buttons += _button(kinds, "open", "Unlock and end", primary=not buttons)
    buttons += _button(kinds, "end", "End turn", primary=not buttons)
    return Prompt(ask, tokens=camper.tokens + key, buttons=buttons)


def _must_land(offers: Sequence[Offer], camper: CamperView) -> bool:
    """† R79. A camper whose way ashore is blocked is offered the crossing all the same."""
    moves = [offer.detail for offer in offers if offer.kind == "move"] if camper.afloat else []
    return bool(moves) and not any(move["lake"] and len(move["dots"]) == 1 for move in moves)


def _prowl(
    kinds: ByKind,
    draft: DraftView,
    campers: Sequence[CamperView],
    chapter: int,
    legends: Mapping[str, Legend],
    single: bool,
) -> Prompt:
    if "start" in kinds:
        return Prompt("Pick the circle where you start. Nobody sees your draft.")
    if not draft.complete:
        return Prompt("Pick a glowing circle. Nobody sees your draft.")
    steps = ", then ".join(map(str, draft.circles[1:]))
    victims = " and ".join(camper.name for camper in campers if camper.colour in draft.victims)
    prompt = Prompt(f"To {steps}" if steps else "You are blocked, and stay put")
    prompt.ask += f", across {victims}." if victims else "."
    if draft.token:
        prompt.ask += f" {legends[draft.token].name} is played."
    if draft.trap:
        prompt.ask += " The trap is removed."
    if draft.victims and CHAPTERS[chapter].maniac_dies_crossing:
        prompt.warning = "You will be struck down."
    elif draft.decisive:
        story_goes_on = not single and any(camper.status == SHELTERED for camper in campers)
        prompt.warning = "That ends the chapter." if story_goes_on else "That wins the game."
    elif draft.shown:
        prompt.warning = f"They will be shown {' and '.join(map(str, draft.shown))}."
    further = {"step": "Rage gives you another step.", "disarm": "Pick the trap to remove it."}
    prompt.more = " ".join(text for kind, text in further.items() if kind in kinds)
    return prompt


def _fatal_pushes(offers: Sequence[Offer], campers: Sequence[CamperView]) -> str:
    doomed = {colour for offer in offers if offer.kind == "push" for colour in offer.detail["victims"]}
    names = " or ".join(camper.name for camper in campers if camper.colour in doomed)
    return f"A push across {names} kills them." if names else ""


def _question(kinds: ByKind, asking: Asking, camper: CamperView | None) -> Prompt:
    prompt = Prompt(ASKS.get(asking.kind, asking.text), at_random=AT_RANDOM.get(asking.kind, ""))
    match asking.kind:
        case "dash":
            cause = "The alarm!" if asking.subject == "alarm" else "A trap snaps!"
            prompt.ask = f"{cause} Take one step: pick a glowing dot."
        case "stand":
            which = "to back away to" if asking.subject == "aside" else "where you begin the chapter"
            prompt.ask = f"Pick the dot {which}."
        case "key":
            prompt.ask = f"Pick the dot where the {asking.subject} key is left."
        case "cabin":
            prompt.ask = f"Pick the door of a cabin to {'unlock' if camper else 'break into'}."
        case "spare":
            prompt.tokens = [Held(asking.subject, asking.why_not)]
            if asking.why_not:
                prompt.ask = f"You already have one of those. {asking.why_not} Pick a dot to drop it on."
        case "vanish":
            hide = _button(kinds, "invisible", "Play Invisible", primary=True)
            prompt.buttons = _button(kinds, "show", "Be seen") + hide
    return prompt
