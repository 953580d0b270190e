"""Sharing queries. One costs much the same for many tables as for one."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from app.store.database import PATIENCE, Database
from app.store.failures import DatabaseAway, RowLocked

Q = TypeVar("Q")
A = TypeVar("A")

LARGEST = 200
RETRY_GAP = 0.1  # seconds between tries at a locked row


class Batches(Generic[Q, A]):
    """Requests that arrive while one batch is under way share the next, so none gets an older answer."""

    def __init__(
        self,
        answer: Callable[[list[Q]], Awaitable[Sequence[A]]],
        row_of: Callable[[Q], Any] | None = None,
        gathering_turns: int = 0,
    ) -> None:
        """`answer` gives an answer for each request, in their order. It does all or nothing, since a batch
        that is refused is halved until the request at fault fails alone.

        Writes name their row: a batch has one for each, sorted, so that two servers cannot deadlock.
        `gathering_turns` of the event loop let the requests that are on their way join a batch.
        """
        self._answer = answer
        self._row_of = row_of
        self._gathering_turns = gathering_turns
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._task: asyncio.Task[None] | None = None

    async def ask(self, request: Q) -> A:
        done: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await done

    async def _drain(self) -> None:
        while self._waiting:
            for _ in range(self._gathering_turns):
                await asyncio.sleep(0)
            await self._run(self._take())

    async def _run(self, batch: list[tuple[Q, asyncio.Future[A]]]) -> None:
        try:
            answers = await self._answer([request for request, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not (isinstance(error, DatabaseAway) and error.affects_all):
                half = len(batch) // 2
                await asyncio.gather(self._run(batch[:half]), self._run(batch[half:]))
                return
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
        else:
            for (_, done), answer in zip(batch, answers, strict=True):
                if not done.cancelled():
                    done.set_result(answer)

    def _take(self) -> list[tuple[Q, asyncio.Future[A]]]:
        batch: dict[Any, tuple[Q, asyncio.Future[A]]] = {}
        waiting, self._waiting = self._waiting, []
        for place, entry in enumerate(waiting):
            row = self._row_of(entry[0]) if self._row_of else place
            if row in batch or len(batch) == LARGEST:
                self._waiting.append(entry)
            else:
                batch[row] = entry
        return [batch[row] for row in sorted(batch)]


class PatientWrites(Generic[Q, A]):
    """Batches in which a request whose row is locked waits for it apart, while the rest go on."""

    def __init__(
        self,
        database: Database,
        answer: Callable[[list[Q]], Awaitable[Sequence[A]]],
        row_of: Callable[[Q], Any],
        gathering_turns: int = 0,
    ) -> None:
        self._database = database
        self._answer = answer
        self._batches = Batches(answer, row_of, gathering_turns)
        self._retrying = asyncio.Lock()  # however many rows are locked, they take up one connection

    async def ask(self, request: Q) -> A:
        try:
            return await self._batches.ask(request)
        except RowLocked:
            give_up = time.monotonic() + PATIENCE
        while True:
            await asyncio.sleep(RETRY_GAP)
            async with self._retrying:
                if time.monotonic() > give_up:
                    raise self._database.failures.note(RowLocked("another session keeps a row locked"))
                with suppress(RowLocked):
                    await self._database.end_stalled_writes()
                    return (await self._answer([request]))[0]
