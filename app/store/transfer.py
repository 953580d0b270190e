"""Whole tables out of a database and into one. Both are safe while servers run."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Executable, MetaData, Table, insert, select

from app.store.archive import MessageRecord, MoveRecord, Record, TableRecord, Tally
from app.store.chat_index import index_long_chats
from app.store.database import COUNTING_ROWS, blocking_connection, insert_into, is_postgres
from app.store.notices import announce
from app.store.schema import due, keys, messages, moves, tables

BATCH = 200  # rows in memory at once


class Snapshot:
    """A database as it stood at one moment."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.table_ids: list[str] = sorted(connection.scalars(select(tables.c.id)))
        # As it is there, so that a database can be exported before it is upgraded.
        self._messages = Table(messages.name, MetaData(), autoload_with=connection, resolve_fks=False)

    def records(self, table_ids: Iterable[str]) -> Iterator[Record]:
        for table_id in table_ids:
            for row in self._rows(select(tables).where(tables.c.id == table_id)):
                yield TableRecord.model_construct(**row)
            played = select(moves).where(moves.c.table_id == table_id).order_by(moves.c.game, moves.c.seq)
            for row in self._rows(played):
                yield MoveRecord.model_construct(**row)
            said = self._messages
            for row in self._rows(select(said).where(said.c.table_id == table_id).order_by(said.c.seq)):
                yield MessageRecord.model_construct(**row)

    def _rows(self, query: Executable) -> Iterator[dict[str, Any]]:
        with self._connection.execute(query, execution_options={"yield_per": BATCH}) as rows:
            yield from map(dict, rows.mappings())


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
    with blocking_connection(url) as connection:
        for record in records:
            if isinstance(record, TableRecord):
                if not (is_new := _add_table(connection, url, record, keys_of(record))):
                    kept.append(record.id)
            elif is_new:
                waiting.append(record)
            if is_new:
                added.add(record)
            if len(waiting) == BATCH:
                _add_rows(connection, waiting)
                waiting = []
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
    connection.execute(insert(keys), [{"digest": digest, "table_id": table.id} for digest in digests])
    connection.execute(insert(due), {"table_id": table.id, "at": 0})  # one look finds its real due time
    return True


def _columns(record: Record) -> dict[str, Any]:
    return record.model_dump(exclude={"record"})
