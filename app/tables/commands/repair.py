"""What can be done at a damaged table: going back to its last sound move, and leaving it.

No row is changed or deleted. Going back adds one, with the last state that can be read, and the table's
document lists the rows that it sets aside.
"""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from app.engine.game import Event, Outcome
from app.store.analyses import forget_analysis
from app.store.rows import NO_FOLLOW_UP, MoveRow, TableRow
from app.store.store import Store
from app.tables.commands import access, hosting
from app.tables.model import damage
from app.tables.model.edit import Edit
from app.tables.model.follow_up import follow_up
from app.tables.model.match import Match, row_for
from app.tables.model.presence import Presence
from app.tables.model.table import Table
from app.tables.refusal import Conflict
from app.tables.runtime.room import no_such_table
from app.tables.runtime.runtime import Runtime

SLICE = 200  # rows checked between chances for other work to run

log = logging.getLogger("friday")


@dataclass(frozen=True, slots=True)
class Remains:
    """What can be read of a table's current game."""

    row: TableRow
    table: Table
    moves: list[MoveRow]
    sound: MoveRow | None  # the last move whose state can be read
    state: Any

    @property
    def next_seq(self) -> int:
        return max([-1, *(move.seq for move in self.moves[-1:]), *self.table.played[-1].set_aside]) + 1


async def remains_of(store: Store, table_id: str) -> Remains:
    """Raises Damaged if not even its document can be read."""
    row = await store.table(table_id)
    if row is None:
        raise no_such_table()
    table = damage.read_table(row)
    moves = await store.moves(table_id, table.number)
    for candidate in reversed(damage.standing(table.played[-1], moves) if table.started else []):
        move = await store.move(table_id, table.number, candidate.seq)
        with suppress(damage.Damaged), damage.reading(table_id, "its saved game"):
            state = table.rules.load(move.state if move else "")
            Match(table, [], state).try_out(table)
            return Remains(row, table, moves, candidate, state)
    return Remains(row, table, moves, None, None)


async def go_back(runtime: Runtime, table_id: str, secret: str) -> None:
    """Any player may, since the host may be away and cannot be replaced until it is done."""
    while True:
        # They are read before the table is tried, so a commit that mends it in between wins the race.
        remains = await remains_of(runtime.store, table_id)
        edit = await _edit_of(runtime, remains, secret)
        table, name, move = edit.table, edit.player().name, None
        await _need_damage(runtime, table)
        await _set_aside(table, remains)
        table.repairs += 1
        table.shown += 1
        table.plans = {}  # they may rest on moves that are undone
        if remains.sound:
            over = table.rules.result(remains.state) is not None
            told = Event("table", f"The saved game was damaged. {name} took it back to its last sound move.")
            at = remains.sound.at if over else edit.now  # a finished game keeps its length
            move = row_for(
                table.rules, Outcome(remains.state, [told]), table.id, table.number, remains.next_seq, at
            )
            table.clock_floor = edit.now
            table.paused_at = table.paused_at and edit.now
        else:
            hosting.return_to_lobby(table)
        later = follow_up(table, None, table, remains.state, edit.now) if move else NO_FOLLOW_UP
        await forget_analysis(runtime.store.database, table_id, remains.table.number)
        if await runtime.store.save_table(_next_row(remains, edit), (), move, later):
            log.warning("Table %s went back to its last sound move.", table_id)
            runtime.announce(await runtime.open(table_id), later)
            return


async def remove(runtime: Runtime, table_id: str, secret: str, player_id: int | None = None) -> None:
    """Leave a damaged table, or as its host remove someone. It stays damaged, so nothing enters its log."""
    while True:
        remains = await remains_of(runtime.store, table_id)
        edit = await _edit_of(runtime, remains, secret)
        access.remove(edit, edit.person().id if player_id is None else player_id)
        edit.table.drop_orphaned_plans()
        edit.table.drop_orphaned_requests()
        if edit.playing:
            edit.table.note_holders(remains.next_seq)
        edit.table.shown += 1
        if await runtime.store.save_table(_next_row(remains, edit), (), None):
            return


async def _need_damage(runtime: Runtime, table: Table) -> None:
    try:
        await runtime.open(table.id)
    except damage.Damaged:
        if table.started:
            return
        raise
    raise Conflict("not_damaged", "This table is sound, so there is nothing to go back from.")


async def _edit_of(runtime: Runtime, remains: Remains, secret: str) -> Edit:
    table, now = remains.table, runtime.sources.now()
    presence = Presence(table.id, "", now)
    presence.merge(await runtime.store.presence(table.id), now)
    match = Match(table, [], remains.state) if remains.sound else None
    return Edit(table.model_copy(deep=True), match, presence, runtime.sources, now, secret)


def _next_row(remains: Remains, edit: Edit) -> TableRow:
    table = edit.table
    return TableRow(table.id, remains.row.revision + 1, table.number, table.model_dump_json(), edit.now)


async def _set_aside(table: Table, remains: Remains) -> None:
    played, last = table.played[-1], remains.sound.seq if remains.sound else -1
    kept: list[MoveRow] = []
    for index, move in enumerate(damage.standing(played, remains.moves)):
        if move.seq <= last and damage.is_readable(move, table.seats):
            kept.append(move)
        if index % SLICE == SLICE - 1:
            await asyncio.sleep(0)
    before = Counter(played.skipped_ids) + _acts(damage.standing(played, remains.moves))
    missing = set(range(remains.next_seq)).difference(move.seq for move in remains.moves)
    # A seat's ids go on from past any that it was offered, so that a tap from before counts as stale.
    after, spare = _acts(kept), len(missing.difference(played.set_aside)) + 1
    played.skipped_ids = {seat: before[seat] - after[seat] + spare for seat in table.seats}
    played.set_aside = sorted(set(range(max(1, remains.next_seq))).difference(move.seq for move in kept))


def _acts(moves: list[MoveRow]) -> Counter[str]:
    return Counter(move.seat for move in moves if move.seat)
