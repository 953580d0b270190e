"""A game under way at a table: its state, and what its rows add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.engine.game import Action, AnyGame, Args, Event, Outcome, Seats
from app.store.rows import MoveRow
from app.tables.model import serialization
from app.tables.model.feed import Feed
from app.tables.model.numbering import LogIndex
from app.tables.model.table import Table

TIMEOUT = "timeout"


@dataclass(slots=True)
class Offer:
    """An action as a player is offered it. The `id` is good for this decision only."""

    id: str
    seat: str
    kind: str
    key: str
    label: str
    detail: Mapping[str, Any]
    args: Mapping[str, str]
    shared: bool


class Match:
    """Nothing outside `app.tables` reads `state`."""

    def __init__(self, table: Table, rows: Sequence[MoveRow], state: Any) -> None:
        self.game: AnyGame = table.rules
        self.table_id = table.id
        self.number = table.number
        self.seq = -1
        self.log: Feed[Seats | None, Event] = Feed()
        self.log_seqs: Feed[Seats | None, int] = Feed()  # the move that each event of `log` came with
        self.log_index = LogIndex()
        self.acted: Counter[str] = Counter(table.played[-1].skipped_ids if table.started else ())
        self.turn_began = self.public_at = 0.0
        self.moved_at = 0.0  # when a seat last acted for all to see
        self.timed_out = False
        self._turn_key: str | None = None
        self._witnessed: Counter[Seats | None] = Counter()
        self.advance(rows, state)

    def advance(self, rows: Sequence[MoveRow], state: Any) -> None:
        """Take in committed rows, and the state after the last."""
        for row in rows:
            self.seq = row.seq
            self._witnessed[serialization.read_seats(row.witnesses)] += 1
            if row.seat:
                self.acted[row.seat] += 1
            if row.witnesses is None:
                self.public_at = row.at
                self.moved_at = row.at if row.seat else self.moved_at
            if row.turn != self._turn_key:
                self._turn_key, self.turn_began, self.timed_out = row.turn, row.at, False
            # From the row, even when we wrote it, so that a restart shows the same bytes.
            for event in serialization.read_events(row.events):
                self.log.add(event.audience, event)
                self.log_seqs.add(event.audience, row.seq)
                self.log_index.add(row, event)
                self.timed_out |= event.kind == TIMEOUT
        self.state = state
        self.turn = self.game.turn(state)
        self.result = self.game.result(state)
        self._views: dict[Seats | int, Any] = {}
        self._actions: dict[str, Sequence[Action]] = {}
        self.bot_plans: dict[str, dict[str, Any]] = {}  # by side: `plans` works them out once a move

    def try_out(self, table: Table) -> None:
        """Raise what its pages would: a state can parse, and yet name a place that does not exist."""
        for seat in table.seats:
            self.view(self.game.audience(frozenset({seat})))
            self.engine_actions(seat)

    def witnessed(self, seats: Sequence[str]) -> int:
        """How many rows the holder of `seats` can tell have happened."""
        return sum([n for by, n in self._witnessed.items() if by is None or not by.isdisjoint(seats)])

    def view(self, audience: Seats) -> Any:
        if audience not in self._views:
            self._views[audience] = self.game.view(self.state, audience)
        return self._views[audience]

    def directors_view(self, delay: int) -> Any:
        if delay not in self._views:
            self._views[delay] = self.game.directors_view(self.state, delay)
        return self._views[delay]

    def actions(self, table: Table, seat: str) -> Sequence[Action]:
        """What the seat's holder may do. A team's choice goes to its first human, or else its first bot."""
        actions = self.engine_actions(seat)
        if any(action.shared for action in actions) and seat != self._spokesman(table, seat):
            return [action for action in actions if not action.shared]
        return actions

    def offers(self, table: Table, seat: str) -> list[Offer]:
        if not self.engine_actions(seat):
            return []
        prefix = self.id_prefix(seat)
        return [
            Offer(prefix + a.key, a.seat, a.kind, a.key, a.label, a.detail, a.args, a.shared)
            for a in self.actions(table, seat)
        ]

    def play(self, table: Table, seat: str, key: str, args: Args) -> Outcome[Any]:
        """What the action would lead to. People and bots alike come through here."""
        return self.game.play(self.state, seat, key, args, self.actions(table, seat))

    def id_prefix(self, seat: str) -> str:
        return f"{self.number}-{seat}-{self.acted[seat]}-"

    def next_row(
        self, outcome: Outcome[Any], at: float, action: Action | None = None, args: Args | None = None
    ) -> MoveRow:
        row = row_for(self.game, outcome, self.table_id, self.number, self.seq + 1, at)
        if action is None:
            return row
        action_id = self.id_prefix(action.seat) + action.key
        return row._replace(seat=action.seat, action=action_id, args=serialization.write_args(args or {}))

    def engine_actions(self, seat: str) -> Sequence[Action]:
        if seat not in self._actions:
            self._actions[seat] = self.game.actions(self.state, seat)
        return self._actions[seat]

    def _spokesman(self, table: Table, seat: str) -> str:
        side = table.seat(seat).side
        team = [
            s.id for s in table.layout if s.side == side and any(a.shared for a in self.engine_actions(s.id))
        ]
        return min(team, key=lambda s: (table.seats[s].player is None, table.seats[s].bot is None))


def row_for(game: AnyGame, outcome: Outcome[Any], table_id: str, number: int, seq: int, at: float) -> MoveRow:
    """The row for something that no seat did."""
    events, witnesses = (
        serialization.write_events(outcome.events),
        serialization.write_seats(outcome.witnesses),
    )
    turn = game.turn(outcome.state).key
    return MoveRow(
        table_id, number, seq, None, None, "{}", events, witnesses, turn, at, game.save(outcome.state)
    )


def key_of(row: MoveRow) -> str:
    """The key of the row's action, which is its id without `Match.id_prefix`."""
    return (row.action or "").removeprefix(f"{row.game}-{row.seat}-").partition("-")[2]


def deadline(table: Table, match: Match | None) -> float | None:
    """When the present turn runs out. While the clock is paused, when it would have."""
    if not table.clock or match is None or match.result:
        return None
    return turn_deadline(table, match.turn_began)


def turn_deadline(table: Table, turn_began: float) -> float:
    return max(turn_began, table.clock_floor) + table.clock
