"""Committing moves, changes to tables, and presence. Those that arrive during one commit share the next."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, exc, insert, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.batches import Batches, PatientWrites
from app.store.database import Database
from app.store.due import write_follow_ups
from app.store.failures import RowLocked
from app.store.locks import WITHOUT_WAITING
from app.store.rows import NO_FOLLOW_UP, FollowUp, MoveRow, PresenceRow, TableRow
from app.store.schema import keys, moves, presence, tables

# These turns of the event loop take microseconds when it is idle.
GATHERING_TURNS = 4


class _Entry(NamedTuple):
    revision: int
    move: MoveRow
    follow_up: FollowUp


class _Change(NamedTuple):
    table: TableRow
    new_keys: Iterable[str]
    move: MoveRow | None
    follow_up: FollowUp


_COLUMNS = ", ".join(MoveRow._fields)
# The join refuses a move that was made on an outdated table: its seat may have changed hands.
_MANY = f"""
    INSERT INTO moves ({_COLUMNS})
    SELECT {", ".join(f"new.{name}" for name in MoveRow._fields)}
    FROM unnest(%b::int[], %b::text[], %b::int[], %b::int[], %b::text[], %b::text[], %b::text[], %b::text[],
                %b::text[], %b::text[], %b::float8[], %b::text[]) AS new (revision, {_COLUMNS})
    WHERE {WITHOUT_WAITING} AND new.revision = (SELECT revision FROM tables WHERE id = new.table_id)
    ON CONFLICT DO NOTHING RETURNING table_id
"""
_MANY_WITH_DUE = f"""
    WITH written AS ({_MANY}), timed AS (
        INSERT INTO due SELECT * FROM unnest(%b::text[], %b::float8[]) AS new (table_id, at)
        WHERE table_id IN (SELECT table_id FROM written) ORDER BY table_id
        ON CONFLICT (table_id) DO UPDATE SET at = excluded.at
    )
    SELECT table_id FROM written
"""
_ONE = text(f"""
    INSERT INTO moves ({_COLUMNS})
    SELECT {", ".join(f":{name}" for name in MoveRow._fields)}
    FROM tables WHERE id = :table_id AND revision = :revision
    ON CONFLICT DO NOTHING
""")
_NEXT_REVISION = update(tables).where(
    tables.c.id == bindparam("table"), tables.c.revision == bindparam("was")
)


class MoveWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = PatientWrites(
            database, self._write, lambda entry: entry.move.table_id, GATHERING_TURNS
        )

    async def write(self, move: MoveRow, revision: int, follow_up: FollowUp = NO_FOLLOW_UP) -> bool:
        """True once the move is committed; False if its number is taken or the table has moved on."""
        return await self._batches.ask(_Entry(revision, move, follow_up))

    async def _write(self, batch: list[_Entry]) -> list[bool]:
        written = await self._commit(batch)
        return [entry.move.table_id in written for entry in batch]

    async def _commit(self, batch: list[_Entry]) -> set[str]:
        """One statement on Postgres, unless there are alerts."""
        database = self._database
        if database.is_postgres and not any(entry.follow_up.alerts for entry in batch):
            timed = [(e.move.table_id, e.follow_up.due) for e in batch if e.follow_up.due is not None]
            async with database.connect() as connection:
                result = await connection.exec_driver_sql(
                    _MANY_WITH_DUE if timed else _MANY, _move_columns(batch) + _columns(timed)
                )
                return set(result.scalars())
        async with database.transaction() as connection:
            written = await self._insert(connection, batch)
            later = {e.move.table_id: e.follow_up for e in batch if e.move.table_id in written}
            await write_follow_ups(database, connection, later)
        return written

    async def _insert(self, connection: AsyncConnection, batch: list[_Entry]) -> set[str]:
        if self._database.is_postgres:
            return set((await connection.exec_driver_sql(_MANY, _move_columns(batch))).scalars())
        written = set()
        for revision, move, _ in batch:
            if (await connection.execute(_ONE, {"revision": revision, **move._asdict()})).rowcount:
                written.add(move.table_id)
        return written


class TableWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = PatientWrites(database, self._commit, lambda change: change.table.id)

    async def write(
        self,
        table: TableRow,
        new_keys: Iterable[str],
        move: MoveRow | None,
        follow_up: FollowUp = NO_FOLLOW_UP,
    ) -> bool:
        """Store the table's next revision, with its move if it has one. False if someone else was first."""
        try:
            return await self._batches.ask(_Change(table, tuple(new_keys), move, follow_up))
        except exc.IntegrityError:  # the table's id or the move's number is taken
            return False

    async def _commit(self, batch: list[_Change]) -> list[bool]:
        async with self._database.transaction() as connection:
            stored = [await self._store(connection, change.table) for change in batch]
            won = [change for change, ours in zip(batch, stored, strict=True) if ours]
            if rows := [{"digest": key, "table_id": each.table.id} for each in won for key in each.new_keys]:
                await connection.execute(self._database.insert(keys).on_conflict_do_nothing(), rows)
            if rows := [change.move._asdict() for change in won if change.move]:
                await connection.execute(insert(moves), rows)
            await write_follow_ups(
                self._database, connection, {each.table.id: each.follow_up for each in won}
            )
        return stored

    async def _store(self, connection: AsyncConnection, table: TableRow) -> bool:
        if table.revision == 1:
            await connection.execute(insert(tables), table._asdict())
            return True
        values = table._asdict() | {"table": table.id, "was": table.revision - 1}
        return bool((await connection.execute(_NEXT_REVISION, values)).rowcount)


class PresenceWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batches(self._commit, lambda row: row[:2])

    async def write(self, rows: Iterable[PresenceRow]) -> list[PresenceRow]:
        """Returns those that are locked, which are not waited for."""
        locked = [row for row in await asyncio.gather(*map(self._write, rows)) if row]
        if locked:
            await self._database.end_stalled_writes()
        return locked

    async def _write(self, row: PresenceRow) -> PresenceRow | None:
        try:
            await self._batches.ask(row)
        except RowLocked:
            return row
        except exc.IntegrityError:
            pass  # its table was pruned while a page stood open
        return None

    async def _commit(self, rows: list[PresenceRow]) -> list[None]:
        statement = self._database.insert(presence)
        upsert = statement.on_conflict_do_update(
            index_elements=[presence.c.table_id, presence.c.player],
            set_={name: statement.excluded[name] for name in ("server", "at", "looking")},
        )
        async with self._database.transaction() as connection:
            await connection.execute(upsert, [row._asdict() for row in rows])
        return [None] * len(rows)


def _columns(rows: Iterable[tuple[object, ...]]) -> tuple[list[object], ...]:
    return tuple(map(list, zip(*rows, strict=True)))


def _move_columns(batch: list[_Entry]) -> tuple[list[object], ...]:
    return _columns((entry.revision, *entry.move) for entry in batch)
