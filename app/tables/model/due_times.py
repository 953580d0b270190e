"""When a table next needs the server with nobody asking."""

from collections.abc import Iterable

from app.tables.model.match import turn_deadline
from app.tables.model.table import Table

# Seconds for which due work is left to the process that has it in hand, before any other may take it up.
CLAIM = 5


def runs_unattended(table: Table) -> bool:
    """False for most tables, whose moves then pay nothing for due times."""
    return bool(table.clock) or any(plays_itself(table, seat) for seat in table.seats)


def plays_itself(table: Table, seat: str) -> bool:
    """Whether the server may have a move to make for the seat as soon as the game waits for it."""
    return table.seats[seat].bot is not None or (seat in table.plans and not table.plans[seat].stopped)


def next_due(table: Table, waiting: Iterable[str], turn_began: float, now: float) -> float | None:
    """For a game under way that waits for those seats."""
    if any(plays_itself(table, seat) for seat in waiting):
        return now + CLAIM
    return clock_due(table, turn_began, now)


def clock_due(table: Table, turn_began: float, now: float) -> float | None:
    if not table.clock or table.paused_at is not None:
        return None
    ends = turn_deadline(table, turn_began)
    return now + CLAIM if ends <= now else warning_time(table, turn_began) or ends


def warning_time(table: Table, turn_began: float) -> float | None:
    """When the last quarter of the turn begins, if there is somebody to warn of it."""
    ends = turn_deadline(table, turn_began)
    if not table.clock or table.paused_at is not None or table.warned_of == ends or not table.has_receivers:
        return None
    return ends - table.clock / 4
