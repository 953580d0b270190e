"""Several workers behind one port, with each table's connections kept on one of them.

Any worker can serve any table, but a table spread over two is read and rendered by both. So the parent
accepts each connection, peeks at its address, and passes it to the worker that already has that table.
"""

import asyncio
import logging
import multiprocessing
import re
import selectors
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import cycle

import uvicorn

PATIENCE = 20  # seconds, for a request to begin and for a worker to stop

_TABLE = re.compile(rb"\S+ \S*?/(?:t|api/tables|watch|replay)/([\w-]+)")

log = logging.getLogger("friday")


class WorkerServer(uvicorn.Server):
    """A server that listens on no port, and is handed its connections."""

    def __init__(self, config: uvicorn.Config, inbox: socket.socket) -> None:
        super().__init__(config)
        self._inbox = inbox
        self._opening: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        asyncio.get_running_loop().add_reader(self._inbox, self._admit)

    def _admit(self) -> None:
        message, descriptors, _, _ = socket.recv_fds(self._inbox, 1, 1)
        if not message:
            asyncio.get_running_loop().remove_reader(self._inbox)
        for descriptor in descriptors:
            task = asyncio.create_task(self._open(socket.socket(fileno=descriptor)))
            self._opening.add(task)
            task.add_done_callback(self._opening.discard)

    async def _open(self, connection: socket.socket) -> None:
        def protocol() -> asyncio.Protocol:
            return self.config.http_protocol_class(  # type: ignore[call-arg]
                config=self.config, server_state=self.server_state, app_state=self.lifespan.state
            )

        connection.set_inheritable(False)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)
        except OSError:
            connection.close()


class _Worker:
    def __init__(self, work: Callable[[socket.socket], None]) -> None:
        self._work = work
        # The parent keeps both ends, so connections wait here while a worker is restarted.
        self.outbox, self._inbox = socket.socketpair()
        self.outbox.setblocking(False)
        self._start()

    def revive(self) -> None:
        if not self.process.is_alive():
            log.error("A worker ended with code %s. Starting another.", self.process.exitcode)
            self._start()

    def _start(self) -> None:
        self.process = multiprocessing.get_context("spawn").Process(target=self._work, args=(self._inbox,))
        self.process.start()


class Dispatcher:
    """The parent process. `work` runs in each worker, and is given its inbox."""

    def __init__(self, listener: socket.socket, count: int, work: Callable[[socket.socket], None]) -> None:
        self._listener = listener
        self._workers = [_Worker(work) for _ in range(count)]
        self._turns = cycle(self._workers)
        self._worker_of: Callable[[bytes], _Worker] = lru_cache(50_000)(lambda _table: next(self._turns))
        self._selector = selectors.DefaultSelector()
        self._stopping = False

    def run(self) -> None:
        """Serve until interrupted or terminated."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        self._listener.setblocking(False)
        self._selector.register(self._listener, selectors.EVENT_READ)
        try:
            while not self._stopping:
                self._dispatch_for(1)
                self._tidy()
        finally:
            self._listener.close()
            for worker in self._workers:
                worker.process.terminate()
            for worker in self._workers:
                worker.process.join(PATIENCE)
                worker.process.kill()

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _dispatch_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            for key, _ in self._selector.select(left):
                if key.fileobj is self._listener:
                    self._accept()
                else:
                    self._selector.unregister(key.fileobj)
                    self._pass_on(key.data[0])

    def _accept(self) -> None:
        try:
            connection = self._listener.accept()[0]
        except OSError:
            time.sleep(0.01)  # out of descriptors, most likely
            return
        connection.setblocking(False)
        self._selector.register(connection, selectors.EVENT_READ, (connection, time.monotonic() + PATIENCE))

    def _pass_on(self, connection: socket.socket) -> None:
        with connection, suppress(OSError):
            named = _TABLE.match(connection.recv(400, socket.MSG_PEEK))
            for worker in (self._worker_of(named[1]) if named else next(self._turns), *self._workers):
                with suppress(BlockingIOError):  # its inbox is full
                    socket.send_fds(worker.outbox, [b"+"], [connection.fileno()])
                    return

    def _tidy(self) -> None:
        for key in list(self._selector.get_map().values()):
            if key.data and key.data[1] < time.monotonic():
                self._selector.unregister(key.fileobj)
                key.data[0].close()
        for worker in self._workers:
            if not self._stopping:
                worker.revive()
