"""What one visitor may be told of a damaged table."""

from dataclasses import dataclass
from typing import Literal

from app.store.store import Store
from app.tables.model.clock_and_tokens import digest
from app.tables.model.damage import Damaged, read_table
from app.tables.model.viewer import player_with


@dataclass(frozen=True, slots=True)
class DamageReport:
    """It does not say how much going back would undo, since a hidden step may be all of it."""

    table_id: str
    can_go_back: bool = False  # false if its document is what cannot be read
    is_player: bool = False
    way_out: Literal["leave", "unlist"] | None = None


async def damage_report(store: Store, table_id: str, token: str) -> DamageReport:
    row = await store.table(table_id)
    try:
        table = read_table(row) if row else None
    except Damaged:
        table = None
    if table is None:
        listed = any(row.id == table_id for row in await store.tables_with_key(digest(token)))
        return DamageReport(table_id, way_out="unlist" if listed else None)
    if not (me := player_with(table, token)):
        return DamageReport(table_id, table.started)
    alone = all(other is me or other.spectator for other in table.players)
    return DamageReport(table_id, table.started, not me.spectator, "unlist" if alone else "leave")
