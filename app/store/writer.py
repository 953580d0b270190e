"""Committing moves. Those that arrive while one commit is under way share the next."""

import asyncio

from sqlalchemy import text

from app.store.database import Database
from app.store.rows import MoveRow

BATCH = 200
# A commit costs much the same for one move as for many. These turns of the event loop take microseconds
# when it is idle, and when it is busy they let the moves that are on their way join the batch.
GATHERING_TURNS = 4

_Entry = tuple[int, MoveRow, asyncio.Future[bool]]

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

    async def write(self, move: MoveRow, revision: int) -> bool:
        """True once the move is committed; False if its number is taken or the table has moved on."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((revision, move, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return bool(await done)

    async def _drain(self) -> None:
        while self._waiting:
            for _ in range(GATHERING_TURNS):
                await asyncio.sleep(0)
            batch, self._waiting = self._take_batch()
            try:
                written = await self._commit([(revision, move) for revision, move, _ in batch])
            except Exception as error:
                for *_, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for _, move, done in batch:
                    if not done.cancelled():
                        done.set_result(move.table_id in written)

    def _take_batch(self) -> tuple[list[_Entry], list[_Entry]]:
        """The next batch and the rest. A batch has one move a table, so the table names the winner."""
        batch: dict[str, _Entry] = {}
        rest = []
        for entry in self._waiting:
            if entry[1].table_id in batch or len(batch) == BATCH:
                rest.append(entry)
            else:
                batch[entry[1].table_id] = entry
        # Two servers that insert in the same order cannot deadlock.
        return [batch[table_id] for table_id in sorted(batch)], rest

    async def _commit(self, batch: list[tuple[int, MoveRow]]) -> set[str]:
        if self._database.is_postgres:
            columns = zip(*((revision, *move) for revision, move in batch), strict=True)
            async with self._database.connect() as connection:
                result = await connection.exec_driver_sql(_MANY, tuple(map(list, columns)))
                return set(result.scalars())
        written = set()
        async with self._database.transaction() as connection:
            for revision, move in batch:
                if (await connection.execute(_ONE, {"revision": revision, **move._asdict()})).rowcount:
                    written.add(move.table_id)
        return written
