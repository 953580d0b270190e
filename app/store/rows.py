"""What the store reads and writes. Text columns of JSON are opaque here."""

from typing import NamedTuple


class TableRow(NamedTuple):
    id: str
    revision: int
    game: int
    document: str
    at: float


class MoveRow(NamedTuple):
    """An accepted action, or with no `seat` the set-up or an announcement. Some reads leave `state` empty."""

    table_id: str
    game: int
    seq: int
    seat: str | None
    action: str | None
    args: str
    events: str
    witnesses: str | None
    turn: str
    at: float
    state: str = ""


class MessageRow(NamedTuple):
    table_id: str
    seq: int
    game: int
    channel: str
    player: int
    name: str
    text: str
    marks: str
    at: float
    readers: str | None = None  # player ids, with spaces


class Head(NamedTuple):
    """How far a table has got. -1 stands for no move, or no message, yet."""

    revision: int
    move: int
    message: int


class PresenceRow(NamedTuple):
    table_id: str
    player: int
    server: str | None
    at: float
