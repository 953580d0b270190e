"""The log as a page tells it: each event with whom it names, and who played them at the time."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from app.engine.game import AnyGame, Event
from app.engine.narration import full_name
from app.tables.model.table import Table

_TYPED = ": “"  # starts what a player wrote


class Character(NamedTuple):
    seat: str
    player: str  # a name; empty for a bot
    full_name: str = ""  # in place of both, in a game that joins them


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
        text = "" if event.kind == "table" else event.text.partition(_TYPED)[0]
        cast = {name: _character(table, name, seat, seq) for name, seat in called.items() if name[1:] in text}
        lines.append(LogLine(n, event, cast, game.folds_into(event), game.note_on(event)))
    return lines


def _character(table: Table, name: str, seat: str, seq: int) -> Character:
    player, is_person = _holder(table, seat, seq)
    return Character(
        seat, player if is_person else "", full_name(player, name) if table.rules.joins_names else ""
    )


def _holder(table: Table, seat: str, seq: int) -> tuple[str, bool]:
    """Their name, and whether they are a person."""
    played = table.played[-1]
    if seat not in played.holders:
        return table.holder_name(seat), bool(table.seats[seat].player)
    tenure = played.tenure(seat, seq)
    player = None if tenure.player is None else table.find_player(tenure.player)
    return player.name if player else tenure.name, tenure.player is not None
