"""The queries that a running server makes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from sqlalchemy import BindParameter, Column, Executable, Row, Select, bindparam, case, delete, func, select

from app.store.batches import Batches
from app.store.database import COUNTING_ROWS, Database
from app.store.due import DueTimes, Outbox
from app.store.rows import Head, MessageRow, MoveRow, PresenceRow, TableRow
from app.store.schema import keys, messages, moves, presence, server_keys, servers, tables
from app.store.writer import MoveWriter, PresenceWriter, TableWriter

AnyRow = Row[*tuple[Any, ...]]

_MOST_VALUES = 900  # in one query: an old SQLite takes 999

# The queries that load a room each take many tables, and give a table's id first.
_IDS: BindParameter[Any] = bindparam("ids", expanding=True)
_WITHOUT_STATE = [moves.c[name] for name in MoveRow._fields if name != "state"]
_LAST_MOVE = select(func.max(moves.c.seq)).where(
    moves.c.table_id == tables.c.id, moves.c.game == tables.c.game
)
_LAST_MESSAGE = select(func.max(messages.c.seq)).where(messages.c.table_id == tables.c.id)
_HEADS = select(
    tables.c.id,
    tables.c.revision,
    func.coalesce(_LAST_MOVE.scalar_subquery(), -1),
    func.coalesce(_LAST_MESSAGE.scalar_subquery(), -1),
).where(tables.c.id.in_(_IDS))
_LAST_MOVES = (
    select(moves)
    .join(tables, (tables.c.id == moves.c.table_id) & (tables.c.game == moves.c.game))
    .where(tables.c.id.in_(_IDS), moves.c.seq == _LAST_MOVE.correlate(tables).scalar_subquery())
)
_TABLES = select(tables).where(tables.c.id.in_(_IDS))
_CHATS = select(messages).where(messages.c.table_id.in_(_IDS)).order_by(messages.c.table_id, messages.c.seq)
_PRESENCE = (
    select(presence, servers.c.at)
    .outerjoin(servers, servers.c.id == presence.c.server)
    .where(presence.c.table_id.in_(_IDS))
)
_LATEST = (
    select(moves.c.table_id, moves.c.game, func.max(moves.c.seq).label("seq"))
    .join(tables, (tables.c.id == moves.c.table_id) & (tables.c.game == moves.c.game))
    .where(tables.c.id.in_(_IDS))
    .group_by(moves.c.table_id, moves.c.game)
    .subquery()
)
_GAMES = (
    select(*_WITHOUT_STATE, case((moves.c.seq == _LATEST.c.seq, moves.c.state), else_=""))
    .join(_LATEST, (_LATEST.c.table_id == moves.c.table_id) & (_LATEST.c.game == moves.c.game))
    .order_by(moves.c.table_id, moves.c.seq)
)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.add_move = MoveWriter(database).write
        self.save_table = TableWriter(database).write
        self.save_presence = PresenceWriter(database).write
        self.due = DueTimes(database)
        self.outbox = Outbox(database)
        self._heads, self._tables, self._chats, self._presence, self._games = (
            Batches(partial(self._read_by_table, query)).ask
            for query in (_HEADS, _TABLES, _CHATS, _PRESENCE, _GAMES)
        )

    async def _read(self, query: Executable, **values: object) -> Sequence[AnyRow]:
        async with self.database.connect() as connection:
            return (await connection.execute(query, values)).all()

    async def _read_by_table(self, query: Executable, table_ids: list[str]) -> list[list[AnyRow]]:
        found = defaultdict(list)
        for row in await self._read(query, ids=list(set(table_ids))):
            found[row[0]].append(row)
        return [found[table_id] for table_id in table_ids]

    async def _read_at(self, query: Select[Any], seq: Column[int], seqs: Collection[int]) -> list[AnyRow]:
        ordered, rows = sorted(seqs), list[AnyRow]()
        for first in range(0, len(ordered), _MOST_VALUES):
            some = ordered[first : first + _MOST_VALUES]
            # The range keeps a planner with no statistics, as after an import, from reading the table's rows.
            rows += await self._read(query.where(seq.in_(some), seq.between(some[0], some[-1])).order_by(seq))
        return rows

    async def ping(self) -> None:
        await self.database.check()

    async def heads(self, table_ids: Collection[str]) -> dict[str, Head]:
        ids = list(table_ids)
        rows = await (self._heads(ids[0]) if len(ids) == 1 else self._read(_HEADS, ids=ids))
        return {row[0]: Head(*row[1:]) for row in rows}

    async def table(self, table_id: str) -> TableRow | None:
        rows = await self._tables(table_id)
        return TableRow(*rows[0]) if rows else None

    async def tables_with_key(self, digest: str, limit: int | None = None) -> list[TableRow]:
        query = select(tables).join(keys).where(keys.c.digest == digest).order_by(tables.c.at.desc())
        return [TableRow(*row) for row in await self._read(query.limit(limit))]

    async def forget_key(self, digest: str, table_id: str) -> None:
        async with self.database.connect() as connection:
            await connection.execute(delete(keys).where(keys.c.digest == digest, keys.c.table_id == table_id))

    async def current_game(self, table_id: str) -> list[MoveRow]:
        """Its moves, of which only the last has its state."""
        return [MoveRow(*row) for row in await self._games(table_id)]

    async def moves(self, table_id: str, game: int, first: int = 0, *, states: bool = False) -> list[MoveRow]:
        query = select(moves) if states else select(*_WITHOUT_STATE)
        query = query.where(moves.c.table_id == table_id, moves.c.game == game, moves.c.seq >= first)
        return [MoveRow(*row) for row in await self._read(query.order_by(moves.c.seq))]

    async def moves_at(self, table_id: str, game: int, seqs: Collection[int]) -> list[MoveRow]:
        """Without their states."""
        query = select(*_WITHOUT_STATE).where(moves.c.table_id == table_id, moves.c.game == game)
        return [MoveRow(*row) for row in await self._read_at(query, moves.c.seq, seqs)]

    async def move(self, table_id: str, game: int, seq: int | None = None) -> MoveRow | None:
        """One move with its state: the last, unless `seq` says which."""
        query = select(moves).where(moves.c.table_id == table_id, moves.c.game == game)
        query = (
            query.order_by(moves.c.seq.desc()).limit(1) if seq is None else query.where(moves.c.seq == seq)
        )
        rows = await self._read(query)
        return MoveRow(*rows[0]) if rows else None

    async def last_moves(self, table_ids: Collection[str]) -> dict[tuple[str, int], MoveRow]:
        """The last move of each table's current game, with its state, by table and game."""
        rows = [MoveRow(*row) for row in await self._read(_LAST_MOVES, ids=list(table_ids))]
        return {(row.table_id, row.game): row for row in rows}

    async def args_of(
        self, table_id: str, game: int, action: str, set_aside: Collection[int] = ()
    ) -> str | None:
        """The arguments that an action was accepted with, if it was and its move still stands."""
        found = (moves.c.table_id == table_id) & (moves.c.game == game) & (moves.c.action == action)
        rows = await self._read(select(moves.c.seq, moves.c.args).where(found))
        return next((args for seq, args in rows if seq not in set_aside), None)

    async def messages(self, table_id: str, first: int) -> list[MessageRow]:
        if first == 0:
            return [MessageRow(*row) for row in await self._chats(table_id)]
        query = select(messages).where(messages.c.table_id == table_id, messages.c.seq >= first)
        return [MessageRow(*row) for row in await self._read(query.order_by(messages.c.seq))]

    async def messages_at(self, table_id: str, seqs: Collection[int]) -> list[MessageRow]:
        query = select(messages).where(messages.c.table_id == table_id)
        return [MessageRow(*row) for row in await self._read_at(query, messages.c.seq, seqs)]

    async def add_message(self, message: MessageRow) -> bool:
        """False if its number is taken."""
        statement = self.database.insert(messages).on_conflict_do_nothing()
        async with self.database.connect() as connection:
            added = await connection.execute(statement, message._asdict(), execution_options=COUNTING_ROWS)
            return bool(added.rowcount)

    async def presence(self, table_id: str) -> list[tuple[PresenceRow, float | None]]:
        """Each player's row, with the last heartbeat of the server that it names."""
        return [(PresenceRow(*row[:-1]), row[-1]) for row in await self._presence(table_id)]

    async def server_key(self, name: str, proposed: str) -> str:
        """The key of that name, which is the first that any server proposed."""
        async with self.database.connect() as connection:
            first = self.database.insert(server_keys).on_conflict_do_nothing()
            await connection.execute(first, {"name": name, "secret": proposed})
            return str(
                await connection.scalar(select(server_keys.c.secret).where(server_keys.c.name == name))
            )

    async def beat(self, server: str, now: float, since: float) -> frozenset[str]:
        """Note that `server` is alive, and name every server that has been since then."""
        upsert = self.database.insert(servers).on_conflict_do_update(
            index_elements=[servers.c.id], set_={"at": now}
        )
        async with self.database.connect() as connection:
            await connection.execute(upsert, {"id": server, "at": now})
            return frozenset(await connection.scalars(select(servers.c.id).where(servers.c.at >= since)))
