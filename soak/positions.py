"""Where a table stands, read past the servers, since a request might wake one that had stalled."""

from dataclasses import dataclass

from sqlalchemy import select

from app.engine.game import UNDO
from app.store.database import blocking_connection, parse_url
from app.store.rows import MoveRow
from app.store.schema import moves, tables
from app.tables.model import plans
from app.tables.model.due_times import is_answered_for
from app.tables.model.match import Match
from app.tables.model.table import Table


@dataclass
class Position:
    table: Table
    match: Match | None

    @property
    def mark(self) -> tuple[int, int]:
        """Rises with every stored move."""
        return self.table.number, self.match.seq if self.match else -1

    @property
    def waiting(self) -> list[str]:
        """The seats that have something to decide."""
        if not (match := self.match) or match.result:
            return []
        return [s for s in match.turn.seats if any(a.kind != UNDO for a in match.actions(self.table, s))]

    @property
    def is_the_servers_move(self) -> bool:
        """For a bot, a plan, an only answer or a running clock."""
        table, match = self.table, self.match
        if not (match and self.waiting):
            return False
        return bool(
            (table.clock and table.paused_at is None)
            or plans.needing_attention(table, match)
            or any(table.seats[s].bot or is_answered_for(table, match, match.state, s) for s in self.waiting)
        )


def read_positions(database_url: str) -> dict[str, Position]:
    found = {}
    stateless = [moves.c[name] for name in MoveRow._fields if name != "state"]
    with blocking_connection(parse_url(database_url)) as connection:
        connection.execution_options(isolation_level="REPEATABLE READ")
        for (document,) in connection.execute(select(tables.c.document)).all():
            table, match = Table.model_validate_json(document), None
            game = (moves.c.table_id == table.id) & (moves.c.game == table.number)
            if rows := [
                MoveRow(*r) for r in connection.execute(select(*stateless).where(game).order_by("seq"))
            ]:
                state = connection.scalars(
                    select(moves.c.state).where(game, moves.c.seq == rows[-1].seq)
                ).one()
                match = Match(table, rows, table.rules.load(state))
            found[table.id] = Position(table, match)
    return found
