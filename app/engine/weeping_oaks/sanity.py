"""The sanity scale."""

from app.engine.narration import Narration
from app.engine.weeping_oaks.state import SOUND_MIND, State
from app.engine.weeping_oaks.story import who


def shifted(sanity: int, amount: int, spoiler: bool) -> int:
    return sanity if spoiler else max(0, min(SOUND_MIND, sanity + amount))


def shift(state: State, story: Narration, seat: str, amount: int) -> int:
    """Move a marker as far as the scale allows, and return how far that was. A spoiler's never moves."""
    player = state.players[seat]
    before = player.sanity
    player.sanity = shifted(before, amount, player.spoiler)
    if before and player.insane:
        story.tell("committed", f"{who(state, seat)} has gone insane.", mark="Committed", seat=seat)
    elif player.sanity and not before:
        story.tell("revived", f"{who(state, seat)} is sane again.", seat=seat)
    return player.sanity - before


def everyone_is_insane(state: State) -> bool:
    return all(player.insane for player in state.players.values())
