"""Several workers behind one port, with each table's connections kept on one of them.

Any worker can serve any table, but a table spread over two is read and rendered by both. So the parent
accepts each connection, peeks at its address, and passes it to the worker that already has that table.
A link's code does not name its table, and the parent has no database. Such a connection goes first to
any worker, which looks the code up and hands the connection back, unread, with the table's id.

The parent keeps each connection open until the worker has answered for it, because macOS may discard a
socket that is on its way and that no process holds.
"""

import asyncio
import logging
import multiprocessing
import re
import selectors
import signal
import socket
import struct
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import cycle
from typing import cast

import uvicorn

PATIENCE = 20  # seconds, for a request to begin and for a worker to stop
HELD_FOR = 60  # seconds, for a worker to answer for a connection

_ADDRESS = re.compile(
    rb"\S+ \S*?/(?:(?:t|api/tables)/(?P<table>[\w-]+)|(?:join|watch|replay)/(?P<code>[\w-]+))"
)
# An order comes with a connection and its number. The reply has that, and a table's id to hand it back.
_SERVE, _LOOK_UP = b"+", b"?"
_ORDER, _REPLY = struct.Struct("!cQ"), struct.Struct("!Q64s")

log = logging.getLogger("friday")


def _peek_at_address(connection: socket.socket) -> re.Match[bytes] | None:
    return _ADDRESS.match(connection.recv(400, socket.MSG_PEEK))


class WorkerServer(uvicorn.Server):
    """A server that listens on no port, and is handed its connections.

    It looks codes up with the `table_with_code` in its application's lifespan state.
    """

    def __init__(self, config: uvicorn.Config, inbox: socket.socket) -> None:
        super().__init__(config)
        self._inbox = inbox
        self._opening: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._inbox.setblocking(False)
        asyncio.get_running_loop().add_reader(self._inbox, self._admit)

    def _admit(self) -> None:
        message, descriptors, _, _ = socket.recv_fds(self._inbox, _ORDER.size, 1)
        if not message:
            asyncio.get_running_loop().remove_reader(self._inbox)
        for descriptor in descriptors:
            task = asyncio.create_task(self._open(socket.socket(fileno=descriptor), *_ORDER.unpack(message)))
            self._opening.add(task)
            task.add_done_callback(self._opening.discard)

    async def _open(self, connection: socket.socket, order: bytes, number: int) -> None:
        def protocol() -> asyncio.Protocol:
            return self.config.http_protocol_class(  # type: ignore[call-arg]
                config=self.config, server_state=self.server_state, app_state=self.lifespan.state
            )

        connection.set_inheritable(False)
        try:
            table = await self._table_linked_by(connection) if order == _LOOK_UP else ""
        except OSError:
            table = ""
        with suppress(OSError):  # the parent is behind, or has gone
            self._inbox.send(_REPLY.pack(number, table.encode()))
            if table:
                return connection.close()
        try:
            await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)
        except OSError:
            connection.close()

    async def _table_linked_by(self, connection: socket.socket) -> str:
        address, look_up = _peek_at_address(connection), self.lifespan.state.get("table_with_code")
        return (await look_up(address["code"].decode()) or "") if address and look_up else ""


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

    def __init__(
        self,
        listener: socket.socket,
        count: int,
        work: Callable[[socket.socket], None],
        other_listeners: Sequence[socket.socket] = (),
    ) -> None:
        self._listeners = [listener, *other_listeners]
        self._workers = [_Worker(work) for _ in range(count)]
        self._turns = cycle(self._workers)
        # Tables take turns of their own, or a look-up before each would put them all on every other worker.
        homes = cycle(self._workers)
        self._worker_of: Callable[[bytes], _Worker] = lru_cache(50_000)(lambda _table: next(homes))
        self._selector = selectors.DefaultSelector()
        self._passed = 0
        self._held: dict[int, tuple[socket.socket, float]] = {}
        self._stopping = False

    def run(self) -> None:
        """Serve until interrupted or terminated."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        for listener in self._listeners:
            listener.setblocking(False)
            self._selector.register(listener, selectors.EVENT_READ)
        for worker in self._workers:
            self._selector.register(worker.outbox, selectors.EVENT_READ)
        try:
            while not self._stopping:
                self._dispatch_for(1)
                self._tidy()
        finally:
            for listener in self._listeners:
                listener.close()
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
                if key.fileobj in self._listeners:
                    self._accept(key.fileobj)
                elif key.data:
                    self._selector.unregister(key.fileobj)
                    self._route(key.data[0])
                else:
                    self._read_replies(cast(socket.socket, key.fileobj))

    def _accept(self, listener: socket.socket) -> None:
        try:
            connection = listener.accept()[0]
        except OSError:
            time.sleep(0.01)  # out of descriptors, most likely
            return
        connection.setblocking(False)
        self._selector.register(connection, selectors.EVENT_READ, (connection, time.monotonic() + PATIENCE))

    def _route(self, connection: socket.socket) -> None:
        try:
            address = _peek_at_address(connection)
        except OSError:
            return connection.close()
        if address and address["table"]:
            return self._pass_on(connection, self._worker_of(address["table"]), _SERVE)
        return self._pass_on(connection, next(self._turns), _LOOK_UP if address else _SERVE)

    def _read_replies(self, outbox: socket.socket) -> None:
        with suppress(OSError):
            while reply := outbox.recv(_REPLY.size):
                number, padded = _REPLY.unpack(reply)
                if held := self._held.pop(number, None):
                    if table := padded.rstrip(b"\0"):
                        self._pass_on(held[0], self._worker_of(table), _SERVE)
                    else:
                        held[0].close()

    def _pass_on(self, connection: socket.socket, first_choice: _Worker, order: bytes) -> None:
        number = self._passed = self._passed + 1
        for worker in (first_choice, *self._workers):
            with suppress(OSError):  # its inbox is full
                socket.send_fds(worker.outbox, [_ORDER.pack(order, number)], [connection.fileno()])
                self._held[number] = connection, time.monotonic() + HELD_FOR
                return
        connection.close()

    def _tidy(self) -> None:
        for number in [number for number, (_, until) in self._held.items() if until < time.monotonic()]:
            self._held.pop(number)[0].close()
        for key in list(self._selector.get_map().values()):
            if key.data and key.data[1] < time.monotonic():
                self._selector.unregister(key.fileobj)
                key.data[0].close()
        for worker in self._workers:
            if not self._stopping:
                worker.revive()
