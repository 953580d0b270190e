"""The processes that bots think in, so that a long think holds up no table."""

import asyncio
import logging
import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import Any, TypeVar

from app.bots.bot import Decision, levels, play_at_random
from app.engine.game import Action, AnyGame, Args
from app.engine.registry import GAMES
from app.lifeline import when_orphaned

T = TypeVar("T")

PATIENCE = 60  # seconds, the queue included

log = logging.getLogger("friday")


class BotPool:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def decide(
        self, game: AnyGame, level: str, view: Any, actions: Sequence[Action], seed: int
    ) -> Decision:
        """A bot that fails is logged, and a random action is played for it."""
        if level != "random":
            try:
                index, args, reason = await self.run(_think, game.id, level, view, actions, seed)
                return Decision(actions[index], args, reason)
            except Exception as error:
                log.error("The %s bot of %s failed (%r), so it plays at random.", level, game.id, type(error))
                log.debug("The bot's fault in full", exc_info=True)
        return play_at_random(view, actions, Random(seed))

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Call a module's function in one of the processes. If one has died, the next call gets new ones."""
        pool = self._pool = self._pool or _start_pool()
        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.wrap_future(pool.submit(work, *args))
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        """Waits for any think that is under way."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _start_pool() -> ProcessPoolExecutor:
    workers = min(4, os.cpu_count() or 1)
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    when_orphaned(lambda: os._exit(0))


def _think(
    game_id: str, level: str, view: Any, actions: Sequence[Action], seed: int
) -> tuple[int, Args, str]:
    decision = levels(GAMES[game_id])[level](view, actions, Random(seed))
    return actions.index(decision.action), decision.args, decision.reason
