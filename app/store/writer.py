"""Committing moves. Those that arrive while one commit is under way share the next."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import Database
from app.store.due import write_follow_up
from app.store.rows import NO_FOLLOW_UP, FollowUp, MoveRow

BATCH = 200
# A commit costs much the same for one move as for many. These turns of the event loop take microseconds
# when it is idle, and when it is busy they let the moves that are on their way join the batch.
GATHERING_TURNS = 4


class _Entry(NamedTuple):
    revision: int
    move: MoveRow
    follow_up: FollowUp
    done: asyncio.Future[bool]


_COLUMNS = ", ".join(MoveRow._fields)
# The join refuses a move that was made on an outdated table: its seat may have changed hands.
_MANY = f"""
    INSERT INTO moves ({_COLUMNS})
    SELECT {", ".join(f"new.{name}" for name in MoveRow._fields)}
    FROM unnest(%b::int[], %b::text[], %b::int[], %b::int[], %b::text[], %b::text[], %b::text[], %b::text[],
                %b::text[], %b::text[], %b::float8[], %b::text[]) AS new (revision, {_COLUMNS})
    WHERE new.revision = (SELECT revision FROM tables WHERE id = new.table_id)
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


class MoveWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Entry] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, move: MoveRow, revision: int, follow_up: FollowUp = NO_FOLLOW_UP) -> bool:
        """True once the move is committed; False if its number is taken or the table has moved on."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Entry(revision, move, follow_up, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return bool(await done)

    async def _drain(self) -> None:
        while self._waiting:
            for _ in range(GATHERING_TURNS):
                await asyncio.sleep(0)
            batch, self._waiting = self._take_batch()
            try:
                written = await self._commit(batch)
            except Exception as error:
                for *_, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for _, move, _, done in batch:
                    if not done.cancelled():
                        done.set_result(move.table_id in written)

    def _take_batch(self) -> tuple[list[_Entry], list[_Entry]]:
        """The next batch and the rest. A batch has one move a table, so the table names the winner."""
        batch: dict[str, _Entry] = {}
        rest = []
        for entry in self._waiting:
            if entry.move.table_id in batch or len(batch) == BATCH:
                rest.append(entry)
            else:
                batch[entry.move.table_id] = entry
        # Two servers that insert in the same order cannot deadlock.
        return [batch[table_id] for table_id in sorted(batch)], rest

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
            for entry in batch:
                if entry.move.table_id in written:
                    await write_follow_up(database, connection, entry.move.table_id, entry.follow_up)
        return written

    async def _insert(self, connection: AsyncConnection, batch: list[_Entry]) -> set[str]:
        if self._database.is_postgres:
            return set((await connection.exec_driver_sql(_MANY, _move_columns(batch))).scalars())
        written = set()
        for revision, move, *_ in batch:
            if (await connection.execute(_ONE, {"revision": revision, **move._asdict()})).rowcount:
                written.add(move.table_id)
        return written


def _columns(rows: Iterable[tuple[object, ...]]) -> tuple[list[object], ...]:
    return tuple(map(list, zip(*rows, strict=True)))


def _move_columns(batch: list[_Entry]) -> tuple[list[object], ...]:
    return _columns((entry.revision, *entry.move) for entry in batch)
