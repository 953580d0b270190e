"""Questions with one answer, which a page or a slow table gives. The rules ask, as scripts expect."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from app.engine.last_friday.view import Asking, WalkView

# Everybody can count the answers to these. A quick turn of the maniac's would tell that he had no choice.
PUBLIC_QUESTIONS = frozenset({"clue", "corpse", "dash", "peek", "push", "reward", "spare"})


class Answer(Protocol):
    """An `Action`, or a page's offer of one."""

    @property
    def seat(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def detail(self) -> Mapping[str, Any]: ...


A = TypeVar("A", bound=Answer)


def only_answer(offers: Sequence[A], asking: Asking | None, waiting: Sequence[WalkView]) -> A | None:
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
