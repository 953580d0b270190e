"""Every row of a table that can still be read, from a database that may be corrupt in places.

Rows have the columns that are there, so that a database can be exported before it is upgraded.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, exc, select, text

from app.store.schema import keys, tables

RowOrLoss = dict[str, Any] | None  # None stands where one row or more may be lost

_FETCHED_AT_ONCE = 50
_POSTGRES_DAMAGE = ("XX001", "XX002", "22021")  # corrupt data, a corrupt index, and bytes that are not UTF-8
_LAST_ROWID = 2**40


class PostgresRows:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def table_ids(self) -> tuple[set[str], bool]:
        """The ids, and whether those are sure to be all."""
        return set(self._connection.scalars(select(tables.c.id))), True

    def of(self, source: Table, table_id: str) -> Iterator[RowOrLoss]:
        owner, *order = source.primary_key
        query = select(text("*")).select_from(source).where(owner == table_id).order_by(*order)
        options = {"yield_per": _FETCHED_AT_ONCE}
        try:
            # An error would otherwise end the transaction, and with it the snapshot.
            with (
                self._connection.begin_nested(),
                self._connection.execute(query, execution_options=options) as rows,
            ):
                yield from map(dict, rows.mappings())
        except exc.DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) not in _POSTGRES_DAMAGE:
                raise
            yield None


class _Search(NamedTuple):
    rowids: dict[str, list[int]]  # by table, in the order of the primary key
    complete: bool


class SqliteRows:
    """Rows are fetched one by one, so a corrupt page costs only those on it, and a corrupt index none."""

    def __init__(self, connection: Connection) -> None:
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        driver.text_factory = _text_or_bytes
        self._cursor = driver.cursor()
        self._cursor.row_factory = sqlite3.Row
        self._search = cache(self._search_without_index)

    def table_ids(self) -> tuple[set[str], bool]:
        """The ids, and whether those are sure to be all."""
        if (indexed := self._ask("SELECT id FROM tables ORDER BY id")) is not None:
            return {row[0] for row in indexed}, True
        own = self._search(tables)
        if own.complete:
            return set(own.rowids), True
        linked = self._search(keys)  # every table has keys
        return {*own.rowids, *linked.rowids}, linked.complete

    def of(self, source: Table, table_id: str) -> Iterator[RowOrLoss]:
        key = source.primary_key.columns.keys()
        query = f"SELECT rowid FROM {source.name} WHERE {key[0]} = ? ORDER BY {', '.join(key)}"
        if (indexed := self._ask(query, table_id)) is not None:
            rowids, complete = [row[0] for row in indexed], True
        else:
            search = self._search(source)
            rowids, complete = search.rowids.get(table_id, []), search.complete
        for rowid in rowids:
            found = self._ask(f"SELECT * FROM {source.name} WHERE rowid = ?", rowid)
            yield dict(found[0]) if found else None
        if not complete:
            yield None

    def _search_without_index(self, source: Table) -> _Search:
        owner = "id" if source is tables else "table_id"
        order = [name for name in source.primary_key.columns.keys() if name != owner]  # noqa: SIM118
        columns = ", ".join([owner, *order, "rowid"])
        query = f"SELECT {columns} FROM {source.name} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        places = defaultdict(list)
        rowid, skipped, complete = 0, 0, True
        while rowid < _LAST_ROWID and (found := self._ask(query, rowid)) != []:
            if found:
                table_id, *place = found[0]
                places[table_id].append([part if isinstance(part, int) else -1 for part in place])
                rowid, skipped = place[-1] + 1, 0
            else:
                step = 1 + skipped // 1000  # it grows, since the corrupt page may be the last
                rowid, skipped, complete = rowid + step, skipped + step, False
        return _Search({table: [p[-1] for p in sorted(rows)] for table, rows in places.items()}, complete)

    def _ask(self, query: str, *values: object) -> list[Any] | None:
        """None if the answer lies on a corrupt page. Any other failure is the whole database's."""
        try:
            return self._cursor.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
                return None
            raise exc.DBAPIError(query, None, error) from None


def _text_or_bytes(stored: bytes) -> str | bytes:
    """The driver's own decoding would fail the query, and quote the secret in its error."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
