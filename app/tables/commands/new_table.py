"""Making a table."""

from collections.abc import Mapping

from app.engine.game import QuickStart
from app.store.rows import TableRow
from app.tables.commands import access, hosting, seating
from app.tables.model.clock_and_tokens import digest
from app.tables.model.edit import Edit
from app.tables.model.table import Table
from app.tables.model.viewer import player_with
from app.tables.runtime.room import Room
from app.tables.runtime.runtime import Runtime


async def create_table(
    runtime: Runtime, game: str, options: Mapping[str, object], name: str, token: str, *, request: str = ""
) -> Room:
    """The same `request` from the same token, as from a double tap, gives the same table."""
    sources = runtime.sources
    table = Table(id="", game=game, options={}, invite=sources.code(), watch=sources.code())
    hosting.lay_out(table, game, options)
    table.id = sources.table_id()
    if request:
        table.id = digest(f"{token} {request}")[: len(table.id)]
    while True:
        fresh = table.model_copy(deep=True)
        access.add_player(fresh, name, token)
        row = TableRow(fresh.id, 1, fresh.number, fresh.model_dump_json(), sources.now())
        await runtime.store.save_table(row, fresh.keys(), None)
        room = await runtime.open(fresh.id)
        if founder := player_with(room.table, token):
            room.presence.touch(founder.id, sources.now())
            return room
        table.id = sources.table_id()


def start_quickly(edit: Edit, quick: QuickStart) -> None:
    if edit.table.played:
        return  # the first of two taps has done it
    for seat in edit.table.seats:
        if seat in quick.seats:
            seating.take(edit, seat)
        else:
            seating.seat_bot(edit, seat, quick.level)
    hosting.start(edit)
