"""Starting what falls due with no request behind it: a bot's turn, a clock that runs out, and a new host."""

import asyncio
from functools import partial

from app.tables.commands import hosting
from app.tables.runtime import bot_turns
from app.tables.runtime.bot_pool import BotPool
from app.tables.runtime.loaded_rooms import SLICE, LoadedRooms
from app.tables.runtime.room import Room
from app.tables.runtime.tasks import Tasks


class Scheduler:
    def __init__(self, rooms: LoadedRooms, tasks: Tasks, bot_pool: BotPool, bot_delay: float) -> None:
        self._rooms = rooms
        self._tasks = tasks
        self._bot_pool = bot_pool
        self._bot_delay = bot_delay

    def play_on(self, room: Room) -> None:
        """Start playing for a bot, or for someone who is out of time, if the game waits for one."""
        if room not in self._tasks and bot_turns.due(room):
            self._tasks.start(room, partial(bot_turns.play_on, room, self._bot_pool, self._bot_delay))

    async def start_what_is_due(self) -> None:
        for index, room in enumerate(self._rooms.all()):
            self.play_on(room)
            room.look_around()
            if room.whereabouts.get(room.table.host) == "gone":
                self._pass_hosting(room)
            if index % SLICE == SLICE - 1:
                await asyncio.sleep(0)

    def needs(self, room: Room) -> bool:
        """Whether a bot is playing in the room, or its clock is running."""
        table, playing = room.table, room.match is not None and not room.match.result
        return room in self._tasks or (playing and table.clock > 0 and table.paused_at is None)

    def _pass_hosting(self, room: Room) -> None:
        now = room.sources.now()
        heirs = [p.id for p in room.table.players if not p.spectator and room.presence.has_waited(p.id, now)]
        if heirs:
            inherit = partial(hosting.inherit_hosting, player_id=heirs[0])
            self._tasks.start((room, "host"), partial(room.edit, inherit))
