"""When a table next needs the server with nobody asking."""

from typing import Any

from app.engine.game import Turn
from app.tables.model.match import Match, turn_deadline
from app.tables.model.table import Table

# Seconds for which due work is left to the process that has it in hand, before any other may take it up.
CLAIM = 5


def runs_unattended(table: Table) -> bool:
    """False for most tables, whose moves then pay nothing for due times."""
    return bool(table.clock) or table.pace == "slow" or any(plays_itself(table, seat) for seat in table.seats)


def has_people(table: Table) -> bool:
    """Whether any seat is a person's, even if a bot stands in for them.

    A table with none has no due time. Whichever server somebody looks at it through plays its bots.
    """
    return any(table.find_player(holder.owner) for holder in table.seats.values())


def plays_itself(table: Table, seat: str) -> bool:
    """Whether the server may have a move to make for the seat as soon as the game waits for it."""
    return table.seats[seat].bot is not None or (seat in table.plans and not table.plans[seat].stopped)


def is_answered_for(table: Table, match: Match | None, state: Any, seat: str) -> bool:
    """Whether the server gives the seat's only answer. At a live table that is left to its page."""
    if table.pace != "slow":
        return False
    actions = (
        match.engine_actions(seat) if match and match.state is state else table.rules.actions(state, seat)
    )
    return len(actions) == 1 and table.rules.is_only_answer(state, actions[0])


def next_due(table: Table, match: Match | None, state: Any, turn: Turn, now: float) -> float | None:
    """For a game under way that goes from `match` to `state`, whose `turn` that is."""
    if not has_people(table):
        return None
    if any(plays_itself(table, seat) or is_answered_for(table, match, state, seat) for seat in turn.seats):
        return now + CLAIM
    return clock_due(table, match.turn_began if match and match.turn.key == turn.key else now, now)


def clock_due(table: Table, turn_began: float, now: float) -> float | None:
    if not table.clock or table.paused_at is not None or not has_people(table):
        return None
    ends = turn_deadline(table, turn_began)
    return now + CLAIM if ends <= now else warning_time(table, turn_began) or ends


def warning_time(table: Table, turn_began: float) -> float | None:
    """When the last quarter of the turn begins, if there is somebody to warn of it."""
    ends = turn_deadline(table, turn_began)
    if not table.clock or table.paused_at is not None or table.warned_of == ends or not table.has_receivers:
        return None
    return ends - table.clock / 4
