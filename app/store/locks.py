"""Keeping a frozen server's locks from holding up the others on its Postgres.

Limits are set for one transaction at a time, since a pooler may give each of them another session.
"""

from sqlalchemy import text

LOCK_PATIENCE_MS = 10  # a statement has a connection and a batch waiting, so it gives up and comes back
IDLE_PATIENCE = 4  # seconds that a transaction may wait for its server
COMMAND_PATIENCE = 30  # likewise for a migration or a pruning
# A lock's timeout, a deadlock, and a transaction that idled too long. After each, nothing was committed.
ROLLED_BACK = ("55P03", "40P01", "25P03")

# A condition that is always true, for a statement that commits by itself.
WITHOUT_WAITING = f"(SELECT set_config('lock_timeout', '{LOCK_PATIENCE_MS}', true)) IS NOT NULL"

# Between the statements of an `executemany`, Postgres counts a session as active, and so sets it no limit.
END_STALLED = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = 'friday-write'
      AND state = 'active' AND wait_event = 'ClientRead'
      AND extract(epoch FROM clock_timestamp() - query_start) > :seconds
""")


def limit_idling(seconds: float) -> str:
    return f"SET LOCAL idle_in_transaction_session_timeout = {round(seconds * 1000)}"


def begin() -> str:
    """One message, so that there is no moment at which the transaction has no limits."""
    return (
        f"BEGIN ISOLATION LEVEL READ COMMITTED; {limit_idling(IDLE_PATIENCE)}; "
        f"SET LOCAL lock_timeout = {LOCK_PATIENCE_MS}; SET LOCAL application_name = 'friday-write'"
    )
