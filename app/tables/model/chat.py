"""Messages, and who may read each. That is settled when it is written, and nothing later widens it."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from app.engine.registry import GAMES
from app.store.chat_index import StoredAudience
from app.store.rows import MessageRow
from app.tables.model.damage import damaged_part
from app.tables.model.table import Table
from app.tables.model.viewer import SPECTATORS, TABLE, Viewer

_MARKS = TypeAdapter(tuple[str, ...])


@dataclass(frozen=True, slots=True)
class Message:
    channel: str
    player: int
    name: str
    text: str
    marks: tuple[str, ...]
    at: float


class Audience(NamedTuple):
    channel: str
    game: int | None  # a whisper belongs to one game: in the next, its readers may be on the other side
    players: frozenset[int] | None  # None for any player who has the channel

    def includes(self, viewer: Viewer, game: int) -> bool:
        if self.channel not in viewer.reads or self.game not in (None, game):
            return False
        return viewer.role != "player" or self.players is None or viewer.player in self.players


def readers_now(table: Table, channel: str) -> str | None:
    """The players who may read a message written now, as its row stores them. None is everybody."""
    if channel == TABLE:
        return None
    if channel == SPECTATORS:
        holders = list(table.seats.values()) if table.started and len(table.seats) == 1 else []
    else:
        holders = [table.seats[seat.id] for seat in table.layout if seat.side == channel]
    players = {holder.kept_for if holder.bot else holder.player for holder in holders}
    return " ".join(sorted(str(player) for player in players if player is not None))


def audience_of(row: MessageRow | StoredAudience, table: Table) -> Audience:
    if row.channel == TABLE:
        return Audience(TABLE, None, None)
    if row.readers is not None:
        game = None if row.channel == SPECTATORS else row.game
        try:
            return Audience(row.channel, game, frozenset(map(int, row.readers.split())))
        except ValueError:
            damaged_part(table.id, "a chat message")
            return Audience(row.channel, game, frozenset())
    # Version 1.0 stored no readers, so its rows go by the game that they were written in.
    if row.channel != SPECTATORS:
        return Audience(row.channel, row.game, None)
    solo = any(p.number == row.game and len(GAMES[p.game].seats(p.options)) == 1 for p in table.played)
    return Audience(SPECTATORS, None, None if solo else frozenset())


def message_of(row: MessageRow) -> Message:
    """Talk is no reason to close a table, so a damaged message keeps its place and says so."""
    try:
        text, marks = row.text, _MARKS.validate_json(row.marks)
    except ValueError:
        damaged_part(row.table_id, "a chat message")
        text, marks = f"{row.text} (This message is damaged.)", ()
    return Message(row.channel, row.player, row.name, text, marks, row.at)
