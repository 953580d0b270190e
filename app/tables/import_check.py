"""Checking that this version can open each table of an export, as it is written and before it is imported."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from app.engine.game import UnknownFormat
from app.engine.registry import GAMES
from app.store.archive import (
    BadArchive,
    MessageRecord,
    MoveRecord,
    Record,
    TableRecord,
    Unreadable,
    complaint,
    printable_id,
)
from app.tables.model import serialization
from app.tables.model.damage import are_seats
from app.tables.model.match import Match
from app.tables.model.table import Table

_MARKS = TypeAdapter(list[str])

Entry = Record | Unreadable


class Damage(NamedTuple):
    what: str  # completes "this version cannot read"
    declared: bool  # the export found it, and said so

    def of(self, table_id: str) -> str:
        return f"table {table_id}, and this version cannot read {self.what}"


class _Flaw(Exception):
    pass


def check_export(records: Iterable[Record]) -> None:
    """Raise BadArchive unless each document, state and log can be read, and they fit together."""
    for table_id, damage in damaged_tables(records).items():
        raise BadArchive(f"holds {damage.of(table_id)}")


def damaged_tables(entries: Iterable[Entry]) -> dict[str, Damage]:
    """By id. BadArchive is for what is wrong with the file itself."""
    entries = iter(entries)
    seen: set[str] = set()
    damaged: dict[str, Damage] = {}
    try:
        for table_id, own, rows in _by_table(entries):
            _need(table_id not in seen, f"holds table {table_id} twice")
            seen.add(table_id)
            if isinstance(own, TableRecord) and own.damage:
                damaged[table_id] = Damage("".join(filter(str.isprintable, own.damage[:200])), declared=True)
            elif what := first_damage(own, rows):
                damaged[table_id] = Damage(what, declared=False)
    except _Flaw as flaw:
        for _ in entries:
            pass  # if the file was damaged on its way, that is the cause to name
        raise BadArchive(str(flaw)) from None
    return damaged


def first_damage(own: Entry, rows: Iterable[Entry]) -> str | None:
    """What cannot be read of one table, and why, given its own row and then the others."""
    try:
        table = _CheckedTable(_readable(own))
        for row in map(_readable, rows):
            table.add(row)
        table.finish()
    except _Flaw as flaw:
        return str(flaw)
    return None


def records_except(entries: Iterable[Entry], left_out: Collection[str]) -> Iterator[Record]:
    """The records of the other tables, as far as a database can hold them."""
    for table_id, own, rows in _by_table(entries):
        if table_id in left_out or not isinstance(own, TableRecord):
            continue
        yield own
        last = {"move": (-1, -1), "message": (-1, -1)}
        for row in rows:
            if isinstance(row, MoveRecord | MessageRecord) and row.table_id == own.id:
                place = (row.game if isinstance(row, MoveRecord) else 0, row.seq)
                if place > last[row.record]:
                    last[row.record] = place
                    yield row


def keys_of(record: TableRecord) -> set[str]:
    try:
        return Table.model_validate_json(record.document).keys()
    except ValidationError:
        return set()  # a damaged table that was asked for


def set_aside_in(table: Table) -> set[tuple[int, int]]:
    """The game and number of each move that the table went back from. Nothing reads those again."""
    return {(played.number, seq) for played in table.played for seq in played.set_aside}


def _by_table(entries: Iterable[Entry]) -> Iterator[tuple[str, Entry, Iterator[Entry]]]:
    """Each table's id, its own row, and the rows that follow it."""
    current: tuple[int, str] = (0, "")

    def table_of(entry: Entry) -> tuple[int, str]:
        nonlocal current
        if isinstance(entry, TableRecord):
            current = (current[0] + 1, printable_id(entry.id))
        elif isinstance(entry, Unreadable) and entry.begins:
            current = (current[0] + 1, entry.begins)
        return current

    for (number, table_id), rows in groupby(entries, table_of):
        _need(number, "holds a row apart from its table")
        yield table_id, next(rows), rows  # noqa: B031


def _readable(entry: Entry) -> Record:
    if isinstance(entry, Unreadable):
        raise _Flaw(f"{entry.part} ({entry.cause})")
    return entry


def _need(true: object, otherwise: str) -> None:
    if not true:
        raise _Flaw(otherwise)


class _CheckedTable:
    """One table, as far as its records have been read."""

    def __init__(self, record: Record) -> None:
        assert isinstance(record, TableRecord)
        self.id = record.id
        self._last_move = (0, -1)
        self._last_message = -1
        self._state: object = None  # after the last move that stands
        self._standing: dict[int, int] = {}  # by game: its last move that was not set aside
        with self._reading("its people and seats"):
            _need(re.fullmatch(r"[\w-]{1,64}", record.id), "its id cannot be part of a link")
            table = self._table = Table.model_validate_json(record.document)
            _need((table.id, table.number) == (record.id, record.game), "they are another table's")
            _need({table.game, *(p.game for p in table.played)} <= GAMES.keys(), "its game is unknown")
            table.rules.settle(table.options)
            for played in table.played:
                GAMES[played.game].settle(played.options)
            numbers = [played.number for played in table.played]
            in_order = numbers == list(range(1, len(numbers) + 1))
            _need(in_order and table.number - len(numbers) in (0, 1), "its games are misnumbered")
            _need(table.seats.keys() == {seat.id for seat in table.layout}, "the seats do not fit the game")
            people = {table.host, *(holder.player for holder in table.seats.values())} - {None}
            _need(people <= {player.id for player in table.players}, "a player is missing")
            self._seats = {p.number: {s.id for s in GAMES[p.game].seats(p.options)} for p in table.played}
            self._set_aside = set_aside_in(table)

    def add(self, record: Record) -> None:
        if isinstance(record, TableRecord) or record.table_id != self.id:
            raise _Flaw(f"a {record.record} (it is apart from its table)")
        if isinstance(record, MoveRecord):
            self.move(record)
        else:
            self.message(record)

    def move(self, record: MoveRecord) -> None:
        with self._reading(f"move {record.seq} of game {record.game}"):
            _need(1 <= record.game <= len(self._table.played), "that game was never started")
            _need((record.game, record.seq) > self._last_move, "it is out of order")
            self._last_move = record.game, record.seq
            if (record.game, record.seq) in self._set_aside:
                return
            expected = self._standing.get(record.game, -1) + 1
            while (record.game, expected) in self._set_aside:
                expected += 1
            _need(record.seq == expected, f"move {expected} is missing")
            self._standing[record.game] = record.seq
            self._state = GAMES[self._table.played[record.game - 1].game].load(record.state)
            serialization.read_events(record.events)
            json.loads(record.args)
            _need(are_seats(record.witnesses, self._seats[record.game]), "a witness is no seat")

    def message(self, record: MessageRecord) -> None:
        with self._reading(f"message {record.seq}"):
            _need(record.seq > self._last_message, "it is out of order")
            self._last_message = record.seq
            _MARKS.validate_json(record.marks)

    def finish(self) -> None:
        with self._reading("its games"):
            for played in self._table.played:
                given_up = played.set_aside and played.number < self._table.number
                _need(played.number in self._standing or given_up, "one has no moves")
        if self._table.started:
            with self._reading("its latest state"):
                Match(self._table, [], self._state).try_out(self._table)

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except (_Flaw, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            if isinstance(error, ValidationError):
                cause = complaint(error)
            else:
                cause = str(error).rstrip(".") if isinstance(error, _Flaw | UnknownFormat) else "malformed"
            raise _Flaw(f"{part} ({cause})") from None
