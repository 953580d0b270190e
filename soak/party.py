"""The people at one table. They play at random, through either server, and note each answer in the ledger."""

import threading
import time
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

import httpx

from soak.cluster import Server
from soak.ledger import Ledger
from soak.tables import Seated
from soak.waiting import PATIENCE, Breach
from tests.client import offered
from tests.durability.ledger import choices

Document = dict[str, Any]

GAP = 0.4  # seconds between steps, on average
FIRST_TIMEOUT = 1  # seconds; after each timeout, a request waits one more


class Ended(Exception):
    """The soak is over."""


class Party:
    def __init__(
        self, table: Seated, servers: list[Server], ledger: Ledger, rng: Random, ending: threading.Event
    ) -> None:
        self.table = table
        self.resting = False
        self.busy = threading.Lock()
        self._servers = servers
        self._server = rng.choice(servers)
        self._ledger = ledger
        self._rng = rng
        self._ending = ending
        self._http = httpx.Client(trust_env=False, verify=False)
        self._players = list(table.tokens)
        self._lines = count()
        self._actions_this_game = 0

    def play(self) -> None:
        with self._http, suppress(Ended):
            while not self._ending.wait(self._rng.uniform(0, 2 * GAP)):
                with self.busy:
                    if not self.resting:
                        self._step()

    def say(self, player: int, server: Server, timeout: float = FIRST_TIMEOUT) -> Document | None:
        """A message has no id, so one that gets no answer is not sent again."""
        text = f"Line {next(self._lines)}"
        reply = self._try(server, timeout, player, "POST", "/chat", {"text": text})
        self._ledger.note_message(self.table.id, text, acknowledged=bool(reply and reply.is_success))
        return reply.json() if reply and reply.is_success else None

    def _step(self) -> None:
        if self._rng.random() < 0.3:
            self._change_server()
        if self._rng.random() < 0.2:
            self.say(self._rng.choice(self._players), self._server)
        for _ in self._players:
            player = self._players[0]
            reply = self._ask(player, "GET", "")
            if not reply.is_success:
                raise Breach(f"{self.table} shuts a player out: {reply.text}")
            if self._host(player, seen := reply.json()) or self._move(player, seen):
                return
            self._players.append(self._players.pop(0))

    def _host(self, player: int, seen: Document) -> bool:
        """Keep games coming. A refusal is no fault here, since an unanswered try may have gone through."""
        if seen["host"] != player:
            return False
        if seen["status"] == "finished":
            self._ask(player, "POST", "/rematch")
        elif seen["status"] == "lobby":
            self._ledger.counts["rematches"] += 1
            self._actions_this_game = 0
            self._ask(player, "POST", "/start", {"fill": self.table.setup.bot})
        elif seen["clock"]["paused"]:
            self._ask(player, "PATCH", "", {"paused": False})
        elif self._actions_this_game >= self.table.setup.length * (seen["number"] % 8 or 8):
            self._actions_this_game = 0
            self._ask(player, "POST", "/concede")
            return False
        else:
            return False
        return True

    def _move(self, player: int, seen: Document) -> bool:
        actions = [action for action in choices(seen) if action["seat"] in seen["waiting"]]
        if not actions:
            return False
        action = self._rng.choice(actions)
        if action["seat"] in seen["plans"] and self._rng.random() < 0.8:
            return True  # at times they race their own plan
        if self.table.setup.plans and action in offered(seen, "move") and self._rng.random() < 0.4:
            reply = self._ask(
                player, "PUT", f"/plans/{action['seat']}", {"to": f"d{self._rng.randint(1, 200)}"}
            )
            self._ledger.counts["plans"] += reply.is_success
            return True
        self._act(player, action["id"])
        return True

    def _act(self, player: int, action: str) -> None:
        ledger, table = self._ledger, self.table
        ledger.note_sent(table.id, action, seat_is_theirs_alone=not table.setup.moves_for_people)
        if not self._ask(player, "POST", "/actions", {"id": action}).is_success:
            return  # a clock, a plan or a bot was first
        ledger.note_acknowledged(table.id, action)
        self._actions_this_game += 1
        if self._rng.random() < 0.1:  # a second tap
            ledger.counts["actions sent again"] += 1
            self._ask(player, "POST", "/actions", {"id": action})

    def _ask(self, player: int, method: str, path: str, body: Document | None = None) -> httpx.Response:
        """Send it to each server in turn, until one answers."""
        give_up, timeout, sent = time.monotonic() + 2 * PATIENCE, FIRST_TIMEOUT, False
        while (began := time.monotonic()) < give_up:
            if self._server.up:
                self._ledger.counts["actions sent again"] += sent and path == "/actions"
                if reply := self._try(self._server, timeout, player, method, path, body):
                    return reply
                sent = True
            self._change_server()
            timeout += time.monotonic() - began >= timeout
            if self._ending.wait(0.1):
                raise Ended
        raise Breach(f"{self.table} is stalled: no server answers {method} {path}.")

    def _change_server(self) -> None:
        self._server = next(server for server in self._servers if server is not self._server)

    def _try(
        self, server: Server, timeout: float, player: int, method: str, path: str, body: Document | None
    ) -> httpx.Response | None:
        """None if it may or may not have been done."""
        if not (up := server.up):
            return None
        url = f"{up.url}/api/tables/{self.table.id}{path}"
        headers = {"Authorization": f"Bearer {self.table.tokens[player]}"}
        with suppress(httpx.TransportError):
            reply = self._http.request(method, url, json=body, headers=headers, timeout=timeout)
            self._ledger.counts["replies of 500"] += reply.status_code == 500
            return None if reply.is_server_error else reply
        return None
