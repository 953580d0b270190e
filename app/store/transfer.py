"""Whole tables out of a database and into one. Both are safe while servers run."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, insert

from app.store.archive import MessageRecord, MoveRecord, Record, TableRecord, Tally, Unreadable, printable_id
from app.store.chat_index import index_long_chats
from app.store.database import COUNTING_ROWS, UnusableDatabase, blocking_connection, insert_into, is_postgres
from app.store.notices import announce
from app.store.readable_rows import PostgresRows, SqliteRows
from app.store.schema import due, keys, messages, moves, tables

# An import holds this much in memory at once.
BATCH = 200  # rows
BATCH_TEXT = 2_000_000  # characters

_LOST = "that part of the database is corrupt"


class Snapshot:
    """A database as it stood at one moment."""

    def __init__(self, connection: Connection) -> None:
        self._rows = (PostgresRows if is_postgres(connection.engine.url) else SqliteRows)(connection)
        found, self.lists_every_table = self._rows.table_ids()
        self.table_ids: list[str] = sorted(found, key=str)

    def records(self, table_ids: Iterable[str]) -> Iterator[Record]:
        for table_id in table_ids:
            for record in self.read_past_damage(table_id):
                if isinstance(record, Unreadable):
                    raise UnusableDatabase(f"Cannot read {record.part} of table {table_id} ({record.cause}).")
                yield record

    def read_past_damage(self, table_id: str) -> Generator[Record | Unreadable, None, None]:
        """A table's rows, unchecked. The first is always the table's own, or stands for it."""
        own = [row for row in self._rows.of(tables, table_id) if row]
        yield (
            TableRecord.model_construct(**own[0])
            if own
            else Unreadable("its own row", _LOST, printable_id(table_id))
        )
        for row in self._rows.of(moves, table_id):
            yield MoveRecord.model_construct(**row) if row else Unreadable("some of its moves", _LOST)
        for row in self._rows.of(messages, table_id):
            yield MessageRecord.model_construct(**row) if row else Unreadable("some of its messages", _LOST)


@contextmanager
def snapshot(url: URL) -> Iterator[Snapshot]:
    with blocking_connection(url) as connection:
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY" if is_postgres(url) else "BEGIN"
        )
        yield Snapshot(connection)


def load(
    url: URL, records: Iterable[Record], keys_of: Callable[[TableRecord], Collection[str]]
) -> tuple[Tally, list[str]]:
    """Add the tables in one transaction. Returns what was added, and the ids that were there already."""
    added, is_new = Tally(), False
    kept: list[str] = []
    waiting: list[Record] = []
    text = 0
    with blocking_connection(url) as connection:
        for record in records:
            if isinstance(record, TableRecord):
                if not (is_new := _add_table(connection, url, record, keys_of(record))):
                    kept.append(record.id)
            elif is_new:
                waiting.append(record)
                text += sum(len(value) for value in vars(record).values() if isinstance(value, str))
            if is_new:
                added.add(record)
            if len(waiting) == BATCH or text >= BATCH_TEXT:
                _add_rows(connection, waiting)
                waiting, text = [], 0
        _add_rows(connection, waiting)
        index_long_chats(connection, url)
        announce(connection, url)
        connection.commit()
    return added, kept


def _add_rows(connection: Connection, records: list[Record]) -> None:
    for kind, target in ((MoveRecord, moves), (MessageRecord, messages)):
        if rows := [_columns(record) for record in records if isinstance(record, kind)]:
            connection.execute(insert(target), rows)


def _add_table(connection: Connection, url: URL, table: TableRecord, digests: Collection[str]) -> bool:
    statement = insert_into(url, tables).on_conflict_do_nothing()
    if not connection.execute(statement, _columns(table), execution_options=COUNTING_ROWS).rowcount:
        return False
    if digests:
        connection.execute(insert(keys), [{"digest": digest, "table_id": table.id} for digest in digests])
    connection.execute(insert(due), {"table_id": table.id, "at": 0})  # one look finds its real due time
    return True


def _columns(record: Record) -> dict[str, Any]:
    return record.model_dump(exclude={"record", "damage"})
