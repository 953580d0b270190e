"""Connections to Postgres or SQLite."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.pool import NullPool

PATIENCE = 8  # seconds
EXAMPLES = "Use postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."


class UnusableDatabase(Exception):
    """The database cannot be used as configured. The message is one line that says what to do."""


class DatabaseAway(Exception):
    """The database did not answer. A write that was under way may or may not have been committed."""


def parse_url(text: str) -> URL:
    """The URL with its backend named `postgresql` or `sqlite` and no driver."""
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise UnusableDatabase(f"The database URL is not a URL. {EXAMPLES}") from None
    backend = {"postgres": "postgresql"}.get(url.get_backend_name(), url.get_backend_name())
    if backend not in ("postgresql", "sqlite"):
        raise UnusableDatabase(f"A {backend} database is not supported. {EXAMPLES}")
    if backend == "sqlite" and (url.database in (None, "", ":memory:") or url.host):
        raise UnusableDatabase("A SQLite URL needs a file to keep games in, as in sqlite:///games.sqlite3.")
    return url.set(drivername=backend)


def is_postgres(url: URL) -> bool:
    return url.get_backend_name() == "postgresql"


def connect_args(url: URL) -> dict[str, Any]:
    if is_postgres(url):
        keepalives = {"keepalives_idle": 10, "keepalives_interval": 3, "keepalives_count": 3}
        return {"client_encoding": "utf8", "connect_timeout": 4, **keepalives}
    return {"timeout": 30}


def _prepare_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.close()


def blocking_engine(url: URL) -> Engine:
    """An engine for commands that do one thing and exit."""
    driver = "postgresql+psycopg" if is_postgres(url) else "sqlite"
    engine = create_engine(
        url.set(drivername=driver), poolclass=NullPool, connect_args=connect_args(url), hide_parameters=True
    )
    if not is_postgres(url):
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


@contextmanager
def blocking_connection(url: URL) -> Iterator[Connection]:
    """Nothing is kept unless the caller commits. Whatever the database refuses is UnusableDatabase."""
    engine = blocking_engine(url)
    try:
        with engine.connect() as connection:
            yield connection
    except exc.DBAPIError as error:
        raise unusable(url, error) from None
    finally:
        engine.dispose()


def describe(url: URL) -> str:
    """The URL without its password, which may also be in the query."""
    return url.set(query={}).render_as_string(hide_password=True)


def unusable(url: URL, error: BaseException) -> UnusableDatabase:
    advice = (
        "that it is running and that the URL is right" if is_postgres(url) else "the path and its permissions"
    )
    return UnusableDatabase(f"Cannot use the database {describe(url)} ({cause(error)}). Check {advice}.")


def insert_into(url: URL, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict."""
    return postgresql.insert(table) if is_postgres(url) else sqlite.insert(table)


class Database:
    """A server's pool of connections. Every failure to reach the database comes out as DatabaseAway."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_postgres = is_postgres(url)
        self._engine = create_async_engine(
            url.set(drivername="postgresql+psycopg" if self.is_postgres else "sqlite+aiosqlite"),
            isolation_level="AUTOCOMMIT",
            pool_size=8 if self.is_postgres else 1,
            max_overflow=0,
            pool_reset_on_return=None,
            connect_args=connect_args(url),
            hide_parameters=True,  # they hold whole states, and errors are logged
        )
        if not self.is_postgres:
            event.listen(self._engine.sync_engine, "connect", _prepare_sqlite)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which each statement commits by itself."""
        try:
            async with asyncio.timeout(PATIENCE), self._engine.connect() as connection:
                yield connection
        except (
            exc.OperationalError,
            exc.InterfaceError,
            exc.InternalError,
            exc.TimeoutError,
            OSError,
        ) as error:
            raise DatabaseAway(cause(error)) from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self.connect() as connection:
            level = "READ COMMITTED" if self.is_postgres else "SERIALIZABLE"
            await connection.execution_options(isolation_level=level)
            async with connection.begin():
                yield connection

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        return insert_into(self.url, table)

    async def close(self) -> None:
        await self._engine.dispose()


def cause(error: BaseException) -> str:
    """The driver's own complaint, in one line."""
    lines = str(getattr(error, "orig", error)).strip().splitlines()
    return lines[0].rstrip(".") if lines else "no answer in time"
