"""A stock `friday serve` on its own Postgres, and tables loaded straight into that database."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psycopg

from app.store.database import parse_url
from app.store.migrate import migrate
from app.store.rows import MoveRow
from app.tables.commands import access
from app.tables.model.table import Holder, Played, Table
from bench.scripts import OPTIONS, SEATS, Script
from tests.postgres import free_port

WORKERS = int(os.environ.get("FRIDAY_WORKERS", 2))

_COLUMNS = ", ".join(MoveRow._fields[1:])


@dataclass(frozen=True, slots=True)
class Seated:
    """A stored table of six, `done` steps into its script."""

    id: str
    script: Script
    done: int
    tokens: list[str]
    watch: str


class Stock:
    def __init__(self, url: str, scripts: list[Script]) -> None:
        migrate(parse_url(url))
        self.url, self.scripts, self._made = url, scripts, 0
        self._connection = psycopg.connect(url, autocommit=True)
        self._connection.execute("CREATE TEMPORARY TABLE scripts (LIKE moves INCLUDING ALL)")
        with self._connection.cursor().copy(f"COPY scripts (table_id, {_COLUMNS}) FROM STDIN") as copy:
            for number, script in enumerate(scripts):
                for row in script.rows:
                    copy.write_row(row._replace(table_id=str(number)))

    def table(self, done: int = 0, bots: str | None = None) -> Seated:
        """The next script's table. A negative `done` counts from its end."""
        number, name = self._made % len(self.scripts), f"{self._made:012x}"
        self._made += 1
        script = self.scripts[number]
        done = done if done >= 0 else len(script.steps) + done
        table = Table(
            id=name, game="last-friday", options=OPTIONS, invite=f"invite{name}", watch=f"watch{name}"
        )
        tokens = [f"{name}{seat}".ljust(43, "x") for seat in SEATS]
        for seat, token in zip(SEATS, tokens, strict=True):
            player = access.add_player(table, f"Player {table.joined + 1}", token)
            table.seats[seat] = Holder(bot=bots) if bots else Holder(player=player.id)
        names = {seat: table.holder_name(seat) for seat in SEATS}
        table.played.append(
            Played(number=1, game=table.game, options=OPTIONS, names=names, replay=name, at=0)
        )
        with self._connection.transaction(), self._connection.pipeline():
            self._connection.execute("SET LOCAL synchronous_commit = off")
            self._connection.execute(
                "INSERT INTO tables VALUES (%s, 1, 1, %s, 0)", (name, table.model_dump_json())
            )
            self._connection.execute(
                "INSERT INTO keys SELECT unnest(%s::text[]), %s", (list(table.keys()), name)
            )
            self._connection.execute(
                f"INSERT INTO moves (table_id, {_COLUMNS}) SELECT %s, {_COLUMNS} FROM scripts "
                "WHERE table_id = %s AND seq <= %s",
                (name, str(number), done),
            )
        return Seated(name, script, done, tokens, table.watch)

    def pile_up(self, moves: int) -> None:
        """Store finished games until they add up to so many moves."""
        while moves > 0:
            moves -= self.table(-1).done + 1

    def settle(self) -> None:
        """Finish the writing that loading has caused, so that it is not measured."""
        self._connection.execute("VACUUM ANALYZE")
        self._connection.execute("CHECKPOINT")


def _family(pid: int) -> list[int]:
    children = [
        int(c)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for c in (task / "children").read_text().split()
    ]
    return [pid, *(member for child in children for member in _family(child))]


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, living or not."""
    for _ in range(5):
        try:
            stats = [
                Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split() for member in _family(pid)
            ]
            return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")
        except OSError:
            continue  # one of them ended as we looked
    raise RuntimeError(f"Process {pid} has gone.")


def megabytes(pid: int) -> int:
    """The proportional set size of a process and its children, which counts a shared page once."""
    summaries = (Path(f"/proc/{member}/smaps_rollup").read_text() for member in _family(pid))
    return round(sum(int(text.partition("\nPss:")[2].split()[0]) for text in summaries) * 1024 / 1e6)


@dataclass(frozen=True, slots=True)
class Running:
    port: int
    pid: int


@contextmanager
def serving(stock: Stock, *flags: str) -> Iterator[Running]:
    stock.settle()
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "app",
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--no-rate-limit",
        "--workers",
        str(WORKERS),
    ]
    with subprocess.Popen(
        [*command, "--database-url", stock.url, *flags], stdout=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(600):
                try:
                    httpx.get(
                        f"http://127.0.0.1:{port}/healthz", timeout=60, trust_env=False
                    ).raise_for_status()
                    break
                except httpx.HTTPError:
                    time.sleep(0.1)
            yield Running(port, server.pid)
        finally:
            server.terminate()
