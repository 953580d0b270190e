"""One process that bots think in. While it works it gives signs of life, and without them it is killed."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from app.lifeline import when_orphaned

T = TypeVar("T")

# In seconds.
BEAT = 0.25
SILENCE = 5
FIRST_SILENCE = 15  # it has Python to start first
PATIENCE = 60  # for one piece of work


class ProcessLost(Exception):
    """The process died or froze, which says nothing of the work that it was given."""


class WorkFailed(Exception):
    """The message names only the kind of fault. Its note has the rest, which may hold a secret."""


class BotProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()
        self._thread = ThreadPoolExecutor(1)  # a pipe blocks for as long as its other end is frozen
        self._heard = 0
        self.ended = False

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Call a module's function there, one at a time."""
        reply = asyncio.wrap_future(self._thread.submit(self._exchange, work, args))
        try:
            await self._watch(reply)
        except BaseException:
            reply.cancel()
            self.end()
            raise
        answer: T
        answer, fault = reply.result()
        if fault:
            raise fault
        return answer

    def end(self) -> None:
        """A frozen process heeds no other signal. It holds nothing that could be lost."""
        if not self.ended:
            self.ended = True
            self._process.kill()
            self._thread.submit(self._pipe.close)
            self._thread.submit(self._process.join)
            self._thread.shutdown(wait=False)

    async def _watch(self, reply: asyncio.Future[Any]) -> None:
        """Beats are counted rather than seconds, since the server may have been frozen too."""
        heard, silent = self._heard, 0
        for _ in range(round(PATIENCE / BEAT)):
            await asyncio.wait([reply], timeout=BEAT)
            if reply.done():
                if isinstance(reply.exception(), EOFError | OSError):
                    raise ProcessLost("died")
                return
            heard, silent = self._heard, silent + 1 if heard == self._heard else 0
            if silent * BEAT >= (SILENCE if heard else FIRST_SILENCE):
                raise ProcessLost("froze")
        raise WorkFailed("no end")

    def _exchange(self, work: Callable[..., object], args: tuple[object, ...]) -> Any:
        self._pipe.send((work, args))
        while True:
            message = self._pipe.recv_bytes()
            self._heard += 1
            if message:
                return pickle.loads(message)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    to_yield = hasattr(os, "nice")
    when_orphaned(lambda: os._exit(0))
    working, sending = threading.Event(), threading.Lock()

    def beat() -> None:
        with suppress(OSError):
            while working.wait():
                with sending:
                    pipe.send_bytes(b"")
                time.sleep(BEAT)

    threading.Thread(target=beat, daemon=True).start()
    with suppress(EOFError, OSError):  # the server has gone
        while request := pipe.recv_bytes():
            working.set()
            reply = _answer(request)
            working.clear()
            with sending:
                pipe.send_bytes(reply)
            if to_yield:  # any sooner, and its imports could starve on a busy machine, and look like a freeze
                to_yield = False
                os.nice(10)


def _answer(request: bytes) -> bytes:
    try:
        work, args = pickle.loads(request)
        return pickle.dumps((work(*args), None))
    except Exception as error:
        fault = WorkFailed(type(error).__name__)
        fault.add_note(traceback.format_exc())
        return pickle.dumps((None, fault))
