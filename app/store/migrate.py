"""Bringing a database's schema up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, exc

from app.folders import MIGRATIONS
from app.store.database import UnusableDatabase, blocking_engine, cause, is_postgres

LOCK = 0x46524944  # "FRID"


def migrate(url: URL) -> None:
    """Safe when several processes start at once. A database from a newer version is left untouched."""
    engine = blocking_engine(url)
    try:
        if not is_postgres(url):
            Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
        with engine.connect() as connection:
            lock = f"SELECT pg_advisory_xact_lock({LOCK})" if is_postgres(url) else "BEGIN IMMEDIATE"
            connection.exec_driver_sql(lock)
            _upgrade(connection)
            connection.commit()
            if not is_postgres(url):
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    except (exc.DBAPIError, OSError) as error:
        advice = (
            "that it is running and that the URL is right"
            if is_postgres(url)
            else "the path and its permissions"
        )
        where = url.set(query={}).render_as_string(hide_password=True)
        raise UnusableDatabase(f"Cannot use the database {where} ({cause(error)}). Check {advice}.") from None
    finally:
        engine.dispose()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if unknown := set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise UnusableDatabase(
            f"This database (schema {min(unknown)}) comes from a newer version of Friday Night. "
            "It was not changed. Upgrade Friday Night to use it."
        )
    command.upgrade(config, "head")
