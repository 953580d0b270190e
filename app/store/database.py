"""Connections to Postgres or SQLite."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, Table, create_engine, delete, event, exc, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.pool import NullPool

from app.store import locks, postgres_url
from app.store.failures import DatabaseAway as DatabaseAway
from app.store.failures import DatabaseDamaged, DatabaseUnwritable, Failures, RowLocked, kind_of
from app.store.failures import cause as cause
from app.store.schema import server_keys, servers

PATIENCE = 8  # seconds
ROOM_NEEDED = 256_000  # bytes that a full database must take before it counts as well again
POOLER_LOOKS = 20
PING_AFTER = 0.1  # seconds since a connection was last taken from the pool
# How to learn whether an INSERT added its row. SQLite has RETURNING only from 3.35, and RHEL 9 has 3.34.
COUNTING_ROWS = {"preserve_rowcount": True}
EXAMPLES = "Use postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."

log = logging.getLogger("friday")


class UnusableDatabase(Exception):
    """The database cannot be used as configured. The message is one line that says what to do."""


def parse_url(text: str) -> URL:
    """The URL with its backend named `postgresql` or `sqlite` and no driver."""
    scheme, separator, rest = text.partition("://")
    text, backend = scheme.lower() + separator + rest, scheme.lower().partition("+")[0]
    try:
        url = (
            postgres_url.read(text) if separator and backend in ("postgres", "postgresql") else make_url(text)
        )
        if is_postgres(url):
            _libpq_arguments(url)
    except (exc.ArgumentError, ValueError):
        raise UnusableDatabase(f"The database URL is not a URL. {EXAMPLES}") from None
    if is_postgres(url):
        if "@" in (url.host or ""):  # which holds the rest of the password, and so must not be printed
            raise UnusableDatabase("The database URL has an @ in its password. Write that one as %40.")
        return url
    if backend != "sqlite":
        raise UnusableDatabase(f"A {backend} database is not supported. {EXAMPLES}")
    if not url.database or url.database == ":memory:" or url.host:
        raise UnusableDatabase("A SQLite URL needs a file to keep games in, as in sqlite:///games.sqlite3.")
    # No shell expands a ~ inside a URL. Version 1.0 made a folder of that name, which may hold games.
    file = url.database if Path(url.database).parts[:1] != ("~",) else _in_home(url.database)
    return url.set(drivername=backend, database=file)


def _in_home(file: str) -> str:
    return file if Path(file).exists() else str(Path(file).expanduser())


def is_postgres(url: URL) -> bool:
    return url.get_backend_name() == "postgresql"


def connect_args(url: URL) -> dict[str, Any]:
    if is_postgres(url):
        usual = {"connect_timeout": 4, "keepalives_idle": 10, "keepalives_interval": 3, "keepalives_count": 3}
        return {name: usual[name] for name in usual if name not in url.query} | {"client_encoding": "utf8"}
    return {"timeout": 30}


def _libpq_arguments(url: URL) -> dict[str, Any]:
    """What the engines connect with. A URL written out again would not do: its spaces come back as +."""
    return dict(
        url.set(drivername="postgresql+psycopg").get_dialect()().create_connect_args(url)[1]
    ) | connect_args(url)


def _prepare_postgres(connection: Any, _record: object) -> None:
    """A pooler may give each transaction another session, which lacks the statements that we prepared."""
    driver = connection.driver_connection
    cursor = connection.cursor()
    cursor.execute("SELECT pg_backend_pid()")
    if cursor.fetchone()[0] != driver.info.backend_pid:  # a pooler makes up the one that it announces
        driver.prepare_threshold = None
    cursor.close()


def _replace_if_cut(connection: Any, record: Any, _proxy: object) -> None:
    """Like `pool_pre_ping`, but that would add a round trip to each query of a busy server."""
    now = time.monotonic()
    last, record.info["taken"] = record.info.get("taken", now), now
    try:
        if now - last > PING_AFTER:
            connection.cursor().execute("SELECT 1")
        else:
            for _ in range(2):  # Postgres's last message, and then the end of the stream
                connection.driver_connection.pgconn.consume_input()
    except psycopg.Error as error:
        raise exc.DisconnectionError(cause(error)) from None


def _prepare_sqlite(connection: Any, record: Any) -> None:
    # The driver's own decoding would fail the query as if the database were away, and quote the row.
    record.driver_connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.close()


def blocking_engine(url: URL) -> Engine:
    """An engine for commands that do one thing and exit."""
    driver = "postgresql+psycopg" if is_postgres(url) else "sqlite"
    arguments = connect_args(url) | ({"prepare_threshold": None} if is_postgres(url) else {})  # for poolers
    engine = create_engine(
        url.set(drivername=driver), poolclass=NullPool, connect_args=arguments, hide_parameters=True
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


def shares_sessions(url: URL) -> bool:
    """Whether a pooler in transaction mode stands before this Postgres. LISTEN hears nothing through one."""

    def session(connection: Connection) -> object:
        with connection.begin():
            return connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()

    with blocking_connection(url) as ours:
        first = session(ours)
        driver: Any = ours.connection.driver_connection
        if first == driver.info.backend_pid:
            return False
        with blocking_connection(url) as other:
            # A busy pooler may pair each with a session of its own for a while, by chance.
            return any(session(ours) != first or session(other) == first for _ in range(POOLER_LOOKS))


def describe(url: URL) -> str:
    """The URL without its password, which may also be in the query."""
    where = "&".join(f"{name}={url.query[name]}" for name in ("host", "port") if name in url.query)
    return url.set(query={}).render_as_string(hide_password=True) + (where and f"?{where}")


def unusable(url: URL, error: BaseException) -> UnusableDatabase:
    kind = kind_of(error)
    if kind and issubclass(kind, DatabaseDamaged | DatabaseUnwritable):
        advice = kind.advice
    elif is_postgres(url):
        advice = "Check that it is running and that the URL is right."
    elif "locked" in cause(error):
        advice = "Another program is writing to it. Wait for that, or stop it."
    else:
        advice = "Check the path and its permissions."
    return UnusableDatabase(f"Cannot use the database {describe(url)} ({cause(error)}). {advice}")


def insert_into(url: URL, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict."""
    return postgresql.insert(table) if is_postgres(url) else sqlite.insert(table)


class Database:
    """A server's pool of connections. Every failure to reach the database comes out as DatabaseAway."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_postgres = is_postgres(url)
        self.failures = Failures()
        self._next_look_for_stalls = 0.0
        self._engine = create_async_engine(
            url.set(drivername="postgresql+psycopg" if self.is_postgres else "sqlite+aiosqlite"),
            isolation_level="AUTOCOMMIT",
            pool_size=8 if self.is_postgres else 1,
            max_overflow=0,
            pool_reset_on_return=None,
            connect_args=connect_args(url),
            hide_parameters=True,  # they hold whole states, and errors are logged
        )
        prepare = _prepare_postgres if self.is_postgres else _prepare_sqlite
        event.listen(self._engine.sync_engine, "connect", prepare)
        if self.is_postgres:
            event.listen(self._engine.sync_engine, "checkout", _replace_if_cut)

    async def connect_apart(self, name: str) -> psycopg.AsyncConnection[Any]:
        """A connection to Postgres outside the pool. Its errors are psycopg's."""
        arguments: dict[str, Any] = _libpq_arguments(self.url) | {"application_name": name}
        return await psycopg.AsyncConnection.connect(autocommit=True, **arguments)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which each statement commits by itself."""
        try:
            async with asyncio.timeout(PATIENCE), self._engine.connect() as connection:
                yield connection
        except (exc.SQLAlchemyError, OSError) as error:
            if (kind := kind_of(error)) is None:
                raise
            if kind is RowLocked:  # which is ordinary, unless it lasts
                raise RowLocked(cause(error)) from None
            raise self.failures.note(kind(cause(error))) from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """On Postgres it raises RowLocked rather than wait, and is ended if this process stalls."""
        async with self.connect() as connection:
            if not self.is_postgres:
                await connection.execution_options(isolation_level="SERIALIZABLE")
            async with connection.begin():
                if self.is_postgres:
                    await connection.exec_driver_sql(locks.begin())
                yield connection

    async def check(self) -> None:
        """Raise DatabaseAway unless it answers and, if it has refused to store something, has room again."""
        if self.failures.unwritable:
            name = secrets.token_hex()
            row = {"name": name, "secret": secrets.token_hex(ROOM_NEEDED // 2)}
            async with self.transaction() as connection:
                await connection.execute(self.insert(server_keys), row)
                await connection.execute(delete(server_keys).where(server_keys.c.name == name))
        else:
            async with self.connect() as connection:
                await connection.execute(select(servers.c.id).limit(1))
            if self.failures.unwritable:  # as was found meanwhile
                return await self.check()
        return self.failures.note_recovery()

    async def end_stalled_writes(self) -> None:
        """For whoever finds a row locked: Postgres does not time out every transaction of a frozen server."""
        if self.is_postgres and time.monotonic() >= self._next_look_for_stalls:
            self._next_look_for_stalls = time.monotonic() + locks.IDLE_PATIENCE / 8
            async with self.connect() as connection:
                if any(await connection.scalars(locks.END_STALLED, {"seconds": locks.IDLE_PATIENCE})):
                    log.warning("A server stalled while it was writing. Its transaction was rolled back.")

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        return insert_into(self.url, table)

    async def close(self) -> None:
        await self._engine.dispose()
