"""Telling the other processes on a Postgres which tables have changed.

Notices are hints: they carry ids only and may be lost, and a slow poll makes up for that. They are sent
after the commit, because a NOTIFY inside it would take a lock across the whole cluster.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psycopg
from sqlalchemy import URL, Connection

from app.store.database import Database, DatabaseAway, UnusableDatabase, cause, is_postgres, shares_sessions

CHANNEL = "friday"
GAP = 0.05  # seconds between batches
BATCH = 300  # a payload holds 8,000 bytes
# A hosted Postgres drops its connections as it goes to sleep, and each new one would wake it again.
IDLE_RECONNECT_GAP = 3600  # seconds
BEHIND_A_POOLER = (
    "The database is behind a pooler in transaction mode, so this server cannot hear of other servers or of "
    "imports. It works alone. For more, use session mode or the database's direct address."
)

log = logging.getLogger("friday")


def announce(connection: Connection, url: URL) -> None:
    """Tell running servers, as this commits, that a command has stored something."""
    if is_postgres(url):
        connection.exec_driver_sql("SELECT pg_notify(%s, 'command')", (CHANNEL,))


class Notices:
    def __init__(self, database: Database, server: str) -> None:
        self._database = database
        self._server = server
        self._unsent: set[str] = set()
        self._due = asyncio.Event()

    def tell(self, subject: str) -> None:
        if self._database.is_postgres:
            self._unsent.add(subject)
            self._due.set()

    async def send(self) -> None:
        """Run until cancelled."""
        while await self._due.wait():
            self._due.clear()
            subjects, self._unsent = list(self._unsent), set()
            with suppress(DatabaseAway):
                async with self._database.connect() as connection:
                    for start in range(0, len(subjects), BATCH):
                        payload = " ".join([self._server, *subjects[start : start + BATCH]])
                        await connection.exec_driver_sql("SELECT pg_notify(%s, %s)", (CHANNEL, payload))
            await asyncio.sleep(GAP)

    async def listen(
        self,
        heard: Callable[[list[str]], None],
        reconnected: Callable[[], None],
        idle: Callable[[], bool] = lambda: False,
    ) -> None:
        """Run until cancelled. `reconnected` is called whenever notices may have been missed."""
        if not self._database.is_postgres:
            return await self._watch_file(heard)
        listening = True
        while True:
            try:
                if await asyncio.to_thread(shares_sessions, self._database.url):
                    return log.warning(BEHIND_A_POOLER)
                async with await self._database.connect_apart("friday-listen") as connection:
                    await connection.execute(f"LISTEN {CHANNEL}")
                    listening = True
                    reconnected()
                    async for notice in connection.notifies():
                        sender, *subjects = notice.payload.split(" ")
                        if sender != self._server:
                            heard(subjects)
            except (psycopg.Error, UnusableDatabase) as error:
                if listening:
                    log.warning("Lost the connection that hears other servers (%s). Retrying.", cause(error))
                listening, lost = False, time.monotonic()
                await asyncio.sleep(0.5)
                while idle() and time.monotonic() - lost < IDLE_RECONNECT_GAP:  # noqa: ASYNC110
                    await asyncio.sleep(0.5)

    async def _watch_file(self, heard: Callable[[list[str]], None]) -> None:
        """SQLite has no notices, but each commit touches its write-ahead log."""
        file, last = Path(f"{self._database.url.database}-wal"), 0
        while True:
            with suppress(OSError):
                if (changed := file.stat().st_mtime_ns) != last:  # noqa: ASYNC240
                    last = changed
                    heard([])
            await asyncio.sleep(1)
