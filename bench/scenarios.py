"""What is measured. Each scenario starts a fresh server, and returns its figures."""

import asyncio
import gc
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random
from statistics import mean, median

import httpx

from app.engine.game import UNDO
from app.engine.last_friday import GAME
from app.tables.runtime.loaded_rooms import IDLE_AFTER
from bench.camp import WORKERS, Running, Stock, cpu_seconds, megabytes, serving
from bench.driver import Move, Party, seat_all
from bench.scripts import OPTIONS, Script
from bench.slow_tables import spread_clocks
from tests.postgres import Postgres

Figures = dict[str, float]


@dataclass
class Bench:
    postgres: Postgres
    scripts: list[Script]

    def stock(self) -> Stock:
        return Stock(self.postgres.new_database(), self.scripts)

    async def measure(self, server: Running, parties: list[Party], most: int, gap: float = 0) -> Figures:
        def clocks() -> list[float]:
            return [
                time.perf_counter(),
                cpu_seconds(server.pid),
                cpu_seconds(self.postgres.pid),
                time.process_time(),
            ]

        gc.freeze()  # or the driver's own pauses would count against the server
        await asyncio.sleep(1)
        before = clocks()
        ends = await asyncio.gather(*(party.play(most, gap) for party in parties), return_exceptions=True)
        errors = [end for end in ends if end]
        for error in errors[:5]:
            print(f"A table stopped: {error!r}", file=sys.stderr)
        wall, ours, database, driver = (after - start for after, start in zip(clocks(), before, strict=True))
        moves = [move for party in parties for move in party.moves]
        waits = sorted(move.seconds * 1000 for move in moves)
        return {
            "moves": len(moves),
            "errors": len(errors),
            "moves_per_s": round(len(moves) / wall),
            "p50_ms": round(median(waits), 1),
            "p99_ms": round(waits[int(len(waits) * 0.99)], 1),
            "server_cpu_ms_per_move": round(1000 * ours / len(moves), 2),
            "postgres_cpu_ms_per_move": round(1000 * database / len(moves), 2),
            "driver_cpu_share": round(driver / (ours + database + driver), 2),
            "median_frame_bytes": median(size for move in moves for size in move.sizes),
            "megabytes": megabytes(server.pid),
        }


async def closed_loop(bench: Bench) -> Figures:
    """Ten tables from their first move, each sending its next as soon as all six have the last."""
    stock = bench.stock()
    tables = [stock.table() for _ in range(10)]
    with serving(stock) as server:
        return await bench.measure(server, await seat_all(tables, server.port), 360)


async def _paced(bench: Bench, count: int, moves: int, stored: int = 0) -> Figures:
    stock, rng = bench.stock(), Random(0)
    stock.pile_up(stored)
    shortest = min(len(script.steps) for script in bench.scripts)
    tables = [stock.table(rng.randrange(shortest - 3 * moves)) for _ in range(count)]
    with serving(stock) as server:
        return await bench.measure(server, await seat_all(tables, server.port), moves, gap=5)


async def hundred(bench: Bench) -> Figures:
    """100 tables in mid-game, with a move every five seconds at each."""
    return await _paced(bench, 100, 12)


async def thousand(bench: Bench) -> Figures:
    """The same with 1,000 tables."""
    return await _paced(bench, 1000, 12)


async def long(bench: Bench, count: int = 1000, moves: int = 180) -> Figures:
    """The same for 15 minutes, with the longest that any worker's event loop was held up."""
    stock, rng = bench.stock(), Random(0)
    latest = min([n for n, step in enumerate(s.steps) if step.public][-moves] for s in bench.scripts)
    tables = [stock.table(rng.randrange(latest)) for _ in range(count)]
    spare = [stock.table() for _ in range(WORKERS)]
    with serving(stock) as server:
        probes = await seat_all(spare, server.port)  # new tables go to the workers in turn
        parties = await seat_all(tables, server.port)
        at_start = megabytes(server.pid)
        gc.disable()  # or the driver's own pauses would count against the server
        pinging = [asyncio.create_task(probe.keep_pinging()) for probe in probes]
        try:
            figures = await bench.measure(server, parties, moves, gap=5)
        finally:
            gc.enable()
            longest = max(probe.longest_ping for probe in probes)
            for task in pinging:
                task.cancel()
    return figures | {"megabytes_at_start": at_start, "longest_pause_ms": round(1000 * longest)}


async def million(bench: Bench) -> Figures:
    """100 tables again, beside a million stored moves."""
    return await _paced(bench, 100, 12, stored=1_000_000)


async def spectators(bench: Bench) -> Figures:
    """One table with 500 spectators, at four moves a second."""
    stock = bench.stock()
    party = Party(stock.table(60))
    with serving(stock) as server:
        await party.sit(server.port, spectators=500)
        while party.spectator_frames < 500:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return await bench.measure(server, [party], 100, gap=0.25) | {
            "spectator_frames": party.spectator_frames
        }


async def late_game(bench: Bench) -> Figures:
    """The first round of chapter I against the last of chapter IV, one table at a time."""
    stock, first, last = bench.stock(), list[Move](), list[Move]()
    tables = [stock.table() for _ in bench.scripts]
    with serving(stock) as server:
        for party in await seat_all(tables, server.port):
            await party.play(10_000)
            # Neither the move that opens a chapter nor the one that ends the game is an ordinary move.
            end = party.moves[-1].step
            first += [move for move in party.moves if (move.step.chapter, move.step.round) == (1, 1)]
            last += [
                move for move in party.moves[:-1] if (move.step.chapter, move.step.round) == (4, end.round)
            ]
    return {
        f"{name}_{what}": round(value, 2)
        for name, moves in (("first", first), ("last", last))
        for what, value in (
            ("moves", len(moves)),
            ("ms", 1000 * median(move.seconds for move in moves)),
            ("bytes", median(mean(move.sizes) for move in moves)),
        )
    }


async def hard_bots(bench: Bench) -> Figures:
    """Ten tables at five moves a second, beside ten whose `hard` bots think without a pause."""
    stock = bench.stock()
    tables, thinking = [stock.table(40) for _ in range(10)], [stock.table(40, bots="hard") for _ in range(10)]
    with serving(stock, "--bot-delay", "0") as server:
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as http:

            async def bot_moves() -> int:
                asked = (
                    http.get(f"/api/tables/{t.id}", headers={"Authorization": f"Bearer {t.watch}"})
                    for t in thinking
                )
                return sum(reply.json()["version"] for reply in await asyncio.gather(*asked))

            parties, before = await seat_all(tables, server.port), await bot_moves()
            figures = await bench.measure(server, parties, 100, gap=0.2)
            return {name: figures[name] for name in ("moves", "errors", "p50_ms", "p99_ms")} | {
                "bot_moves": await bot_moves() - before
            }


async def memory(bench: Bench) -> Figures:
    """Tables are joined near their ends, played out and left, fifty at a time."""
    stock, figures = bench.stock(), {}
    tables = [stock.table(-8) for _ in range(2000)]
    with serving(stock) as server:
        for ended in range(50, 2001, 50):
            parties = await seat_all(tables[ended - 50 : ended], server.port)
            await asyncio.gather(*(party.play(100) for party in parties))
            for party in parties:
                party.leave()
            if ended in (200, 2000):
                await asyncio.sleep(IDLE_AFTER + 5)
                figures[f"megabytes_after_{ended}"] = float(megabytes(server.pid))
    return figures


async def slow_tables(bench: Bench) -> Figures:
    """10,000 slow tables with their clocks running and nobody there, against a server with none."""
    return await spread_clocks(bench.postgres, bench.scripts[0])


async def engine(_bench: Bench) -> Figures:
    """Random play in the rules alone, without views or deduction."""
    rng, actions, began = Random(0), 0, time.process_time()
    for seed in range(400):
        state = GAME.setup(GAME.settle({**OPTIONS, "chapters": ("all", 1, 2, 3, 4)[seed % 5]}), seed).state
        state.deduction = None
        while not GAME.result(state):
            offered = [a for a in GAME.actions(state, GAME.turn(state).seats[0]) if a.kind != UNDO]
            state = GAME.apply(state, rng.choice(offered), {}).state
            actions += 1
    return {"actions": actions, "actions_per_s": round(actions / (time.process_time() - began))}


async def page_load(bench: Bench) -> Figures:
    """A phone's first load of a game page, and a drag and a zoom of the board: the medians of five."""
    from bench.page import load_and_pan

    stock = bench.stock()
    table = stock.table(60)
    with serving(stock) as server:
        runs = [
            await asyncio.to_thread(load_and_pan, f"http://127.0.0.1:{server.port}", table) for _ in range(5)
        ]
    return {name: median(run[name] for run in runs) for name in runs[0]}


SCENARIOS: dict[str, Callable[[Bench], Awaitable[Figures]]] = {
    scenario.__name__: scenario
    for scenario in (
        hundred,
        thousand,
        long,
        million,
        spectators,
        late_game,
        hard_bots,
        memory,
        slow_tables,
        engine,
        page_load,
    )
}
