"""The page gives an answer that is the only one. The rules still ask, since scripts expect them to."""

from collections import Counter
from collections.abc import Sequence

from app.engine.last_friday.view import Asking, WalkView
from app.presenters.offer import Offer

# Everybody can count the answers to these. A quick turn of the maniac's would tell that he had no choice.
PUBLIC_QUESTIONS = frozenset({"clue", "corpse", "dash", "peek", "push", "reward", "spare"})


def only_answer(offers: Sequence[Offer], asking: Asking | None, waiting: Sequence[WalkView]) -> Offer | None:
    """`waiting` is the turns that are open in free order."""
    if asking is None:
        return None
    counts = Counter(offer.seat for offer in offers)
    # A friend's move may yet free a camper who is blocked.
    blocked = {walk.colour for walk in waiting if not walk.moved}
    for offer in offers:
        idle = asking.kind == "walk" and offer.kind == "end" and offer.seat not in blocked
        fatal = offer.detail.get("victims")  # nobody is killed by a player who has not seen why
        if counts[offer.seat] == 1 and (idle or asking.kind in PUBLIC_QUESTIONS) and not fatal:
            return offer
    return None
