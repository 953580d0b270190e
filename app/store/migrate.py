"""Bringing a database's schema up to date."""

import time
from contextlib import suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, exc

from app.folders import MIGRATIONS
from app.store.chat_index import index_long_chats
from app.store.database import UnusableDatabase, blocking_connection, describe, is_postgres, unusable
from app.store.locks import COMMAND_PATIENCE, limit_idling

LOCK = 0x46524944  # "FRID"


def migrate(url: URL) -> None:
    """Safe when several processes start at once. A database from a newer version is left untouched."""
    if not is_postgres(url):
        try:
            Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unusable(url, error) from None
    with blocking_connection(url) as connection:
        if is_postgres(url):
            _check_encoding(connection)
            connection.exec_driver_sql(limit_idling(COMMAND_PATIENCE))
        lock = f"SELECT pg_advisory_xact_lock({LOCK})" if is_postgres(url) else "BEGIN IMMEDIATE"
        connection.exec_driver_sql(lock)
        config = _config(connection)
        before = _known_revision(connection, config)
        command.upgrade(config, "head")
        upgraded = before not in (None, _known_revision(connection, config))
        connection.commit()
        if upgraded:
            with suppress(
                exc.DBAPIError
            ):  # a damaged page of one chat must not keep the server from starting
                index_long_chats(connection, url)
                connection.commit()
            connection.rollback()
        if not is_postgres(url):
            _use_wal(connection)


def _check_encoding(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
        raise UnusableDatabase(
            f"This database is in {encoding}, which cannot hold names in every script. "
            "Make one with: createdb --encoding UTF8 --locale C --template template0 NAME"
        )


def _use_wal(connection: Connection) -> None:
    """SQLite does not wait for the lock that this needs, and another server may be starting too."""
    for _ in range(100):
        with suppress(exc.OperationalError):
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        time.sleep(0.05)
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def require_current(url: URL) -> None:
    if _revision_in(url) != ScriptDirectory(str(MIGRATIONS)).get_current_head():
        raise UnusableDatabase(
            "This database is from an older version. Run `friday serve` once to upgrade it."
        )


def require_known(url: URL) -> None:
    """For commands that must neither create a database nor upgrade one, and that work on any of ours."""
    _revision_in(url)


def _revision_in(url: URL) -> str:
    unused = UnusableDatabase(
        f"Friday Night has kept nothing in {describe(url)}. Name the right database with --database-url."
    )
    if not is_postgres(url) and not Path(str(url.database)).exists():
        raise unused
    with blocking_connection(url) as connection:
        revision = _known_revision(connection, _config(connection))
    if revision is None:
        raise unused
    return revision


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _known_revision(connection: Connection, config: Config) -> str | None:
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = set(MigrationContext.configure(connection).get_current_heads())
    if unknown := found - known:
        raise UnusableDatabase(
            f"This database (schema {min(unknown)}) comes from a newer version of Friday Night. "
            "It was not changed. Upgrade Friday Night to use it."
        )
    return min(found, default=None)
