"""The processes under test. Only these and their descendants are ever signalled."""

import signal
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import psutil

from soak.waiting import Breach, wait_until_none
from tests import programs
from tests.postgres import Postgres
from tests.processes import Process

BOT_DELAY = "0.5"  # seconds
STARTS = 60  # tries in a row


def send(processes: Iterable[psutil.Process], number: int) -> None:
    """psutil refuses if the id has since passed to another process."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def family(parent: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return [parent, *parent.children(recursive=True)]
    return []


def _children(parents: Iterable[psutil.Process], word: str) -> list[psutil.Process]:
    """Those with that word in their command line."""
    found = []
    for parent in parents:
        with suppress(psutil.NoSuchProcess):
            found += [child for child in parent.children() if word in " ".join(child.cmdline())]
    return found


def _runs(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


class Launch(Process):
    """One life of a server, on a port of its own."""

    def __enter__(self) -> "Launch":
        self.launch()
        self.main = psutil.Process(self._process.pid)
        return self

    def __exit__(self, *_: object) -> None:
        self.clear_away()

    @property
    def has_processes(self) -> bool:
        return bool(self._reader.is_alive())

    def comes_up(self, ending: threading.Event) -> bool:
        with suppress(AssertionError):  # it has exited, as it does if the database is away
            wait_until_none(lambda: [] if ending.is_set() or self._answers() else ["A server did not start."])
            return True
        return False


class Server:
    def __init__(self, database_url: str, workers: int, alert_host: str, ending: threading.Event) -> None:
        self.launches: list[Launch] = []
        self.up: Launch | None = None
        self._arguments = database_url, "--workers", str(workers), "--alert-hosts", alert_host
        self._has_workers = workers > 1
        self._ending = ending

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        for launch in self.launches:
            launch.__exit__()

    def start(self) -> None:
        for _ in range(STARTS):
            launch = Launch(*self._arguments, FRIDAY_BOT_DELAY=BOT_DELAY).__enter__()
            self.launches.append(launch)
            if launch.comes_up(self._ending):
                self.up = launch
                return
        raise Breach(f"A server does not start: {launch.output}")

    def workers(self) -> list[psutil.Process]:
        return self._spawned() if self._has_workers else []

    def bots(self) -> list[psutil.Process]:
        return _children(self._spawned(), "spawn_main") if self._has_workers else self._spawned()

    def strays(self) -> list[str]:
        ended = [launch for launch in self.launches if launch is not self.up]
        return [f"A process outlived server {each.main.pid}." for each in ended if each.has_processes]

    def _spawned(self) -> list[psutil.Process]:
        return _children([up.main], "spawn_main") if (up := self.up) else []


class Cluster:
    """Postgres and two servers, the second with two workers."""

    def __init__(self, stack: ExitStack, alert_host: str, ending: threading.Event) -> None:
        """`stack` ends them all."""
        self._postgres = Postgres(programs.postgres_folder())
        stack.push(self._postgres)
        self.postmaster: psutil.Process | None = None
        self.start_postgres()
        self.database_url: str = self._postgres.new_database()
        self.servers = [stack.enter_context(Server(self.database_url, n, alert_host, ending)) for n in (1, 2)]
        self._freezes: Counter[psutil.Process] = Counter()
        self._freezing = threading.Lock()

    @property
    def log(self) -> str:
        return "".join(launch.output for server in self.servers for launch in server.launches)

    def connections(self) -> list[psutil.Process]:
        return _children([postmaster], "127.0.0.1(") if (postmaster := self.postmaster) else []

    def start_postgres(self) -> None:
        def not_started() -> list[str]:
            try:
                self._postgres.start()
            except AssertionError as error:  # a process of the last one may still hold its memory
                return [f"Postgres does not start: {error}"]
            return []

        wait_until_none(not_started)
        self.postmaster = psutil.Process(self._postgres.pid)

    def kill_postgres(self, postmaster: psutil.Process) -> None:
        send([postmaster], signal.SIGSTOP)  # so that it starts no more
        processes = family(postmaster)
        send(processes, signal.SIGKILL)
        wait_until_none(lambda: [f"Postgres's {each.pid} does not end." for each in processes if _runs(each)])
        # Where nothing reaps orphans, Postgres would take the dead postmaster for a running one.
        folder = self._postgres.socket_folder
        for lock in (folder / "data" / "postmaster.pid", *folder.glob(".s.PGSQL.*.lock")):
            lock.unlink()

    @contextmanager
    def frozen(self, processes: list[psutil.Process]) -> Iterator[None]:
        """A process in several freezes thaws with the last."""
        try:
            with self._freezing:
                self._freezes.update(processes)
                send(processes, signal.SIGSTOP)
            yield
        finally:
            with self._freezing:
                self._freezes -= Counter(processes)
                send([each for each in processes if each not in self._freezes], signal.SIGCONT)
