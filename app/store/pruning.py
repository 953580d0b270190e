"""Deleting tables that nobody has used for a long time. Nothing else deletes a table, move or message."""

from collections.abc import Sequence

from sqlalchemy import URL, ColumnElement, and_, delete, exists, select

from app.store.database import blocking_connection, is_postgres
from app.store.locks import COMMAND_PATIENCE, limit_idling
from app.store.schema import messages, moves, presence, servers, tables


def _unused_since(moment: float) -> ColumnElement[bool]:
    used = (
        exists().where(rows.c.table_id == tables.c.id, rows.c.at >= moment)
        for rows in (presence, messages, moves)
    )
    return and_(tables.c.at < moment, *(~one for one in used))


def unused_tables(url: URL, since: float) -> list[str]:
    """The tables with no change, move, message or visit since then, oldest first."""
    with blocking_connection(url) as connection:
        return list(connection.scalars(select(tables.c.id).where(_unused_since(since)).order_by(tables.c.at)))


def delete_tables(url: URL, table_ids: Sequence[str], since: float) -> int:
    """Delete those of the tables that are still unused, and say how many that was."""
    deleted = 0
    with blocking_connection(url) as connection:
        for table_id in table_ids:
            if is_postgres(url):
                connection.exec_driver_sql(limit_idling(COMMAND_PATIENCE))
            found = delete(tables).where(tables.c.id == table_id, _unused_since(since))
            deleted += connection.execute(found).rowcount
            connection.commit()  # one at a time, so that a server on SQLite gets its turn to write
        connection.execute(delete(servers).where(servers.c.at < since))
        connection.commit()
    return deleted
