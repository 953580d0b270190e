"""Analysing finished games in the bots' processes.

A server has one small piece of one analysis there at a time, so a live table's bot never waits long.
"""

import asyncio
import pickle
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import TypeAdapter
from pydantic_core import to_json

from app.analysis.reader import Analysis, Reader, Step, reader_for
from app.engine.game import UnknownFormat
from app.engine.registry import GAMES
from app.store.analyses import add_analysis, forget_analysis, read_analysis, read_moves
from app.store.database import Database
from app.store.rows import MoveRow
from app.tables import limits
from app.tables.model import damage, serialization
from app.tables.model.match import key_of
from app.tables.model.table import Played
from app.tables.refusal import Unavailable, Unknown
from app.tables.runtime.bot_pool import BotPool
from app.tables.runtime.room import Room
from app.tables.runtime.tasks import Tasks
from app.tables.views.replay import open_replay

PIECE = 10  # steps

_ANALYSIS = TypeAdapter(Analysis)


@dataclass
class _Job:
    share_done: float = 0
    met_damage: bool = False
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Analyses:
    def __init__(self, database: Database, pool: BotPool, tasks: Tasks, rates: limits.Rates) -> None:
        self._database, self._pool, self._tasks, self._rates = database, pool, tasks, rates
        self._jobs: dict[tuple[str, int], _Job] = {}
        self._one_piece = asyncio.Lock()

    async def of(self, room: Room, played: Played, asker: str, patience: float | None = None) -> str | float:
        """A finished game's analysis as JSON or, after `patience` seconds, the share of it that is done."""
        game, key = GAMES[played.game], (room.id, played.number)
        if reader_for(game) is None:
            raise Unknown("no_analysis", f"{game.title} has no analysis. Its replay shows every move.")
        job = self._jobs.get(key)
        if job is None:
            if stored := await self._stored(*key):
                return stored
            job = self._jobs.get(key) or self._start(room, played, asker)
        with suppress(TimeoutError):
            await asyncio.wait_for(job.ended.wait(), patience)
        if not job.ended.is_set():
            return job.share_done
        if stored := await self._stored(*key):
            return stored
        if job.met_damage:
            raise damage.damaged_part(room.id, damage.part_of(played))
        raise Unavailable("analysis_failed", "The analysis could not be finished. Try again in a moment.")

    async def _stored(self, table_id: str, number: int) -> str | None:
        """A damaged one is made again."""
        stored = await read_analysis(self._database, table_id, number)
        try:
            if stored is not None:
                _ANALYSIS.validate_json(stored)
        except ValueError:
            damage.damaged_part(table_id, f"the stored analysis of game {number}")
            await forget_analysis(self._database, table_id, number)
            return None
        return stored

    def _start(self, room: Room, played: Played, asker: str) -> _Job:
        self._rates.spend(limits.ANALYSES, "analyses", asker)
        key = (room.id, played.number)
        job = self._jobs[key] = _Job()

        async def run() -> None:
            try:
                await self._analyse(room, played, job)
            except damage.DamagedPart:
                job.met_damage = True
            finally:
                del self._jobs[key]
                job.ended.set()

        self._tasks.start(job.ended, run)
        return job

    async def _analyse(self, room: Room, played: Played, job: _Job) -> None:
        seqs, reader = (await open_replay(room, played)).seqs, None
        for first in range(0, len(seqs), PIECE):
            async with self._one_piece:
                rows = await read_moves(self._database, room.id, played.number, seqs[first : first + PIECE])
                players = [played.tenure(row.seat, row.seq).name if row.seat else "" for row in rows]
                reader = await self._pool.run(_read, played.game, reader, rows, players)
            if reader is None:
                raise damage.DamagedPart(damage.part_of(played))
            job.share_done = (first + len(rows)) / len(seqs)
        async with self._one_piece:
            document = await self._pool.run(_conclude, reader)
        await add_analysis(self._database, room.id, played.number, document)


def _read(
    game_id: str, pickled: bytes | None, rows: Sequence[MoveRow], players: Sequence[str]
) -> bytes | None:
    """The reader travels as bytes, which the server's own process need not unpack. None at a damaged row."""
    game = GAMES[game_id]
    new_reader = reader_for(game)
    assert new_reader
    reader: Reader = pickle.loads(pickled) if pickled else new_reader()
    for row, player in zip(rows, players, strict=True):
        try:
            state, events = game.load(row.state), serialization.read_events(row.events)
        except UnknownFormat:
            raise
        except (ValueError, LookupError, TypeError):
            return None
        reader.read(Step(state, events, row.seat, key_of(row), player))
    return pickle.dumps(reader)


def _conclude(pickled: bytes) -> str:
    return to_json(pickle.loads(pickled).conclude()).decode()
