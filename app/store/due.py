"""When each table next needs the server, and the outbox of alerts.

A claim moves a row's time on a little, so that no other server takes it unless the claimer dies.
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from operator import itemgetter
from typing import Any

from sqlalchemy import Table, Update, bindparam, case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.batches import Batches, PatientWrites
from app.store.database import Database
from app.store.failures import RowLocked
from app.store.rows import AlertRow, FollowUp
from app.store.schema import due, outbox

_RECEIVER = (outbox.c.table_id == bindparam("table")) & (outbox.c.receiver == bindparam("to"))
_HOLD = (
    update(outbox)
    .where(_RECEIVER, outbox.c.held_until == bindparam("claimed"))
    .values(at=bindparam("until"), held_until=bindparam("until"), tries=outbox.c.tries + bindparam("failed"))
)
_LEFT: dict[str, Any] = {
    "kind": case((outbox.c.id == bindparam("its_id"), ""), else_=outbox.c.kind),
    "ended": case((outbox.c.ended == bindparam("its_ended"), 0), else_=outbox.c.ended),
    "claim": case((outbox.c.claim == bindparam("its_claim"), ""), else_=outbox.c.claim),
}
_ANY_LEFT = (_LEFT["kind"] != "") | (_LEFT["ended"] != 0) | (_LEFT["claim"] != "")
_FINISH = (
    update(outbox)
    .where(_RECEIVER)
    .values(**_LEFT, at=case((_ANY_LEFT, bindparam("now", type_=outbox.c.at.type))), held_until=0, tries=0)
)
_STILL_CLAIMED = (due.c.table_id == bindparam("table")) & (due.c.at == bindparam("claimed"))


async def write_follow_ups(
    database: Database, connection: AsyncConnection, follow_ups: Mapping[str, FollowUp]
) -> None:
    """Part of the commit of moves, or of changes to tables. They are by table, sorted."""
    if times := [{"table_id": id, "at": one.due} for id, one in follow_ups.items() if one.due is not None]:
        insert = database.insert(due)
        await connection.execute(
            insert.on_conflict_do_update(index_elements=[due.c.table_id], set_={"at": insert.excluded.at}),
            times,
        )
    if alerts := [alert._asdict() for one in follow_ups.values() for alert in one.alerts]:
        insert = database.insert(outbox)
        new, old = insert.excluded, outbox.c
        news = {
            "id": case((new.kind != "", new.id), else_=old.id),
            "kind": case((new.kind != "", new.kind), else_=old.kind),
            "ended": case((new.ended != 0, new.ended), else_=old.ended),
            "claim": case((new.claim != "", new.claim), else_=old.claim),
            "at": case((old.held_until > new.at, old.held_until), else_=new.at),
            "tries": 0,
        }
        await connection.execute(
            insert.on_conflict_do_update(index_elements=[old.table_id, old.receiver], set_=news), alerts
        )


async def _earliest(database: Database, table: Table) -> float | None:
    async with database.connect() as connection:
        at: float | None = await connection.scalar(select(func.min(table.c.at)))
        return at


async def _claim(
    database: Database, table: Table, now: float, most: int, **values: float
) -> list[dict[str, Any]]:
    """Set `values` in the rows that are due first, and return those. SQLite 3.34 has no RETURNING."""
    first = select(table).where(table.c.at <= now).order_by(table.c.at).limit(most)
    same = update(table).where(*(column == bindparam(f"its_{column.name}") for column in table.primary_key))
    async with database.transaction() as connection:
        if not database.is_postgres:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")  # or nothing is locked until the write
        if rows := (await connection.execute(first.with_for_update(skip_locked=True))).mappings().all():
            found = [{f"its_{column.name}": row[column.name] for column in table.primary_key} for row in rows]
            await connection.execute(same.values(values), found)
    if not rows:  # what is due may be locked
        await database.end_stalled_writes()
    return [{**row, **values} for row in rows]


class DueTimes:
    """A stored time is never later than the need. One that is too early costs a look at the table."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._settling = Batches(self._settle, itemgetter("table"))

    async def earliest(self) -> float | None:
        return await _earliest(self._database, due)

    async def claim(self, now: float, until: float, most: int) -> Sequence[str]:
        return [row["table_id"] for row in await _claim(self._database, due, now, most, at=until)]

    async def settle(self, table_id: str, claimed_until: float, at: float | None) -> None:
        """Store a claimed table's next time, unless a commit has stored one since the claim."""
        with suppress(RowLocked):  # such a commit is under way, and if it fails the claim runs out
            await self._settling.ask({"table": table_id, "claimed": claimed_until, "next": at})

    async def _settle(self, times: list[dict[str, Any]]) -> list[None]:
        async with self._database.transaction() as connection:
            if later := [time for time in times if time["next"] is not None]:
                await connection.execute(
                    update(due).where(_STILL_CLAIMED).values(at=bindparam("next")), later
                )
            if never := [time for time in times if time["next"] is None]:
                await connection.execute(delete(due).where(_STILL_CLAIMED), never)
        return [None] * len(times)


class Outbox:
    """One row a receiver: newer news replaces unsent news of its sort, and waits while the row is held."""

    def __init__(self, database: Database) -> None:
        self._database = database
        row_of = itemgetter("table", "to")
        told = _FINISH.values(told=bindparam("about"), told_at=bindparam("now"))
        self._holding = PatientWrites(database, partial(self._change, _HOLD), row_of)
        self._finishing = PatientWrites(database, partial(self._change, _FINISH), row_of)
        self._telling = PatientWrites(database, partial(self._change, told), row_of)
        self._adding = PatientWrites(database, self._add, lambda alert: alert[:2])

    async def earliest(self) -> float | None:
        return await _earliest(self._database, outbox)

    async def claim(self, now: float, until: float, most: int) -> list[AlertRow]:
        rows = await _claim(self._database, outbox, now, most, at=until, held_until=until)
        return [AlertRow(**row) for row in rows]

    async def add_where_idle(self, alerts: Iterable[AlertRow]) -> None:
        """For receivers that have nothing waiting to be sent."""
        await asyncio.gather(*map(self._adding.ask, alerts))

    async def _add(self, alerts: list[AlertRow]) -> list[None]:
        insert = self._database.insert(outbox)
        upsert = insert.on_conflict_do_update(
            index_elements=[outbox.c.table_id, outbox.c.receiver],
            set_={name: insert.excluded[name] for name in ("id", "kind", "at")},
            where=outbox.c.at.is_(None),
        )
        async with self._database.transaction() as connection:
            await connection.execute(upsert, [alert._asdict() for alert in alerts])
        return [None] * len(alerts)

    async def hold(self, alert: AlertRow, until: float, *, failed: bool = False) -> AlertRow | None:
        """Send this receiver nothing before then. None if the claim has passed to someone else."""
        values = {"claimed": alert.held_until, "until": until, "failed": int(failed)}
        row = await self._holding.ask({"table": alert.table_id, "to": alert.receiver} | values)
        return alert._replace(at=until, held_until=until) if row and row.held_until == until else None

    async def finish(self, alert: AlertRow, now: float, told: str) -> bool:
        """Take the alert's news out of its row. False if the row has other news, which is then due."""
        values: dict[str, Any] = {"table": alert.table_id, "to": alert.receiver, "now": now}
        values |= {"its_id": alert.kind and alert.id, "its_ended": alert.ended, "its_claim": alert.claim}
        row = await (self._telling.ask(values | {"about": told}) if told else self._finishing.ask(values))
        return row is None or row.at is None

    async def _change(self, statement: Update, changes: list[dict[str, Any]]) -> list[AlertRow | None]:
        """Each row as it is afterwards."""
        changed = select(outbox).where(outbox.c.table_id.in_([change["table"] for change in changes]))
        async with self._database.transaction() as connection:
            await connection.execute(statement, changes)
            rows = [AlertRow(**row) for row in (await connection.execute(changed)).mappings()]
        found = {(row.table_id, row.receiver): row for row in rows}
        return [found.get((change["table"], change["to"])) for change in changes]
