"""How long the page leaves a step on screen before it gives the only answer that there is."""

from collections.abc import Sequence

from app.engine.final_girl.game import Components
from app.engine.final_girl.view import View
from app.presenters.offer import Offer

GLANCE_MS = 2000
READING_MS = 50  # for each character


def pause(view: View, actions: Sequence[Offer], components: Components) -> int | None:
    """In milliseconds. None if she has a choice, Undo included, and in the lesson, which is read slowly."""
    if len(actions) != 1 or view.settings.lesson:
        return None
    # What came before the Terror card was read while it waited to be drawn.
    start = next((at for at, beat in enumerate(view.story) if beat.kind == "terror"), 0)
    unread = view.story[start:]
    cards = {beat.card for beat in unread if beat.card}
    if len(cards) > 1:
        return None  # a phone shows one at a time, and she must swipe to the next
    texts = [beat.text for beat in unread] + [line for card in cards for line in components.card_text(card)]
    return GLANCE_MS + READING_MS * sum(map(len, texts))
