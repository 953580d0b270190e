"""The lesson's card that fits the moment, whatever the learner has done so far."""

from collections.abc import Sequence

from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.state import HIDDEN_ARTIFACTS, Phase
from app.engine.weeping_oaks.view import View
from app.presenters.lesson import Lesson
from app.presenters.offer import Offer
from app.presenters.weeping_oaks.people import own_hand, player_at, suspects

STEPS = 6
_NOTEBOOK = "#tab-game, #wo-notebook"


def lesson(view: View, actions: Sequence[Offer], mine: Sequence[str], box: Components) -> Lesson | None:
    hand = own_hand(view, mine)
    if not view.lesson or hand is None or view.phase is Phase.OVER:
        return None
    me, kinds = player_at(view, hand.seat), {action.kind for action in actions}
    to_find = len(suspects(hand, box)) - HIDDEN_ARTIFACTS
    if me.spoiler:
        text = (
            "You are insane for good, and only place Night cards. If nobody stays sane, your guess "
            "still counts."
        )
        return Lesson("A wrong guess.", text, 6, STEPS)
    if view.phase is Phase.FINAL:
        return Lesson(
            "The final guess.", "Everyone names three in secret, and the most right wins.", 6, STEPS
        )
    if not me.sanity:
        text = (
            "At 0 sanity you skip the Day. Any recovery brings you back: buy one before dawn, or play "
            "your own."
        )
        return Lesson("You are insane.", text, 4, STEPS, f"#wo-seat-{me.seat}")
    if not to_find:
        text = "Only three are left. Press Guess at the start of your Day turn, in place of drawing, to win."
        return Lesson("Name them.", text, 6, STEPS, "[data-guess]")
    if view.round > 1:
        text = (
            f"Your notebook ticks off all that you see: {to_find} more to go. Guess sooner and be wrong,"
            " and you are insane for good."
        )
        return Lesson("Close in.", text, 5, STEPS, _NOTEBOOK)
    if view.phase is Phase.TRADING:
        text = (
            "You may offer an artifact for a rival’s recovery card. It stays ruled out, but they see it"
            " too. Or press Ready."
        )
        return Lesson("Buy sanity.", text, 4, STEPS, ".wo-shelf")
    if view.phase is Phase.NIGHT:
        text = (
            "Everyone gives a Night card to someone who has none. Nightmares cost sanity, more if you "
            "fear them. At 0 you miss your Days."
        )
        return Lesson("Night.", text, 3, STEPS, ".wo-holding.reading")
    if "play" in kinds:
        text = (
            "Each Day you draw one card and play one of your two. Tap a card, read what it will do, and"
            " confirm."
        )
        return Lesson("Look for artifacts.", text, 2, STEPS, ".wo-held")
    if me.played:
        return Lesson(
            "One fewer suspect.", "What you found cannot be hidden. Your rivals take their turns.", 2, STEPS
        )
    text = (
        "Name the 3 hidden artifacts of the 12. Any that you see is not one of them, and you start "
        "with six seen. Draw a card."
    )
    return Lesson("The aim.", text, 1, STEPS, ".wo-hidden")
