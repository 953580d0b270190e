"""The lines over the table: what the Night did to the viewer, and the latest deed."""

from collections.abc import Sequence

from app.engine.game import Event
from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.state import Phase
from app.engine.weeping_oaks.view import View
from app.presenters.weeping_oaks.people import Names, own_hand, player_at, with_names

_DEEDS = {"deal", "day", "night", "play", "place", "guess", "dread", "committed", "revived", "final", "seal"}
_TRADES = {"trade", "recover", "decline"}


def narration(
    view: View, log: Sequence[Event], mine: Sequence[str], names: Names, box: Components
) -> list[str]:
    """At most two lines. A small window shows only the first."""
    if view.phase is Phase.OVER:
        return []
    deed = next((event for event in reversed(log) if event.kind in _DEEDS | _TRADES), None)
    fate, latest = _fate(view, log, mine), deed.text if deed else ""
    if view.phase is not Phase.TRADING:
        lines = [fate, latest]
    elif deed and deed.kind in _TRADES:
        lines = [latest, fate]
    else:
        lines = [
            fate or (latest if deed and deed.kind == "dread" else "Sanity can be bought, for an artifact.")
        ]
    return [with_names(line, names, box) for line in lines if line]


def _fate(view: View, log: Sequence[Event], mine: Sequence[str]) -> str:
    """All that the last Night did to the viewer, until they play their next card."""
    hand = own_hand(view, mine)
    me = player_at(view, hand.seat) if hand else None
    if not me or not me.night_card or me.night_card.change is None or (view.phase is Phase.DAY and me.played):
        return ""
    told = [event.text for event in log if event.kind == "reveal" and event.data["seat"] == me.seat]
    toll = f" The house takes {-me.night_card.dread} sanity." if me.night_card.dread else ""
    return f"{told[-1]}{toll}" if told else ""
