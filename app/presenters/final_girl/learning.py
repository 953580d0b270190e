"""The lesson. Each rule is told at the decision where it applies, and turn 1's four pauses hold the rest."""

from collections.abc import Sequence

from app.engine.final_girl.view import View
from app.presenters.lesson import Lesson
from app.presenters.offer import Offer

STEPS = 6
_FIRST_TURN = {"buying": 3, "dreading": 4, "defending": 4, "resting": 5}

# By topic: a title, the rule, and what it points at.
_CARDS = {
    "aim": (
        "Kill Krampus before he kills you.",
        "He has {his} health left. Play Focus: each 5 or 6 is a star, and less Horror means more dice.",
        "#fg-held-focus",
    ),
    "rolling": (
        "Stars pick the card’s row.",
        "A 3 or 4 becomes a star if you discard two cards. Early on, it is usually better to keep the roll.",
        "#fg-roll",
    ),
    "either": (
        "No stars.",
        "Even a failed card can get you something, at a price. Choose which.",
        ".fg-buttons",
    ),
    "lead": (
        "Lead elves to an exit.",
        "Play a card that moves you, and bring them to a green EXIT. Each one saved earns a reward.",
        "#fg-held-walk, #fg-held-sprint",
    ),
    "moving": (
        "Tap a glowing space.",
        "Two victims may follow, but not into his space. Each elf who is already there costs 1 Time.",
        "#fg-errands > div",
    ),
    "save": (
        "Save them here.",
        "It is free, and each takes a different reward. Four unlock your ultimate.",
        ".fg-save",
    ),
    "open": (
        "A Present.",
        "Opening it is free, and up to you. Half are small tricks, a quarter traps and a quarter gifts.",
        "[data-key=open]",
    ),
    "time": (
        "Time buys cards.",
        "Most plays cost Time, and a discard gives 1. End the phase with some left.",
        "#fg-tracks .time",
    ),
    "buying": (
        "Buy your next turn.",
        "Furious Strike hits him in your space, Guard blocks, and Search finds weapons. Tap to read.",
        "#fg-stock-furious-strike",
    ),
    "dreading": (
        "His turn.",
        "He attacks, moves, leaves a Present and draws Terror. Each kill raises Bloodlust, and his strength.",
        "#fg-tracks .bloodlust",
    ),
    "defending": ("He hits you.", "Guard and Retaliate roll to block it, one at a time.", "#fg-hand"),
    "resting": (
        "A last chance.",
        "At 0 health, a hidden token may revive either of you, once. Beware: elves open every Present.",
        "#fg-tracks .fg-side",
    ),
    "hunt": (
        "Go and get him.",
        "You attack from his own space. The red dashes show where he goes next. He has {his} health left.",
        "#fg-held-walk, #fg-held-sprint",
    ),
    "attack": (
        "He is in reach.",
        "Play an attack: he has {his} health left. A failed one hurts you.",
        "#fg-hand .attack",
    ),
    "keeping": (
        "An item.",
        "A weapon adds to each hit while you hold it. Others are free to use.",
        "#fg-hand",
    ),
    "gripping": ("Two hands.", "An item that needs hands works only while it is held.", "#fg-errands"),
    "strike": ("One weapon a hit.", "Bare hands spare a weapon that wears out.", ".fg-buttons"),
}


def lesson(view: View, actions: Sequence[Offer]) -> Lesson | None:
    if not (view.settings.lesson and view.question and actions):
        return None
    topic = _topic(view, view.question.kind, {action.key for action in actions})
    title, text, points_at = _CARDS[topic]
    his_turn = view.phase not in ("action", "planning")
    step = STEPS if view.turn > 1 else 1 if topic == "aim" else _FIRST_TURN.get(topic, 4 if his_turn else 2)
    return Lesson(title, text.format(his=view.killer.health), step, STEPS, points_at)


def _topic(view: View, asked: str, keys: set[str]) -> str:
    def offers(*starts: str) -> bool:
        return any(key.startswith(starts) for key in keys)

    if asked not in ("acting", "moving"):
        return asked
    if view.turn == 1 and not view.roll:
        return "aim"
    if offers("save:"):
        return "save"
    if offers("step:"):
        return "moving"
    if offers("play:weak-attack", "play:furious-strike", "play:critical-blow"):
        return "attack"
    if offers("open"):
        return "open"
    if not offers("play:walk", "play:sprint"):
        return "time"
    if not view.saved and any(victim.at == view.girl.at for victim in view.victims):
        return "lead"
    return "hunt" if view.turn > 1 and view.girl.at != view.killer.at else "time"
