"""When each table next needs the server, and the outbox of alerts.

A claim moves a row's time on a little, so that no other server takes it unless the claimer dies.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Table, case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import Database
from app.store.rows import AlertRow, FollowUp
from app.store.schema import due, outbox


async def write_follow_up(
    database: Database, connection: AsyncConnection, table_id: str, follow_up: FollowUp
) -> None:
    """Part of the commit of a move, or of a change to the table."""
    if follow_up.due is not None:
        upsert = database.insert(due).on_conflict_do_update(
            index_elements=[due.c.table_id], set_={"at": follow_up.due}
        )
        await connection.execute(upsert, {"table_id": table_id, "at": follow_up.due})
    if follow_up.alerts:
        insert = database.insert(outbox)
        new = insert.excluded
        at = case((outbox.c.held_until > new.at, outbox.c.held_until), else_=new.at)
        upsert = insert.on_conflict_do_update(
            index_elements=[outbox.c.table_id, outbox.c.receiver],
            set_={"id": new.id, "kind": new.kind, "at": at, "tries": 0},
        )
        await connection.execute(upsert, [alert._asdict() for alert in follow_up.alerts])


async def _earliest(database: Database, table: Table) -> float | None:
    async with database.connect() as connection:
        at: float | None = await connection.scalar(select(func.min(table.c.at)))
        return at


async def _claim(
    database: Database, table: Table, now: float, most: int, **values: float
) -> list[dict[str, Any]]:
    """Set `values` in the rows that are due first, and return those. SQLite 3.34 has no RETURNING."""
    first = select(table).where(table.c.at <= now).order_by(table.c.at).limit(most)
    claimed = []
    async with database.transaction() as connection:
        for row in (await connection.execute(first.with_for_update(skip_locked=True))).mappings().all():
            # SQLite locks nothing until the first write.
            unchanged = (table.c[name] == value for name, value in row.items())
            if (await connection.execute(update(table).where(*unchanged).values(values))).rowcount:
                claimed.append({**row, **values})
    return claimed


class DueTimes:
    """A stored time is never later than the need. One that is too early costs a look at the table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def earliest(self) -> float | None:
        return await _earliest(self._database, due)

    async def claim(self, now: float, until: float, most: int) -> Sequence[str]:
        return [row["table_id"] for row in await _claim(self._database, due, now, most, at=until)]

    async def settle(self, table_id: str, claimed_until: float, at: float | None) -> None:
        """Store a claimed table's next time, unless a commit has stored one since the claim."""
        ours = (due.c.table_id == table_id) & (due.c.at == claimed_until)
        async with self._database.connect() as connection:
            await connection.execute(
                delete(due).where(ours) if at is None else update(due).where(ours).values(at=at)
            )


class Outbox:
    """One row a receiver: a newer alert replaces an unsent one, and waits for as long as that was held."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def earliest(self) -> float | None:
        return await _earliest(self._database, outbox)

    async def claim(self, now: float, until: float, most: int) -> list[AlertRow]:
        rows = await _claim(self._database, outbox, now, most, at=until, held_until=until)
        return [AlertRow(**row) for row in rows]

    async def hold(self, alert: AlertRow, until: float, *, failed: bool = False) -> AlertRow | None:
        """Send this receiver nothing before then. None if the claim has passed to someone else."""
        hold = update(outbox).where(_claimed(alert))
        hold = hold.values(at=until, held_until=until, tries=outbox.c.tries + int(failed))
        async with self._database.connect() as connection:
            held = (await connection.execute(hold)).rowcount
        return alert._replace(at=until, held_until=until) if held else None

    async def finish(self, alert: AlertRow, now: float, told: str) -> bool:
        """False if a newer alert has taken this one's place. That is then due."""
        release = update(outbox).where(_receiver(alert)).values(held_until=0)
        release = release.values(told=told, told_at=now) if told else release
        async with self._database.connect() as connection:
            if (await connection.execute(release.where(outbox.c.id == alert.id).values(at=None))).rowcount:
                return True
            await connection.execute(release.values(at=now))
        return False


def _receiver(alert: AlertRow) -> ColumnElement[bool]:
    return (outbox.c.table_id == alert.table_id) & (outbox.c.receiver == alert.receiver)


def _claimed(alert: AlertRow) -> ColumnElement[bool]:
    return _receiver(alert) & (outbox.c.held_until == alert.held_until)
