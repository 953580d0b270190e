"""Checking that this version can open every table in an export, before any of it is imported."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter, ValidationError

from app.engine.game import UnknownFormat
from app.engine.registry import GAMES
from app.store.archive import BadArchive, MessageRecord, MoveRecord, Record, TableRecord, complaint
from app.tables.model import serialization
from app.tables.model.table import Table

_MARKS = TypeAdapter(list[str])


class _Flaw(Exception):
    pass


def check_export(records: Iterable[Record]) -> None:
    """Raise BadArchive unless each document, state and log can be read, and they fit together."""
    records = iter(records)
    try:
        _check_tables(records)
    except _Flaw as flaw:
        for _ in records:
            pass  # if the file was damaged on its way, that is the cause to name
        raise BadArchive(str(flaw)) from None


def keys_of(record: TableRecord) -> set[str]:
    return Table.model_validate_json(record.document).keys()


def _check_tables(records: Iterator[Record]) -> None:
    seen: set[str] = set()
    current: _CheckedTable | None = None
    for record in records:
        if isinstance(record, TableRecord):
            if current:
                current.finish()
            current = _CheckedTable(record)
            if record.id in seen:
                raise _Flaw(f"holds table {record.id} twice")
            seen.add(record.id)
        elif current is None or record.table_id != current.id:
            raise _Flaw(f"holds a {record.record} apart from its table")
        elif isinstance(record, MoveRecord):
            current.move(record)
        else:
            current.message(record)
    if current:
        current.finish()


def _need(true: object, otherwise: str) -> None:
    if not true:
        raise _Flaw(otherwise)


class _CheckedTable:
    """One table, as far as its records have been read."""

    def __init__(self, record: TableRecord) -> None:
        _need(re.fullmatch(r"[\w-]{1,64}", record.id), "holds a table whose id cannot be part of a link")
        self.id = record.id
        self._last_move = (0, -1)
        self._last_message = -1
        self._begun: set[int] = set()
        with self._reading("its people and seats"):
            table = self._table = Table.model_validate_json(record.document)
            _need((table.id, table.number) == (record.id, record.game), "they are another table's")
            _need({table.game, *(p.game for p in table.played)} <= GAMES.keys(), "its game is unknown")
            table.rules.settle(table.options)
            for played in table.played:
                GAMES[played.game].settle(played.options)
            numbers = [played.number for played in table.played]
            _need(numbers == list(range(1, table.number + table.started)), "its games are misnumbered")
            _need(table.seats.keys() == {seat.id for seat in table.layout}, "the seats do not fit the game")
            people = {table.host, *(holder.player for holder in table.seats.values())} - {None}
            _need(people <= {player.id for player in table.players}, "a player is missing")

    def move(self, record: MoveRecord) -> None:
        with self._reading(f"move {record.seq} of game {record.game}"):
            _need(1 <= record.game <= len(self._table.played), "that game was never started")
            _need((record.game, record.seq) > self._last_move, "it is out of order")
            self._last_move = record.game, record.seq
            self._begun.add(record.game)
            GAMES[self._table.played[record.game - 1].game].load(record.state)
            serialization.read_events(record.events)
            json.loads(record.args)

    def message(self, record: MessageRecord) -> None:
        with self._reading(f"message {record.seq}"):
            _need(record.seq > self._last_message, "it is out of order")
            self._last_message = record.seq
            _MARKS.validate_json(record.marks)

    def finish(self) -> None:
        with self._reading("its games"):
            _need(len(self._begun) == len(self._table.played), "one has no moves")

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except (_Flaw, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            if isinstance(error, ValidationError):
                cause = complaint(error)
            else:
                cause = str(error).rstrip(".") if isinstance(error, _Flaw | UnknownFormat) else "malformed"
            raise _Flaw(f"holds table {self.id}, and this version cannot read {part} ({cause})") from None
