"""The ways in which a database fails, and saying each cause once."""

import logging
import sqlite3
import time

from sqlalchemy import exc

from app.store.locks import ROLLED_BACK

FORGET_AFTER = 3600  # seconds without a cause, after which it is news again

log = logging.getLogger("friday")


class DatabaseAway(Exception):
    """The database did not answer. A write that was under way may or may not have been committed."""

    affects_all = True
    warning = "The database is away (%s). Waiting for it."


class RowLocked(DatabaseAway):
    """Another transaction was in the way, and nothing was committed."""

    affects_all = False
    warning = "A change was refused (%s). Look for an open transaction in pg_stat_activity."


class DatabaseUnwritable(DatabaseAway):
    """It answers, and cannot store anything."""

    advice = "Check that its disk has room and can be written to."
    warning = f"The database cannot store anything (%s), so play waits. {advice}"


class DatabaseDamaged(DatabaseAway):
    """Some of its pages cannot be read."""

    affects_all = False
    advice = (
        "It is damaged, cut short or not a database. "
        "Keep a copy, and restore a backup or save what can be read with `friday export`."
    )
    warning = f"Part of the database cannot be read (%s). {advice}"


# By Postgres's SQLSTATE, or SQLite's primary result code.
_KINDS: dict[str | int | None, type[DatabaseAway]] = {
    **dict.fromkeys(ROLLED_BACK, RowLocked),
    **dict.fromkeys(("53100", "58030", "25006"), DatabaseUnwritable),  # full, an I/O error, read-only
    **dict.fromkeys((sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY), DatabaseUnwritable),
    **dict.fromkeys(("XX001", "XX002", sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB), DatabaseDamaged),
    **dict.fromkeys(("42501", "42P01"), DatabaseAway),  # our privileges or our tables have been taken away
}
_NO_ANSWER = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError, OSError)


def kind_of(error: BaseException) -> type[DatabaseAway] | None:
    """None if it is the statement that is at fault."""
    original = getattr(error, "orig", error)
    code = getattr(original, "sqlstate", None) or getattr(original, "sqlite_errorcode", 0) & 0xFF
    return _KINDS.get(code, DatabaseAway if isinstance(error, _NO_ANSWER) else None)


def cause(error: BaseException) -> str:
    """The driver's own complaint, in one line."""
    lines = str(getattr(error, "orig", error)).strip().splitlines()
    return lines[0].rstrip(".") if lines else "no answer in time"


class Failures:
    """What has gone wrong since the database was last found well."""

    def __init__(self) -> None:
        self.outage = False
        self.unwritable = False
        self._met: dict[tuple[type[DatabaseAway], str], float] = {}

    def note(self, failure: DatabaseAway) -> DatabaseAway:
        now, key = time.monotonic(), (type(failure), str(failure))
        self._met = {other: at for other, at in self._met.items() if now - at < FORGET_AFTER}
        if key not in self._met:
            log.warning(failure.warning, str(failure))
        self._met[key] = now
        self.outage |= failure.affects_all
        self.unwritable |= isinstance(failure, DatabaseUnwritable)
        return failure

    def note_recovery(self) -> None:
        if self.outage:
            log.warning("The database can store again." if self.unwritable else "The database is back.")
            self.outage = self.unwritable = False
            self._met = {key: at for key, at in self._met.items() if not key[0].affects_all}
