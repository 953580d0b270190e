"""Noticing that another server uses the same SQLite file."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

RETRY_GAP = 3  # seconds
SHARED = (
    "Another server is using %s. SQLite serves one process: with two, pages hear of moves late, "
    "and if one stalls so does the other. Stop one, give it another --database-url, or use Postgres."
)

log = logging.getLogger("friday")


async def warn_of_other_servers(database_file: str) -> None:
    """Run until cancelled, holding an empty file beside the database.

    SQLite's own lock does that on every system, and ends with its process.
    """
    file = Path(database_file).resolve()  # noqa: ASYNC240
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{file}-server", timeout=0)) as marker:
        if not _take(marker):
            log.warning(SHARED, file)
            while not _take(marker):  # noqa: ASYNC110
                await asyncio.sleep(RETRY_GAP)
        await asyncio.Event().wait()


def _take(marker: sqlite3.Connection) -> bool:
    try:
        marker.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True
