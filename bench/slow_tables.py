"""Many slow tables on one stock server: what they cost at rest, and how promptly they are seen to."""

import asyncio
import json
import tempfile
import time
from contextlib import ExitStack
from types import SimpleNamespace
from typing import Annotated

import typer
from sqlalchemy import URL, func, insert, select, update

from app.store.database import blocking_connection, parse_url
from app.store.migrate import migrate
from app.store.rows import TableRow
from app.store.schema import due, moves, tables
from app.tables.commands import access
from app.tables.model.clock_and_tokens import digest
from app.tables.model.pace import DAY
from app.tables.model.table import Holder, Played, Subscription, Table
from bench.camp import cpu_seconds, megabytes
from bench.scripts import OPTIONS, SEATS, Script, long_games
from tests import programs
from tests.postgres import Postgres
from tests.processes import Process
from tests.receivers import Phone

STORED_MOVES = 300  # in each table that falls due, which is about a third of a game
LEAD = 12  # seconds for the server to start, and then be watched at rest
PATIENCE = 90
ON_TIME = 10  # seconds


def _table(name: str, receiver: str | None, clock_floor: float) -> str:
    table = Table(id=name, game="last-friday", options=OPTIONS, invite=f"i{name}", watch=f"w{name}")
    table.pace, table.clock, table.clock_floor = "slow", DAY, clock_floor
    keys = Phone(SimpleNamespace(url="")).subscription["keys"]
    for seat in SEATS:
        player = access.add_player(table, f"Player {table.joined + 1}", name + seat)
        if receiver:
            player.subscriptions[digest(name + seat)] = Subscription(endpoint=f"{receiver}/{name}", **keys)
        table.seats[seat] = Holder(player=player.id)
    names = {seat: table.holder_name(seat) for seat in SEATS}
    table.played.append(Played(number=1, game=table.game, options=OPTIONS, names=names, replay=name, at=0))
    return table.model_dump_json()


def _stock(
    url: URL, script: Script, receiver: str | None, count: int, delays: list[float], clock_used: float
) -> dict[str, float]:
    """Store the tables. Returns when each of the first falls due, by `delays`; the rest have hours to go."""
    names, rows = [f"{number:012x}" for number in range(count)], script.rows[: STORED_MOVES + 1]
    while rows[-1].turn == rows[-2].turn:
        rows.pop()
    migrate(url)
    with blocking_connection(url) as connection:
        resting = _table("@id", receiver, time.time())
        documents = [TableRow(name, 1, 1, resting.replace("@id", name), 0)._asdict() for name in names]
        connection.execute(insert(tables), documents)
        for row in rows:
            having = names[: len(delays)] if row.seq else names
            connection.execute(insert(moves), [row._asdict() | {"table_id": name} for name in having])
        connection.execute(insert(due), [{"table_id": name, "at": time.time() + DAY * 0.7} for name in names])
        connection.commit()
        start = time.time() + LEAD
        times = {name: start + delay for name, delay in zip(names, delays, strict=False)}
        for name, at in times.items():
            document = _table(name, receiver, at - DAY * clock_used)
            connection.execute(update(tables).where(tables.c.id == name).values(document=document))
            connection.execute(update(due).where(due.c.table_id == name).values(at=at))
        connection.commit()
    return times


def _clocks_called(url: URL) -> dict[str, float]:
    calls = select(moves.c.table_id, func.min(moves.c.at)).where(moves.c.events.contains('"timeout"'))
    with blocking_connection(url) as connection:
        return {row[0]: row[1] for row in connection.execute(calls.group_by(moves.c.table_id))}


async def _watch(pid: int, until: float) -> tuple[float, int]:
    """The share of a core that a server uses until then, and the most memory."""
    began, before, most = time.time(), cpu_seconds(pid), megabytes(pid)
    while time.time() < until:
        await asyncio.sleep(0.5)
        most = max(most, megabytes(pid))
    return (cpu_seconds(pid) - before) / (time.time() - began), most


async def spread_clocks(
    postgres: Postgres,
    script: Script,
    count: int = 10_000,
    firing: int = 200,
    gap: float = 1,
    rest: int = 20,
) -> dict[str, float]:
    """After `rest` seconds a clock runs out every `gap`, which is far oftener than clocks of a day do."""
    with Process(postgres.new_database()) as server:
        pid = server.ready()._process.pid
        await asyncio.sleep(2)
        idle, idle_megabytes = await _watch(pid, time.time() + rest)
    url = parse_url(database := postgres.new_database())
    times = _stock(url, script, None, count, [rest + n * gap for n in range(firing)], 1)
    first, last = min(times.values()), max(times.values())
    with Process(database, FRIDAY_BOT_DELAY="1") as server:
        pid = server.ready()._process.pid
        await asyncio.sleep(2)
        resting, _ = await _watch(pid, first - 1)
        began = time.time()
        busy, most = await _watch(pid, last + ON_TIME + 2)
        a_clock = (busy - resting) * (time.time() - began) / firing
    called = _clocks_called(url)
    if missed := times.keys() - called.keys():
        raise RuntimeError(f"{len(missed)} of {firing} clocks were never called.")
    return {
        "megabytes_above_idle": most - idle_megabytes,
        "percent_of_a_core_above_idle": round(100 * (resting - idle + a_clock * count / DAY), 2),
        "latest_clock_s": round(max(called[name] - at for name, at in times.items()), 1),
        "from_cpu_ms_a_clock": round(1000 * a_clock, 1),
    }


async def _measure(database: str, count: int, burst: int, timeouts: bool) -> dict[str, float | None]:
    arrived: dict[bytes, float] = {}

    async def receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while request := await reader.read(8192):
            if request.startswith(b"POST /"):
                arrived.setdefault(request.split()[1], time.time())
                writer.write(b"HTTP/1.1 201 Created\r\ncontent-length: 0\r\n\r\n")
        writer.close()

    receiver = await asyncio.start_server(receive, "127.0.0.1", 0)
    host, url = f"127.0.0.1:{receiver.sockets[0].getsockname()[1]}", parse_url(database)
    [script] = long_games(1)
    at = min(_stock(url, script, f"http://{host}", count, [0] * burst, 1 if timeouts else 0.75).values())
    with Process(database, "--alert-hosts", host, FRIDAY_BOT_DELAY="1") as server:
        pid, began = server.ready()._process.pid, time.time()
        at_start = cpu_seconds(pid)
        await asyncio.sleep(at - began - 0.2)
        at_rest, rested, memory = cpu_seconds(pid), time.time() - began, [megabytes(pid)]
        while len(arrived) < burst and time.time() < at + PATIENCE:
            await asyncio.sleep(0.25)
            memory.append(megabytes(pid))
        used = cpu_seconds(pid) - at_rest
    last_call = max(_clocks_called(url).values(), default=None)
    return {
        "percent_of_a_core_at_rest": round(100 * (at_rest - at_start) / rested, 1),
        "mb_at_rest": memory[0],
        "most_mb": max(memory),
        "tables_alerted": len(arrived),
        "last_alert_s": round(max(arrived.values(), default=at) - at, 1),
        "last_clock_s": last_call and round(last_call - at, 1),
        "cpu_ms_a_table": round(1000 * used / burst, 1),
    }


def main(
    count: Annotated[int, typer.Option("--tables", min=1, max=100_000)] = 10_000,
    burst: Annotated[int, typer.Option(min=1, max=5000, help="How many of them fall due together.")] = 200,
    timeouts: Annotated[bool, typer.Option(help="Their clocks run out, instead of a warning.")] = False,
    sqlite: bool = False,
) -> None:
    """Print a line of JSON."""
    with ExitStack() as running:
        if sqlite:
            database = f"sqlite:///{running.enter_context(tempfile.TemporaryDirectory())}/friday.sqlite3"
        else:
            database = running.enter_context(Postgres(programs.postgres_folder(), fsync=True)).new_database()
        print(json.dumps(asyncio.run(_measure(database, max(count, burst), burst, timeouts))))


if __name__ == "__main__":
    typer.run(main)
