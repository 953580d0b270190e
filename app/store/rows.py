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
    looking: bool = False  # they have a page of the table in view


class AlertRow(NamedTuple):
    """What a receiver has yet to hear, from `at` on: of a turn, a result and a claim, each if it is set.

    While some of it is being sent, or its receiver asks for patience, the row is held.
    """

    table_id: str
    receiver: str
    id: str
    kind: str  # of the news about a turn
    at: float
    ended: int = 0  # a game's number
    claim: str = ""  # its id
    tries: int = 0
    held_until: float = 0
    told: str = ""  # the last turn that this receiver was told of
    told_at: float = 0


class FollowUp(NamedTuple):
    """What a commit leaves for later. With no `due`, the table's stored time stands."""

    due: float | None = None
    alerts: tuple[AlertRow, ...] = ()


NO_FOLLOW_UP = FollowUp()
