"""A game's moves with their states, a few at a time, with no connection held in between."""

import asyncio
from collections.abc import AsyncIterator

from sqlalchemy import select

from app.store.database import Database
from app.store.rows import MoveRow
from app.store.schema import moves

PAGE = 25  # moves


async def pages_up_to(database: Database, last: MoveRow) -> AsyncIterator[list[MoveRow]]:
    first = 0
    while first <= last.seq:
        # A reader who hangs up must not cancel a query: that would cost the pool its connection.
        rows = await asyncio.shield(_page(database, first, last))
        if not rows:
            raise LookupError(f"Table {last.table_id} was deleted while its record was being read.")
        first = rows[-1].seq + 1
        yield rows


async def _page(database: Database, first: int, last: MoveRow) -> list[MoveRow]:
    query = select(moves).where(
        moves.c.table_id == last.table_id, moves.c.game == last.game, moves.c.seq.between(first, last.seq)
    )
    async with database.connect() as connection:
        return [MoveRow(*row) for row in await connection.execute(query.order_by(moves.c.seq).limit(PAGE))]
