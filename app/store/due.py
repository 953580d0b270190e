"""When each table next needs the server, and the outbox of alerts.

A claim moves a row's time on a little, so that no other server takes it unless the claimer dies.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Table, case, delete, func, select, tuple_, update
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


def _first_due(table: Table, now: float, most: int) -> ColumnElement[bool]:
    key = list(table.primary_key)
    first = select(*key).where(table.c.at <= now).order_by(table.c.at).limit(most)
    return tuple_(*key).in_(first.with_for_update(skip_locked=True))


class DueTimes:
    """A stored time is never later than the need. One that is too early costs a look at the table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def earliest(self) -> float | None:
        return await _earliest(self._database, due)

    async def claim(self, now: float, until: float, most: int) -> Sequence[str]:
        claim = update(due).where(_first_due(due, now, most)).values(at=until).returning(due.c.table_id)
        async with self._database.connect() as connection:
            return (await connection.scalars(claim)).all()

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
        claim = update(outbox).where(_first_due(outbox, now, most)).values(at=until, held_until=until)
        async with self._database.connect() as connection:
            return [AlertRow._make(row) for row in await connection.execute(claim.returning(outbox))]

    async def hold(self, alert: AlertRow, until: float, *, failed: bool = False) -> AlertRow | None:
        """Send this receiver nothing before then. None if the claim has passed to someone else."""
        hold = update(outbox).where(_claimed(alert)).returning(outbox)
        hold = hold.values(at=until, held_until=until, tries=outbox.c.tries + int(failed))
        async with self._database.connect() as connection:
            row = (await connection.execute(hold)).first()
        return alert._replace(at=until, held_until=until) if row else None

    async def finish(self, alert: AlertRow, now: float) -> None:
        """Remove the alert. If a newer one has taken its place, that is due now."""
        same = _receiver(alert) & (outbox.c.id == alert.id)
        async with self._database.connect() as connection:
            if not (await connection.execute(delete(outbox).where(same))).rowcount:
                await connection.execute(update(outbox).where(_claimed(alert)).values(at=now, held_until=0))


def _receiver(alert: AlertRow) -> ColumnElement[bool]:
    return (outbox.c.table_id == alert.table_id) & (outbox.c.receiver == alert.receiver)


def _claimed(alert: AlertRow) -> ColumnElement[bool]:
    return _receiver(alert) & (outbox.c.held_until == alert.held_until)
