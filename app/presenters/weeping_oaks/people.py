"""Who is at the table, and what each is called. The rules know only roles: "the Priest"."""

import re
from collections.abc import Mapping, Sequence

from app.engine import narration
from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.state import Finding
from app.engine.weeping_oaks.view import Hand, PlayerView, View

Names = Mapping[str, str]


def full_names(names: Names, box: Components) -> dict[str, str]:
    """By role, the name that a person has in every sentence: "Ann the Medium"."""
    return {box.investigators[seat].role: full_name(seat, names, box) for seat in names}


def full_name(seat: str, names: Names, box: Components) -> str:
    return narration.full_name(names[seat], f"The {box.investigators[seat].role}")


def with_names(text: str, names: Names, box: Components) -> str:
    """A sentence of the rules', with each role's holder named."""
    people = full_names(names, box)
    return re.sub(rf"\b[Tt]he ({'|'.join(people)})\b", lambda role: people[role[1]], text)


def player_at(view: View, seat: str) -> PlayerView:
    return next(player for player in view.players if player.seat == seat)


def own_hand(view: View, mine: Sequence[str]) -> Hand | None:
    """None for an onlooker, and for a replay that shows several hands."""
    return next((hand for hand in view.hands if [hand.seat] == list(mine)), None)


def suspects(hand: Hand, box: Components) -> list[str]:
    """The artifacts that a notebook has not ruled out."""
    seen = {note.artifact for note in hand.notebook if note.finding is Finding.SEEN}
    return [artifact for artifact in box.artifacts if artifact not in seen]
