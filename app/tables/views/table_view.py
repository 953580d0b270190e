"""What one viewer may know of a table. The web layer shows this and nothing else."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.engine.game import Event, Result
from app.tables.commands.hosting import time_left
from app.tables.model.chat import Audience, Message
from app.tables.model.feed import TAIL
from app.tables.model.match import Offer, deadline
from app.tables.model.plans import plans_of
from app.tables.model.sitting_out import sitting_out
from app.tables.model.viewer import Viewer
from app.tables.runtime.room import Room
from app.tables.views.log import LogLine, lines_of
from app.tables.views.waiting_claims import WaitingClaim, waiting_claims

# A change of seats can shrink what a viewer has witnessed, so it outweighs any count of moves and messages.
_TABLE_CHANGE = 1_000_000


class Links(NamedTuple):
    """The codes that this viewer may hand on."""

    invite: str | None = None
    watch: str | None = None
    director: str | None = None
    replays: tuple[tuple[int, str, str], ...] = ()  # number, game, code


class TableView:
    """Good until the room next changes: use it without awaiting."""

    __slots__ = (
        "_room",
        "actions",
        "deadline",
        "mine",
        "names",
        "paused_with",
        "plans",
        "result",
        "roster",
        "sitting_out",
        "status",
        "view",
        "viewer",
        "waiting",
        "whereabouts",
    )

    def __init__(self, room: Room, viewer: Viewer) -> None:
        table, match = room.table, room.match
        self._room = room
        self.viewer = viewer
        self.mine = viewer.mine
        self.roster = room.roster
        self.names = room.names
        self.whereabouts = room.whereabouts
        self.status = "lobby"
        self.view: Any = None
        self.actions: list[Offer] = []
        self.waiting: tuple[str, ...] = ()
        self.result: Result | None = None
        self.plans = plans_of(table, match, viewer.mine)
        self.sitting_out = sitting_out(table, match, viewer)
        self.deadline = deadline(table, match)
        self.paused_with: float | None = None
        if self.deadline is not None and table.paused_at is not None:
            self.paused_with = time_left(table, self.deadline)
            self.deadline = None
        if match:
            directed = table.director if viewer.role == "director" else None
            self.view = match.directors_view(directed.delay) if directed else match.view(viewer.audience)
            self.status = "finished" if match.result else "playing"
            self.result, self.waiting = match.result, match.turn.seats
            for seat in viewer.mine:
                self.actions += match.offers(table, seat)

    @property
    def your_turn(self) -> bool:
        return any(o.seat in self.waiting and o.seat not in self.plans.moving for o in self.actions)

    @property
    def version(self) -> int:
        match = self._room.match
        witnessed = match.witnessed(self.mine) if match else 0
        table = self._room.table
        if table.plan_changes and self.mine:
            witnessed += table.plan_changes.get(table.seat(self.mine[0]).side, 0)
        hosted = table.shown_to_host if self.viewer.player == table.host else 0
        return table.shown * _TABLE_CHANGE + witnessed + self.chat_count + hosted

    @property
    def claims(self) -> tuple[WaitingClaim, ...]:
        """Only the host is shown them."""
        table = self._room.table
        return waiting_claims(self._room) if table.claims and self.viewer.player == table.host else ()

    @property
    def log_count(self) -> int:
        return self._room.match.log.count(self.viewer.knows) if self._room.match else 0

    def latest_events(self, most: int = TAIL) -> list[Event]:
        return self._room.match.log.latest(self.viewer.knows, most) if self._room.match else []

    def lines_of(self, events: Sequence[Event], count: int) -> list[LogLine]:
        """The viewer's latest events, which are the last of `count`, as a page tells them."""
        match = self._room.match
        if not (match and events):
            return []
        seqs, numbers = (
            match.log_seqs.latest(self.viewer.knows, len(events)),
            range(count - len(events), count),
        )
        return lines_of(self._room.table, self.view, zip(numbers, seqs, events, strict=True))

    @property
    def chat_count(self) -> int:
        return self._room.chat.count(self._reads)

    def latest_messages(self, most: int = TAIL) -> list[Message]:
        return self._room.chat.latest(self._reads, most)

    @property
    def links(self) -> Links:
        table, role = self._room.table, self.viewer.role
        over = table.played if self.result else table.played[: table.number - 1]
        replays = tuple([(played.number, played.game, played.replay) for played in over])
        if role == "director":
            return Links()
        if role != "player":
            return Links(watch=table.watch, replays=replays)
        # A big screen is no place for it, and there `mine` is empty.
        directing = table.rules.director in self.mine and not self.result
        return Links(
            table.invite, table.watch, table.director.code if table.director and directing else None, replays
        )

    def _reads(self, audience: Audience) -> bool:
        return audience.includes(self.viewer, self.roster.number)
