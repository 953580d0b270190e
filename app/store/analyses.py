"""The stored analyses, and the moves that one is made from."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import delete, exc, select

from app.store.database import Database
from app.store.rows import MoveRow
from app.store.schema import analyses, moves


async def read_analysis(database: Database, table_id: str, game: int) -> str | None:
    query = select(analyses.c.document).where(analyses.c.table_id == table_id, analyses.c.game == game)
    async with database.connect() as connection:
        document: str | None = await connection.scalar(query)
        return document


async def add_analysis(database: Database, table_id: str, game: int, document: str) -> None:
    """The first to be stored stands."""
    row = {"table_id": table_id, "game": game, "document": document}
    with suppress(exc.IntegrityError):  # the table was pruned meanwhile
        async with database.connect() as connection:
            await connection.execute(database.insert(analyses).on_conflict_do_nothing(), row)


async def forget_analysis(database: Database, table_id: str, game: int) -> None:
    """It is made again when it is next asked for."""
    async with database.connect() as connection:
        await connection.execute(
            delete(analyses).where(analyses.c.table_id == table_id, analyses.c.game == game)
        )


async def read_moves(database: Database, table_id: str, game: int, seqs: Sequence[int]) -> list[MoveRow]:
    query = select(moves).where(moves.c.table_id == table_id, moves.c.game == game, moves.c.seq.in_(seqs))
    async with database.connect() as connection:
        return [MoveRow(*row) for row in await connection.execute(query.order_by(moves.c.seq))]
