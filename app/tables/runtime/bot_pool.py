"""The processes that bots think in, so that a long think holds up no table."""

import asyncio
import logging
import os
from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from app.bots.bot import Decision, levels, play_at_random
from app.engine.game import Action, AnyGame, Args
from app.engine.registry import GAMES
from app.tables.runtime.bot_process import BotProcess, ProcessLost, WorkFailed

T = TypeVar("T")

PROCESSES = min(4, max(2, os.cpu_count() or 1))  # with two, one can freeze
TRIES = 4  # it may be the work that kills each process
LOOKS, LOOK_GAP = 25, 0.02  # for a busy process to become idle; seconds

log = logging.getLogger("friday")


class BotPool:
    def __init__(self) -> None:
        self._idle: list[BotProcess] = []
        self._places = PROCESSES
        self._first: deque[asyncio.Future[None]] = deque()
        self._last: deque[asyncio.Future[None]] = deque()

    async def decide(
        self,
        game: AnyGame,
        level: str,
        view: Any,
        actions: Sequence[Action],
        seed: int,
        *,
        last: bool = False,
    ) -> Decision:
        """A bot that fails is logged, and a random action is played for it."""
        if level != "random":
            try:
                index, args, reason = await self.run(_think, game.id, level, view, actions, seed, last=last)
                return Decision(actions[index], args, reason)
            except Exception as error:
                kind = error if isinstance(error, WorkFailed) else type(error).__name__
                log.error("The %s bot of %s failed (%s), so it plays at random.", level, game.id, kind)
                log.debug("The bot's fault in full", exc_info=True)
        return play_at_random(view, actions, Random(seed))

    async def run(self, work: Callable[..., T], *args: object, last: bool = False) -> T:
        """Call a module's function in one of the processes, and in a new one if that dies or freezes.

        Work that comes `last` lets all other work go before it.
        """
        await self._take_place(self._last if last else self._first)
        try:
            process = await self._find_process()
            for _ in range(TRIES - 1):
                try:
                    return await self._run_in(process, work, args)
                except ProcessLost as lost:
                    log.warning("A bot process %s. A new one takes over its work.", lost)
                    process = BotProcess()
            return await self._run_in(process, work, args)
        finally:
            self._pass_place_on()

    def close(self) -> None:
        """End the idle processes. A busy one ends when its caller is cancelled."""
        while self._idle:
            self._idle.pop().end()

    async def _find_process(self) -> BotProcess:
        """Another process is 30 MB for good, so a busy one gets as long to finish as starting one takes."""
        for _ in range(LOOKS):
            if self._idle or self._places == PROCESSES - 1:
                break
            await asyncio.sleep(LOOK_GAP)
        return self._idle.pop() if self._idle else BotProcess()

    async def _run_in(self, process: BotProcess, work: Callable[..., T], args: tuple[object, ...]) -> T:
        try:
            return await process.run(work, *args)
        finally:
            if not process.ended:
                self._idle.append(process)

    async def _take_place(self, queue: deque[asyncio.Future[None]]) -> None:
        if self._places:
            self._places -= 1
            return
        queue.append(turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_place_on()
            raise

    def _pass_place_on(self) -> None:
        while queue := self._first or self._last:
            if not (turn := queue.popleft()).cancelled():
                turn.set_result(None)
                return
        self._places += 1


def _think(
    game_id: str, level: str, view: Any, actions: Sequence[Action], seed: int
) -> tuple[int, Args, str]:
    decision = levels(GAMES[game_id])[level](view, actions, Random(seed))
    return actions.index(decision.action), decision.args, decision.reason
