"""Sharing queries. One costs much the same for many tables as for one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")

LARGEST = 200


class Batches(Generic[Q, A]):
    """Requests that arrive while one batch is under way share the next, so none gets an older answer."""

    def __init__(
        self,
        answer: Callable[[list[Q]], Awaitable[Sequence[A]]],
        row_of: Callable[[Q], Any] | None = None,
        gathering_turns: int = 0,
    ) -> None:
        """`answer` gives an answer for each request, in their order.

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
