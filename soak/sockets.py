"""A player's open socket. It is opened again only once it has closed, so a deaf one stays deaf."""

import json
import threading
from contextlib import suppress

from websockets.exceptions import WebSocketException

from soak.cluster import Launch, Server
from soak.tables import Seated
from soak.waiting import Breach
from tests.client import Person


class Socket:
    def __init__(self, table: Seated, server: Server, ending: threading.Event, *, page: bool) -> None:
        """It is a hidden page's socket, or else the API's stream."""
        self.table = table
        self.server = server
        self.player = min(table.tokens)
        self.version = -1
        self.frames = 0
        self._ending = ending
        self._page = page

    def listen(self) -> None:
        while not self._ending.wait(0.3):
            if up := self.server.up:
                with suppress(OSError, WebSocketException):
                    self._listen_to(up)

    def _listen_to(self, server: Launch) -> None:
        person = Person(server, self.table.id, self.table.tokens[self.player])
        options = {"ping_interval": None, "close_timeout": 0}
        cookie = {"Cookie": f"friday_token={person.token}"}
        with (
            person.connect(f"/t/{person.table}/live?hidden", additional_headers=cookie, **options)
            if self._page
            else person.stream(**options)
        ) as socket:
            latest = -1
            while not self._ending.is_set():
                with suppress(TimeoutError):
                    version = json.loads(socket.recv(timeout=0.5).partition("\n")[0]).get("version", latest)
                    if version < latest:
                        raise Breach(f"{self.table} went back from version {latest} to {version}.")
                    self.version = latest = version
                    self.frames += 1
