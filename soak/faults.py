"""The kinds of fault, and dealing them out. Each lasts in a thread of its own, so they overlap."""

import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

import psutil

from soak.cluster import Cluster, Server, family, send
from soak.waiting import wait_until_none

# Those that cost a restart, or stop every table, are the rarer.
WEIGHTS = {
    "kill bot": 6,
    "freeze bot": 20,
    "kill worker": 4,
    "freeze worker": 12,
    "kill server": 4,
    "freeze server": 8,
    "kill connection": 25,
    "freeze connection": 13,
    "kill Postgres": 4,
    "freeze Postgres": 4,
}
# In seconds, with weights. The long ones outlast a claim, a query's patience and a server's heartbeat.
FREEZES = {0.3: 30, 1: 35, 3: 24, 9: 9, 22: 2}
GAP = 0.6  # seconds between faults, on average


@dataclass
class Fault:
    kind: str
    began: float
    ended: float = inf


def deal(count: int, rng: Random) -> list[str]:
    """Every kind once, and then by weight."""
    drawn = rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=count)
    return (rng.sample(list(WEIGHTS), len(WEIGHTS)) + drawn)[:count]


class Faults:
    def __init__(
        self, cluster: Cluster, threads: Executor, rng: Random, ending: threading.Event, longest_freeze: float
    ) -> None:
        self.done: list[Fault] = []
        self._cluster = cluster
        self._threads = threads
        self._rng = rng
        self._ending = ending
        self._longest_freeze = longest_freeze
        self._lasting: list[Future[None]] = []

    def cause(self, kinds: list[str]) -> None:
        """A kind with no process to hit just now waits, and later ones go ahead."""
        left = list(kinds)

        def none_caused() -> list[str]:
            for kind in dict.fromkeys(left):
                if fault := self._prepare(kind):
                    left.remove(kind)
                    self.done.append(Fault(kind, time.time()))
                    self._lasting.append(self._threads.submit(self._last, fault, self.done[-1]))
                    return []
            return [f"No process came back for “{kind}”." for kind in set(left)]

        while left:
            time.sleep(self._rng.uniform(0, 2 * GAP))
            wait_until_none(none_caused)

    def wait_out(self) -> None:
        while self._lasting:
            self._lasting.pop().result()

    def _last(self, fault: Callable[[], None], record: Fault) -> None:
        fault()
        record.ended = time.time()

    def _prepare(self, kind: str) -> Callable[[], None] | None:
        cluster, (verb, victim) = self._cluster, kind.split()
        if not (candidates := self._candidates(victim)):
            return None
        process = self._rng.choice(candidates)
        if verb == "freeze":
            seconds = self._rng.choices(list(FREEZES), list(FREEZES.values()))[0]
            processes = family(process) if victim in ("server", "Postgres") else [process]
            return partial(self._freeze, processes, min(seconds, self._longest_freeze))
        if victim == "Postgres":
            cluster.postmaster = None
            return partial(self._restart_postgres, process)
        if victim == "server":
            if len(candidates) == 1:  # on a busy machine both would be starting, and nobody playing
                return None
            server = next(each for each in cluster.servers if each.up and each.up.main is process)
            server.up = None
            return partial(self._restart_server, server, process)
        # Postgres answers SIGKILL for one connection by dropping them all, which is another kind.
        return partial(send, [process], signal.SIGTERM if victim == "connection" else signal.SIGKILL)

    def _candidates(self, victim: str) -> list[psutil.Process]:
        cluster = self._cluster
        match victim:
            case "bot":
                return [bot for server in cluster.servers for bot in server.bots()]
            case "worker":
                return [worker for server in cluster.servers for worker in server.workers()]
            case "server":
                return [server.up.main for server in cluster.servers if server.up]
            case "connection":
                return cluster.connections()
            case _:
                return [cluster.postmaster] if cluster.postmaster else []

    def _freeze(self, processes: list[psutil.Process], seconds: float) -> None:
        with self._cluster.frozen(processes):
            self._ending.wait(seconds)

    def _restart_postgres(self, postmaster: psutil.Process) -> None:
        self._cluster.kill_postgres(postmaster)
        self._cluster.start_postgres()

    def _restart_server(self, server: Server, main: psutil.Process) -> None:
        send([main], signal.SIGKILL)  # its children must end by themselves
        server.start()
