"""Starting what falls due with nobody asking: a bot's turn, a warning, a clock's end, and a new host."""

import asyncio
from functools import partial

from app.store.database import DatabaseAway
from app.store.due import DueTimes
from app.tables.commands import alerts, hosting
from app.tables.model import pace
from app.tables.model.clock_and_tokens import Sources
from app.tables.model.damage import Damaged
from app.tables.model.due_times import CLAIM, clock_due, warning_time
from app.tables.model.match import turn_deadline
from app.tables.refusal import Unknown
from app.tables.runtime import bot_turns
from app.tables.runtime.bot_pool import BotPool
from app.tables.runtime.faults import Faults
from app.tables.runtime.loaded_rooms import SLICE, LoadedRooms
from app.tables.runtime.room import Room
from app.tables.runtime.tasks import Tasks
from app.tables.runtime.timer import Timer

BATCH = 20  # tables claimed at once
ATTEND_PATIENCE = 0.5  # seconds, after which a table whose row is locked is left to catch up
MOST_PLAYING = 250  # tables with a bot at work, beyond which a backlog is taken more slowly
BATCH_PATIENCE = 2  # seconds for a batch's bots to finish then
CLOCKS_FIRST = 4  # seconds at most
RETRY_UNREADABLE = 3600  # seconds

# The jobs that can fail at one table, as the log names them.
PLAYING = "playing a turn"
WARNING = "warning of its clock"
PRESENCE = "checking who is there"


class Scheduler:
    def __init__(
        self,
        due: DueTimes,
        sources: Sources,
        rooms: LoadedRooms,
        tasks: Tasks,
        faults: Faults,
        bot_pool: BotPool,
        bot_delay: float,
    ) -> None:
        self.timer = Timer(sources, tasks, due.earliest, self._claim)
        self._due = due
        self._sources = sources
        self._rooms = rooms
        self._tasks = tasks
        self._faults = faults
        self._bot_pool = bot_pool
        self._bot_delay = bot_delay

    def play_on(self, room: Room) -> None:
        """Start playing for a bot, or for someone who is out of time, if the game waits for one."""
        self._faults.call(room, PLAYING, self._play_on)

    def _play_on(self, room: Room) -> None:
        if room not in self._tasks and bot_turns.due(room):
            # Calling time costs far less than playing the turn, so clocks that are due together go first.
            others = partial(self._tasks.wait, [self.timer], CLOCKS_FIRST)
            play = partial(bot_turns.play_on, room, self._bot_pool, self._bot_delay, others)
            self._tasks.start(room, partial(self._faults.run, room, PLAYING, play))

    async def start_what_is_due(self) -> None:
        self.timer.check()
        for index, room in enumerate(self._rooms.all()):
            self.play_on(room)
            self._faults.call(room, PRESENCE, self._follow_presence)
            if index % SLICE == SLICE - 1:
                await asyncio.sleep(0)

    async def _claim(self) -> bool:
        now = self._sources.now()
        claimed = await self._due.claim(now, now + CLAIM, BATCH)
        # Side by side, so that they share their queries.
        claims = [(table_id, now + CLAIM) for table_id in claimed]
        for claim in claims:
            self._tasks.start(claim, partial(self._attend, *claim))
        await self._tasks.wait(claims, ATTEND_PATIENCE)
        if sum(room in self._tasks for room in self._rooms.all()) > MOST_PLAYING:
            await self._tasks.wait(map(self._rooms.get, claimed), BATCH_PATIENCE)
        return bool(claimed)

    async def _attend(self, table_id: str, claimed_until: float) -> None:
        """Start what is due at a claimed table. If nothing is, store when something will be."""
        try:
            room = await self._rooms.open(table_id, keep=False)
        except Unknown:
            return  # it was pruned
        except DatabaseAway:
            raise
        except Exception as error:
            if not isinstance(error, Damaged):  # which is logged already
                self._faults.log_once(table_id, "loading it", error)
            await self._due.settle(table_id, claimed_until, self._sources.now() + RETRY_UNREADABLE)
            return
        warning = warning_time(room.table, room.match.turn_began) if room.match else None
        if warning and warning <= self._sources.now():
            await self._faults.run(room, WARNING, partial(room.edit, alerts.warn))
        self.play_on(room)
        if room not in self._tasks:
            await self._due.settle(table_id, claimed_until, self._next_time(room))

    def _next_time(self, room: Room) -> float | None:
        match, now = room.match, self._sources.now()
        if match is None or match.result:
            return None
        if (again := self._faults.paused_until(room, PLAYING)) > now:
            return again
        at = clock_due(room.table, match.turn_began, now)
        if at is not None and (again := self._faults.paused_until(room, WARNING)) > now >= at:
            return min(again, turn_deadline(room.table, match.turn_began))
        return at

    def _follow_presence(self, room: Room) -> None:
        room.look_around()
        if room.whereabouts.get(room.table.host) == "gone":
            self._pass_hosting(room)
        if room.table.started and pace.back_since_missing(room.table, room.presence):
            forgive = partial(room.edit, hosting.forgive)
            self._tasks.start((room, "back"), partial(self._faults.run, room, PRESENCE, forgive))

    def _pass_hosting(self, room: Room) -> None:
        now = room.sources.now()
        heirs = [p.id for p in room.table.players if not p.spectator and room.presence.has_waited(p.id, now)]
        if heirs:
            inherit = partial(room.edit, partial(hosting.inherit_hosting, player_id=heirs[0]))
            self._tasks.start((room, "host"), partial(self._faults.run, room, PRESENCE, inherit))
