"""The list of one's own tables. No room is opened for it, so it starts no bot and no clock."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.game import UnknownFormat
from app.store.failures import DatabaseDamaged
from app.store.rows import MoveRow
from app.store.store import Store
from app.tables.model.clock_and_tokens import digest
from app.tables.model.damage import Damaged, read_table, reading
from app.tables.model.table import Player, Table
from app.tables.model.viewer import player_with
from app.tables.runtime.runtime import Runtime

MOST_LISTED = 24  # of the tables with no game under way


@dataclass(frozen=True, slots=True)
class Listing:
    """A line of "your tables"."""

    id: str
    game: str  # empty if not even that can be read
    status: str
    your_turn: bool
    seats: tuple[str, ...]
    others: tuple[str, ...]
    at: float
    winners: tuple[str, ...] = ()  # their names


class _Progress(NamedTuple):
    status: str
    waiting: tuple[str, ...] = ()
    turn: str = ""  # differs from one turn to the next
    winners: tuple[str, ...] = ()


async def tables_of(runtime: Runtime, token: str) -> list[Listing]:
    """Those that wait for this player come first, and finished ones last."""
    listings, idle = [], 0
    rows = await runtime.store.tables_with_key(digest(token))
    last_moves = await _last_moves(runtime.store, [row.id for row in rows])
    for row in rows:
        try:
            table = read_table(row)
        except (Damaged, UnknownFormat) as error:
            listings.append(Listing(row.id, "", _status_after(error), False, (), (), row.at))
            continue
        if not (me := player_with(table, token)):
            continue
        held, progress = (
            table.held_by(me),
            _progress(runtime, table, last_moves.get((table.id, table.number))),
        )
        your_turn = any(seat.id in progress.waiting for seat in held)
        if me.unlisted_at is not None and not (your_turn and me.unlisted_at != progress.turn):
            continue
        if progress.status in ("lobby", "finished") and (idle := idle + 1) > MOST_LISTED:
            continue
        at = table.played[-1].at if table.started else row.at  # not the last move's, which may be a secret
        others = tuple(p.name for p in table.players if p is not me and not p.spectator)
        seats = tuple(seat.name for seat in held)
        winners = tuple(dict.fromkeys(map(table.credited_name, progress.winners)))
        listings.append(Listing(table.id, table.game, progress.status, your_turn, seats, others, at, winners))
    return sorted(listings, key=lambda one: (one.status == "finished", not one.your_turn, -one.at))


async def _last_moves(store: Store, table_ids: list[str]) -> dict[tuple[str, int], MoveRow]:
    """Without those on a corrupt page of the database."""
    with suppress(DatabaseDamaged):
        return await store.last_moves(table_ids)
    found: dict[tuple[str, int], MoveRow] = {}
    for table_id in table_ids:
        with suppress(DatabaseDamaged):
            found |= await store.last_moves([table_id])
    return found


async def unlist(runtime: Runtime, table_id: str, token: str) -> None:
    """Take the table off this player's list, until they open it or a new turn of theirs begins."""

    async def change(table: Table, me: Player) -> None:
        last_moves = await _last_moves(runtime.store, [table.id])
        me.unlisted_at = _progress(runtime, table, last_moves.get((table.id, table.number))).turn

    try:
        await _change_unseen(runtime.store, table_id, token, change)
    except (Damaged, UnknownFormat):  # there is no document to note it in
        await runtime.store.forget_key(digest(token), table_id)


async def relist(store: Store, table_id: str, token: str) -> None:
    async def change(_: Table, me: Player) -> None:
        me.unlisted_at = None

    await _change_unseen(store, table_id, token, change)


async def _change_unseen(
    store: Store, table_id: str, token: str, change: Callable[[Table, Player], Awaitable[None]]
) -> None:
    """The row keeps its time, which the others' lists show."""
    while True:
        rows = [row for row in await store.tables_with_key(digest(token)) if row.id == table_id]
        table = read_table(rows[0]) if rows else None
        if not (table and (me := player_with(table, token))):
            return
        await change(table, me)
        row = rows[0]._replace(revision=rows[0].revision + 1, document=table.model_dump_json())
        if await store.save_table(row, (), None):
            return


def _progress(runtime: Runtime, table: Table, last: MoveRow | None) -> _Progress:
    if not table.started:
        return _Progress("lobby")
    match = room.match if (room := runtime.rooms.get(table.id)) and not room.closed else None
    try:
        with reading(table.id, "its saved game"):
            if last is None:
                raise LookupError("The game has no rows.")
            # A loaded table plays on from memory, whatever has become of its row.
            loaded = match and (match.number, match.seq) == (last.game, last.seq)
            state = match.state if match and loaded else table.rules.load(last.state)
            turn = f"{table.number} {last.turn}"
            if result := table.rules.result(state):
                return _Progress("finished", (), turn, result.winners)
            return _Progress("playing", table.rules.turn(state).seats, turn)
    except (Damaged, UnknownFormat) as error:
        return _Progress(_status_after(error))


def _status_after(error: Damaged | UnknownFormat) -> str:
    return "damaged" if isinstance(error, Damaged) else "newer"
