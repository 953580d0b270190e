"""His Bloodlust track, and what the replay's truth turns face up."""

from dataclasses import dataclass, replace

from app.engine.final_girl.components import Row
from app.engine.final_girl.effects import GIRL
from app.engine.final_girl.game import Components
from app.engine.final_girl.view import Hidden, KillerView
from app.engine.narration import capitalised


@dataclass(frozen=True, slots=True)
class FaceDown:
    """`space` is set for a Present, which is labelled on the map too."""

    where: str
    what: str
    space: str = ""


def bloodlust_track(killer: KillerView, components: Components) -> list[Row]:
    """The printed rows, with what the cards in play add."""
    rows = components.box.killer.bloodlust
    move, attack = killer.move - rows[killer.bloodlust].move, killer.attack - rows[killer.bloodlust].attack
    return [replace(row, move=row.move + move, attack=row.attack + attack) for row in rows]


def face_down(hidden: Hidden | None, components: Components) -> list[FaceDown]:
    if hidden is None:
        return []
    box, found = components.box, []
    for space, face in hidden.presents:
        token = box.killer.tokens[face]
        what = components.phrase(token.effects) if token.effects else f"{token.id.title()} card"
        found.append(FaceDown(f"Present at {box.location.spaces[space].called}", capitalised(what), space))
    for deck, card in hidden.next_cards:
        found.append(FaceDown(f"Next {deck.replace('-', ' ').title()}", box.cards[card].name))
    for side, health in hidden.final_health:
        found.append(
            FaceDown(f"{'Her' if side == GIRL else 'His'} final health token", str(health or "Blank"))
        )
    return found
