"""One soak: rounds of faults, a check after each, and the audit at the end."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import inf
from random import Random

from sqlalchemy import func, select

from app.store.schema import moves
from app.tables.model.match import TIMEOUT
from soak import alerts
from soak.cluster import Cluster, Server
from soak.faults import FREEZES, Faults, deal
from soak.ledger import Ledger
from soak.party import Party
from soak.positions import read_positions
from soak.sockets import Socket
from soak.tables import SETUPS, seat
from soak.waiting import PATIENCE, Breach, wait_until_none
from tests.durability.ledger import rows
from tests.receivers import Receiver

ROUND = 50  # faults
THREADS = 100
# A soak in which one of these never happened would prove nothing of it.
NEEDED = ("actions acknowledged", "plans", "rematches", "clocks run out", "pushes", "webhook posts")


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    breaches: list[str] = field(default_factory=list)
    log: str = ""  # of every server


def soak(
    faults: int, seed: int, longest_freeze: float = max(FREEZES), progress: Callable[[int], None] = print
) -> Report:
    """The seed fixes the kinds of fault. What each one interrupts depends on timing."""
    rng = Random(seed)
    kinds = deal(faults, rng)
    with ExitStack() as stack:
        run = _Run(stack, rng, longest_freeze)
        try:
            for start in range(0, faults, ROUND):
                run.round(kinds[start : start + ROUND])
                progress(len(run.faults.done))
                if run.breaches:
                    break
            else:
                wait_until_none(lambda: [f"There were no {n}." for n in NEEDED if not run.counts()[n]])
        except Breach as breach:
            run.breaches += str(breach).splitlines()
        return run.finish()


class _Run:
    def __init__(self, stack: ExitStack, rng: Random, longest_freeze: float) -> None:
        self.breaches: list[str] = []
        self._ledger = Ledger()
        self._ending = ending = threading.Event()
        self._receiver = stack.enter_context(Receiver())
        self._cluster = cluster = Cluster(stack, self._receiver.host, ending)
        # These unwind first, so every freeze has thawed and every restart is over before processes are ended.
        self._threads = stack.enter_context(ThreadPoolExecutor(THREADS))
        stack.callback(ending.set)
        list(self._threads.map(Server.start, cluster.servers))
        first = cluster.servers[0].launches[-1]
        self._tables = [seat(setup, first, self._receiver) for setup in SETUPS]
        self._parties = [
            Party(table, cluster.servers, self._ledger, Random(rng.random()), ending)
            for table in self._tables
        ]
        live = [table for table in self._tables if table.setup.pace == "live"]
        self._sockets = [
            Socket(table, server, ending, page=(row + column) % 2 == 0)
            for row, table in enumerate(live)
            for column, server in enumerate(cluster.servers)
        ]
        for work in [party.play for party in self._parties] + [socket.listen for socket in self._sockets]:
            self._threads.submit(self._note_failure, work)
        self.faults = Faults(cluster, self._threads, rng, ending, longest_freeze)

    def round(self, kinds: list[str]) -> None:
        began, unanswered = time.time(), self._cluster.log.count(alerts.UNANSWERED)
        self.faults.cause(kinds)
        # People stop before the last faults do, so that the servers recover with nobody asking.
        for party in self._parties:
            party.resting = True
        self.faults.wait_out()
        for party in self._parties:
            with party.busy:
                pass
        self._check_tables_move(by_themselves=True)
        wait_until_none(lambda: self._untold(began, unanswered))
        for server in self._cluster.servers:
            self._check_sockets_hear(server)
            wait_until_none(server.strays)
        for party in self._parties:
            party.resting = False
        self._check_tables_move(by_themselves=False)

    def counts(self) -> Counter[str]:
        late = func.count().filter(moves.c.events.contains(f'"{TIMEOUT}"'))
        stored, timeouts = rows(self._cluster.database_url, select(func.count(moves.c.action), late))[0]
        pushes = sum(len(phone.arrivals) for table in self._tables for phone in table.phones.values())
        return Counter(
            dict(self._ledger.counts)
            | {
                "moves stored": stored,
                "clocks run out": timeouts,
                "pushes": pushes,
                "webhook posts": len(self._receiver.arrivals) - pushes,
                "socket frames": sum(socket.frames for socket in self._sockets),
                "tracebacks logged": self._cluster.log.count("Traceback"),
            }
        )

    def finish(self) -> Report:
        self._ending.set()
        self._threads.shutdown()
        counts, done = self.counts(), self.faults.done
        for table in self._tables:
            self.breaches += self._ledger.audit(self._cluster.database_url, table.id, table.setup.game)
            for push, first in alerts.repeats(table):
                counts["pushes repeated"] += 1
                if not any(alerts.explains(fault, first) for fault in done):
                    self.breaches.append(f"{table}: push {push} came twice with no fault to explain it.")
        return Report(Counter(fault.kind for fault in done), counts, self.breaches, self._cluster.log)

    def _note_failure(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self.breaches.append(str(error) if isinstance(error, Breach) else repr(error))

    def _check_tables_move(self, *, by_themselves: bool) -> None:
        before = read_positions(self._cluster.database_url)

        def stalled() -> list[str]:
            now = read_positions(self._cluster.database_url)
            return [
                f"{table} is stalled at {now[table.id].mark}, waiting for {now[table.id].waiting}."
                for table in self._tables
                if now[table.id].mark == before[table.id].mark
                and (now[table.id].is_the_servers_move or not by_themselves)
            ]

        wait_until_none(stalled)

    def _untold(self, since: float, unanswered: int) -> list[str]:
        if self._cluster.log.count(alerts.UNANSWERED) > unanswered:
            return []
        url = self._cluster.database_url
        now = read_positions(url)
        return [
            line for t in self._tables for line in alerts.untold(t, now[t.id], self._receiver, url, since)
        ]

    def _check_sockets_hear(self, server: Server) -> None:
        """A message goes through `server`, and the sockets on the other one must hear of it unasked."""
        parties = {party.table.id: party for party in self._parties}
        sockets = [socket for socket in self._sockets if socket.server is not server]
        wanted: dict[Socket, int] = {}

        def deaf() -> list[str]:
            for socket in sockets:
                if socket not in wanted and (
                    seen := parties[socket.table.id].say(socket.player, server, PATIENCE)
                ):
                    wanted[socket] = seen["version"]
            return [f"{s.table} has a deaf socket." for s in sockets if s.version < wanted.get(s, inf)]

        wait_until_none(deaf)
