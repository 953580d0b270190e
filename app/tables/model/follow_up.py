"""What a commit leaves for later. It is stored in that commit, so that a crash loses none of it."""

from typing import Any

from app.store.rows import NO_FOLLOW_UP, FollowUp
from app.tables.model.due_times import next_due, runs_unattended
from app.tables.model.match import Match
from app.tables.model.table import Table


def follow_up(table: Table, match: Match | None, state: Any, now: float) -> FollowUp:
    """`table` and `state` are as the commit leaves them, and `match` is as it was before."""
    if not (table.started and runs_unattended(table)) or table.rules.result(state):
        return NO_FOLLOW_UP
    turn = table.rules.turn(state)
    began = match.turn_began if match and match.turn.key == turn.key else now
    return FollowUp(next_due(table, turn.seats, began, now))
