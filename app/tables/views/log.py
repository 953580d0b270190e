"""The log as a page tells it: each event with whom it names, and who played them at the time."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from app.engine.game import AnyGame, Event
from app.tables.model.table import Table


class Character(NamedTuple):
    seat: str
    player: str  # a name; empty for a bot


class LogLine(NamedTuple):
    n: int
    event: Event
    cast: Mapping[str, Character]  # by what the event's text calls them
    fold: str = ""
    note: str = ""


def lines_of(table: Table, view: Any, events: Iterable[tuple[int, int, Event]]) -> list[LogLine]:
    """Each event comes after its number and the `seq` of its move, which is secret and goes no further."""
    game: AnyGame = table.rules
    called = game.characters(view) or {seat.name: seat.id for seat in table.layout}
    lines = []
    for n, seq, event in events:
        # The table's own announcements name people already, and what they typed names no character.
        text = "" if event.kind == "table" else event.text
        cast = {
            name: Character(seat, _player(table, seat, seq))
            for name, seat in called.items()
            if name[1:] in text
        }
        lines.append(LogLine(n, event, cast, game.folds_into(event), game.note_on(event)))
    return lines


def _player(table: Table, seat: str, seq: int) -> str:
    played = table.played[-1]
    if seat not in played.holders:
        return table.holder_name(seat) if table.seats[seat].player else ""
    tenure = played.tenure(seat, seq)
    if tenure.player is None:
        return ""
    player = table.find_player(tenure.player)
    return player.name if player else tenure.name
