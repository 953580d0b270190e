"""The sheet of all twelve artifacts: one to ask about, or three to guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.narration import capitalised
from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.state import HIDDEN_ARTIFACTS, Finding
from app.engine.weeping_oaks.view import View
from app.presenters.weeping_oaks.people import own_hand, suspects

_FLAGS = {Finding.SEEN: "Ruled out", Finding.UNHELD: "Not held", Finding.HIDDEN: "Hidden"}


@dataclass(frozen=True, slots=True)
class ArtifactSheet:
    """A guess names `size` artifacts, and starts from `solved`. `warnings` has each that must be wrong."""

    size: int
    solved: list[str]
    flags: dict[str, str]
    warnings: dict[str, str]


def artifact_sheet(view: View, mine: Sequence[str], box: Components) -> ArtifactSheet:
    hand = own_hand(view, mine)
    if hand is None:
        return ArtifactSheet(HIDDEN_ARTIFACTS, [], {}, {})
    left = suspects(hand, box)
    flags = {note.artifact: _FLAGS[note.finding] for note in hand.notebook}
    warnings = {
        each.id: f"{capitalised(each.mention)} is in your own hand, so it is not hidden."
        if each.id in hand.artifacts
        else f"You have seen {each.mention}, so it is not hidden."
        for each in box.artifacts.values()
        if each.id not in left
    }
    solved = left if len(left) == HIDDEN_ARTIFACTS else []
    return ArtifactSheet(HIDDEN_ARTIFACTS, solved, flags | dict.fromkeys(hand.artifacts, "Yours"), warnings)
