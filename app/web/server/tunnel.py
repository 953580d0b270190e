"""Keeping a tunnel to this server open, from the process that was started first."""

import logging
import re
import shutil
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import IO, Self

from app import tether
from app.web.requests.tunnel_status import TunnelStatus
from app.web.server.tunnel_providers import Provider, install_command

PATIENCE = 60  # seconds, for it to connect
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 60  # seconds before it is started again

# Both programs also print links to their terms, manuals and services. Each of those has a path.
_ADDRESS = re.compile(r"(?:^|[\s|])(https://[\w.-]{1,253}(?::\d{1,5})?)/?[\s|]*$", re.ASCII)
_LOG_PREFIX = re.compile(r"^\d{4}-\S+ (?P<level>[A-Z]{3}) ")

log = logging.getLogger("friday")


class TunnelFailed(Exception):
    """The message is one line."""


class Tunnel:
    """Entering waits until it is connected. After that it is started again whenever it ends.

    `listener` is for the tunnel alone, which is how its requests are told from all others.
    """

    def __init__(self, provider: Provider, listener: socket.socket, reopened: Callable[[str], None]) -> None:
        if not (program := shutil.which(provider.program)):
            raise TunnelFailed(
                f"{provider.program} is not installed. Get it with: {install_command(provider)}"
            )
        host, port = listener.getsockname()
        self.provider, self.listener = provider, listener
        self.status = TunnelStatus((host, port), provider.lasting)
        self._command = [program, *(a.format(target=f"http://{host}:{port}") for a in provider.arguments)]
        self._reopened = reopened
        self._closing = threading.Event()
        self._first_try: SimpleQueue[TunnelFailed | None] = SimpleQueue()
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._keep_open, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        if failure := self._first_try.get():
            raise failure
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._lines.put(None)
        self._thread.join()

    def _keep_open(self) -> None:
        pause, reported = FIRST_PAUSE, ""
        while True:
            began = time.monotonic()
            try:
                with self._program_running():
                    self._connected(self._wait_for_address())
                    self._wait_for_end()
                    self.status.note_down()
                if not self._closing.is_set():
                    log.warning("The tunnel has closed. Opening it again.")
                reported = ""
            except TunnelFailed as failure:
                if not self.status.address:
                    self._first_try.put(failure)
                    return
                if not (reported or self._closing.is_set()):
                    log.warning("%s Trying until it can.", reported := str(failure))
            if time.monotonic() - began > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            if self._closing.wait(pause):
                return
            pause = min(2 * pause, LONGEST_PAUSE)

    @contextmanager
    def _program_running(self) -> Iterator[None]:
        self._lines = SimpleQueue()
        if self._closing.is_set():
            raise TunnelFailed("The server is stopping.")
        try:
            process = tether.start(self._command)
        except OSError as error:
            raise self._failure(str(error)) from None
        assert process.stdin
        threading.Thread(target=_copy_lines, args=(process.stdout, self._lines), daemon=True).start()
        try:
            yield
        finally:
            process.stdin.close()
            process.wait()

    def _wait_for_address(self) -> str:
        """Cloudflare gives the address before it is connected, and Tailscale after."""
        address, connected, give_up = "", False, time.monotonic() + PATIENCE
        complaints: deque[str] = deque(maxlen=4)
        with suppress(Empty):
            while (line := self._lines.get(timeout=max(0, give_up - time.monotonic()))) is not None:
                if not address and (found := _ADDRESS.search(line)):
                    address = found[1].lower()
                connected = connected or bool(re.search(self.provider.connected, line))
                if address and connected:
                    return address
                if not (logged := _LOG_PREFIX.match(line)):
                    complaints.append(line)
                elif logged["level"] in ("ERR", "FTL"):
                    complaints = deque([line[logged.end() :]], complaints.maxlen)
                # An address that was only just given may not be known everywhere yet.
                if not address and re.search(self.provider.hopeless, line):
                    break
            raise self._failure(" ".join(complaints) or "it ended and gave no reason")
        raise self._failure(". ".join([f"no connection in {PATIENCE} seconds", *complaints]))

    def _connected(self, address: str) -> None:
        first = not self.status.address
        self.status.note_up(address)
        if first:
            self._first_try.put(None)
        else:
            with suppress(OSError):  # nobody reads our output any more
                self._reopened(address)

    def _wait_for_end(self) -> None:
        while (line := self._lines.get()) is not None and not re.search(self.provider.hopeless, line):
            pass

    def _failure(self, reason: str) -> TunnelFailed:
        return TunnelFailed(f"{self.provider.program} could not open a tunnel ({reason[-400:].rstrip('.')}).")


def _copy_lines(output: IO[str], lines: SimpleQueue[str | None]) -> None:
    """Read to the end, or the program would stop at a full pipe. None marks the end."""
    with output:
        for line in output:
            if tidy := " ".join(line.split()):
                lines.put(tidy)
    lines.put(None)
