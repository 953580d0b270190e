"""Making a table, and finding one's own again."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.engine.game import QuickStart
from app.store.rows import TableRow
from app.tables import access, hosting, seating
from app.tables.edit import Edit
from app.tables.hall import Hall
from app.tables.room import Room
from app.tables.sources import digest
from app.tables.table import Table
from app.tables.viewer import player_with

MOST_LISTED = 24


@dataclass(frozen=True, slots=True)
class Listing:
    """A line of "your tables"."""

    id: str
    game: str
    status: str
    your_turn: bool
    seats: tuple[str, ...]
    others: tuple[str, ...]
    at: float


async def found(hall: Hall, game: str, options: Mapping[str, object], name: str, token: str) -> Room:
    sources = hall.sources
    table = Table(id="", game=game, options={}, invite=sources.code(), watch=sources.code())
    hosting.lay_out(table, game, options)
    while True:
        fresh = table.model_copy(deep=True, update={"id": sources.table_id()})
        access.add_player(fresh, name, token)
        row = TableRow(fresh.id, 1, fresh.number, fresh.model_dump_json(), sources.now())
        if await hall.store.save_table(row, fresh.keys(), None):
            room = await hall.open(fresh.id)
            room.presence.touch(fresh.host, sources.now())
            return room


def start_quickly(edit: Edit, quick: QuickStart) -> None:
    for seat in edit.table.seats:
        if seat in quick.seats:
            seating.take(edit, seat)
        else:
            seating.seat_bot(edit, seat, quick.level)
    hosting.start(edit)


async def tables_of(hall: Hall, token: str) -> list[Listing]:
    """Those that wait for this player come first, and finished ones last. No room is opened."""
    listings = []
    for row in await hall.store.tables_with_key(digest(token), MOST_LISTED):
        table = Table.model_validate_json(row.document)
        if not (me := player_with(table, token)):
            continue
        held, rules = table.held_by(me), table.rules
        status, your_turn, at = "lobby", False, row.at
        if last := await hall.store.move(table.id, table.number):
            state = rules.load(last.state)
            status = "finished" if rules.result(state) else "playing"
            your_turn = any(seat.id in rules.turn(state).seats for seat in held)
            at = table.played[-1].at  # not the last move's time, which may be a secret
        others = tuple(p.name for p in table.players if p is not me and not p.spectator)
        listings.append(
            Listing(table.id, table.game, status, your_turn, tuple(s.name for s in held), others, at)
        )
    return sorted(listings, key=lambda one: (one.status == "finished", not one.your_turn, -one.at))
