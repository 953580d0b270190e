"""Six players at a table, on the sockets that their pages would use."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from bench.camp import Seated
from bench.scripts import SEATS, Step
from bench.wire import Wire

PATIENCE = 60  # seconds
PING_GAP = 0.01
_VERSION_AT = len(b'{"version":')


@dataclass(slots=True)
class Move:
    step: Step
    seconds: float  # from sending it until the last of the six had it
    sizes: list[int]  # of their frames, before compression


@dataclass
class Party:
    table: Seated
    moves: list[Move] = field(default_factory=list)
    longest_ping: float = 0  # seconds

    async def sit(self, port: int, spectators: int = 0) -> None:
        loop = asyncio.get_running_loop()
        self._next = self.table.done
        self._versions = [0] * len(SEATS)
        self._wires: list[Wire] = []
        self.spectator_frames = 0
        waiting = self._expect((1,) * len(SEATS))
        wires = [
            Wire(f"/t/{self.table.id}/live", token, partial(self._heard, seat))
            for seat, token in enumerate(self.table.tokens)
        ]
        wires += [Wire(f"/watch/{self.table.watch}/live", "", self._watched) for _ in range(spectators)]
        for wire in wires:
            await loop.create_connection(lambda wire=wire: wire, "127.0.0.1", port)  # type: ignore[misc]
            self._wires.append(wire)
        await asyncio.wait_for(waiting, PATIENCE)

    def leave(self) -> None:
        for wire in self._wires:
            wire.transport.close()

    async def play(self, most: int, gap: float = 0) -> None:
        """So many moves, or to the script's end: one every `gap` seconds, or else each upon the last."""
        due = time.perf_counter() + Random(self.table.id).random() * gap
        for step in self.table.script.steps[self._next :]:
            if most == 0:
                return
            if gap:
                await asyncio.sleep(due - time.perf_counter() - (0 if step.public else gap / 2))
            self._next += 1
            waiting, sent = self._expect(step.versions), time.perf_counter()
            self._wires[step.seat].send(step.command)
            async with asyncio.timeout(PATIENCE):
                arrived = await waiting
            if step.public:
                self.moves.append(Move(step, arrived - sent, self._sizes))
                most, due = most - 1, due + gap

    async def keep_pinging(self) -> None:
        """Until cancelled. The worker that has this table cannot answer while its event loop is held up."""
        while True:
            sent = time.perf_counter()
            await self._wires[0].ping()
            self.longest_ping = max(self.longest_ping, time.perf_counter() - sent)
            await asyncio.sleep(PING_GAP)

    def _expect(self, versions: Sequence[int]) -> asyncio.Future[float]:
        self._wanted = versions
        self._missing = sum(have < want for have, want in zip(self._versions, versions, strict=True))
        self._sizes: list[int] = []
        self._done: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        return self._done

    def _heard(self, seat: int, frame: bytes) -> None:
        heading = frame[: frame.find(b"\n")]
        if b'"error"' in heading:
            self._done.set_exception(RuntimeError(f"The server refused: {heading.decode()}"))
            return
        before, version = self._versions[seat], int(heading[_VERSION_AT : heading.index(b",")])
        self._versions[seat] = version
        if before < self._wanted[seat] <= version:
            self._sizes.append(len(frame))
            self._missing -= 1
            if not self._missing:
                self._done.set_result(time.perf_counter())

    def _watched(self, _frame: bytes) -> None:
        self.spectator_frames += 1


async def seat_all(tables: list[Seated], port: int) -> list[Party]:
    parties = [Party(table) for table in tables]
    for start in range(0, len(parties), 10):
        await asyncio.gather(*(party.sit(port) for party in parties[start : start + 10]))
    return parties
