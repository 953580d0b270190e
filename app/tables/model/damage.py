"""Reading stored rows that may be damaged, and naming their table in the log once."""

import json
import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError

from app.engine.game import UnknownFormat
from app.engine.registry import GAMES
from app.store.rows import MoveRow, TableRow
from app.tables.model import serialization
from app.tables.model.table import Played, Table
from app.tables.refusal import Conflict

log = logging.getLogger("friday")

_named: set[tuple[str, str]] = set()


class Damaged(Conflict):
    """A table that cannot be opened. How far a game has got may be a secret, so no move is named."""

    def __init__(self, table_id: str, part: str) -> None:
        super().__init__("damaged", f"This table is damaged: the server cannot read {part}.")
        self.table_id, self.part = table_id, part


class DamagedPart(Conflict):
    """Something that a table can do without, such as a step of a replay."""

    def __init__(self, part: str) -> None:
        super().__init__("damaged", f"The server cannot read {part}, which is damaged.")


def damaged(table_id: str, part: str) -> Damaged:
    if (table_id, "") not in _named:
        _named.add((table_id, ""))
        log.error("Table %s is damaged, and cannot be opened: %s cannot be read.", table_id, part)
    return Damaged(table_id, part)


def damaged_part(table_id: str, part: str) -> DamagedPart:
    if (table_id, part) not in _named:
        _named.add((table_id, part))
        log.warning("Table %s is damaged, and carries on: %s cannot be read.", table_id, part)
    return DamagedPart(part)


def part_of(played: Played) -> str:
    return f"part of game {played.number}"


def note_sound(table_id: str) -> None:
    """Damage that comes after this is news again."""
    _named.discard((table_id, ""))


@contextmanager
def reading(table_id: str, part: str, *, vital: bool = True) -> Iterator[None]:
    """For code that parses rows, and makes no query. The error is dropped, since it may quote a secret."""
    try:
        yield
    except (UnknownFormat, MemoryError):
        raise
    except Exception:
        raise (damaged if vital else damaged_part)(table_id, part) from None


def read_table(row: TableRow) -> Table:
    with reading(row.id, "its list of people and seats"):
        try:
            table = Table.model_validate_json(row.document)
        except ValidationError:
            if json.loads(row.document)["format"] > 1:
                raise _newer() from None
            raise
        if not all(choice.game in GAMES for choice in (table, *table.played)):
            raise _newer()
        people = {table.host, *(holder.player for holder in table.seats.values())} - {None}
        if (
            (table.id, table.number) != (row.id, row.game)
            or table.number - len(table.played) not in (0, 1)
            or table.seats.keys() != {seat.id for seat in table.layout}
            or not people <= {player.id for player in table.players}
        ):
            raise ValueError("The document contradicts itself.")
        return table


def _newer() -> UnknownFormat:
    return UnknownFormat("This table was saved by a newer version of Friday Night.")


def standing(played: Played, rows: Iterable[MoveRow]) -> list[MoveRow]:
    """The rows that count: all but those which were set aside when the game went back."""
    set_aside = set(played.set_aside)
    return [row for row in rows if row.seq not in set_aside]


def are_seats(witnesses: str | None, seats: Collection[str]) -> bool:
    return all(seat in seats for seat in serialization.read_seats(witnesses) or ())


def is_readable(row: MoveRow, seats: Collection[str]) -> bool:
    """Whether all of the row but its state can be read."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        serialization.read_events(row.events)
        json.loads(row.args)
        return are_seats(row.witnesses, seats)
    return False


def check_whole(table: Table, rows: list[MoveRow], first: int) -> None:
    """Raise ValueError unless these are all the current game's standing rows from `first` on."""
    set_aside = sum(seq >= first for seq in table.played[-1].set_aside)
    if len(rows) + set_aside != rows[-1].seq + 1 - first:
        raise ValueError("A row is missing.")
    if not all(are_seats(witnesses, table.seats) for witnesses in {row.witnesses for row in rows}):
        raise ValueError("A witness is no seat.")
