"""The two websockets: the API's stream of documents, and a page's stream of partials.

Nothing is queued for a socket. It is woken, and sends whatever is true by the time that it can send.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from app.tables import limits
from app.tables.commands import play
from app.tables.refusal import Malformed, Refusal, TooFast, Unidentified
from app.tables.runtime.room import Room
from app.tables.views.table_view import TableView
from app.web.render.document import document
from app.web.render.screen import PageValues, Screen
from app.web.requests.addresses import addresses_for
from app.web.requests.bodies import read_json
from app.web.requests.credentials import address_of, cookie_token
from app.web.requests.errors import EXPECTED, as_refusal, error_body, malformed
from app.web.requests.visits import watching
from app.web.routes import schemas
from app.web.site import Site, site_of

SEND_PATIENCE = 10  # seconds, after which a client counts as having stopped reading
TOKEN_PATIENCE = 10
MOST_REPLIES = 50

router = APIRouter()
log = logging.getLogger("friday")

_numbers = count()


class Connection:
    """An open socket. A subclass says what to send, and what to make of what it hears."""

    def __init__(self, site: Site, socket: WebSocket, room: Room, secret: str) -> None:
        self.site, self.socket, self.room, self.secret = site, socket, room, secret
        self.player = room.viewer(secret).player
        self._number = next(_numbers)
        self._woken = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    def wake(self) -> None:
        self._woken.set()

    def frame(self) -> str | None:
        raise NotImplementedError

    async def hear(self, text: str | bytes) -> None:
        """By default, nothing that a client says matters."""
        self.site.runtime.rates.spend(limits.IDLE_FRAMES, "frames", self._number)

    async def run(self) -> None:
        with self._listening():
            # As tasks, they wake without passing through the frames of every middleware.
            tasks = self._tasks = [asyncio.create_task(self._write()), asyncio.create_task(self._read())]
            try:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                if tasks[0].cancelled():
                    raise TimeoutError
                next(filter(asyncio.Task.done, tasks)).result()
            finally:
                # A task that we kept would form a cycle through its error, and so keep the room in memory.
                # If this cuts a commit short, the room finds the row as it would another server's.
                while tasks:
                    tasks.pop().cancel()

    async def _write(self) -> None:
        while True:
            self._woken.clear()
            await self._send(self.frame())  # in no variable, or each idle socket would keep its last
            await self._woken.wait()

    async def _send(self, frame: str | None) -> None:
        if frame:
            give_up = asyncio.get_running_loop().call_later(SEND_PATIENCE, self._tasks[0].cancel)
            try:
                await self.socket.send_text(frame)
            finally:
                give_up.cancel()

    async def _read(self) -> None:
        while True:
            await self.hear(await _receive(self.socket))

    @contextmanager
    def _listening(self) -> Iterator[None]:
        room, player = self.room, self.player
        playing = room.viewer(self.secret).role == "player"
        if player is not None and room.presence.sockets[player] >= limits.PLAYER_SOCKETS:
            raise TooFast(
                "too_many_sockets", "You have this table open in too many tabs. Close some of them."
            )
        if not playing and len(room.listeners) >= limits.SPECTATOR_SOCKETS:
            raise TooFast("too_many_sockets", "This table has as many spectators as it can take.")
        room.listeners.insert(0 if playing else len(room.listeners), self)  # players hear of a move first
        if player is not None:
            room.presence.connect(player, room.sources.now())
            room.look_around()
        self.site.metrics.sockets.inc()
        try:
            yield
        finally:
            self.site.metrics.sockets.dec()
            room.listeners.remove(self)
            room.used_at = room.looked_at = room.sources.now()
            if player is not None:
                room.presence.disconnect(player, room.used_at)


class DocumentConnection(Connection):
    _version: int | None = None

    def frame(self) -> str | None:
        table_view = TableView(self.room, self.room.viewer(self.secret))
        if table_view.version == self._version:
            return None
        self._version = table_view.version
        return document(table_view).decode()


class PageConnection(Connection):
    """Each frame is a line of JSON and then the partials that changed.

    The page sends actions, pings, and whether it is in view.
    """

    def __init__(self, site: Site, socket: WebSocket, room: Room, secret: str) -> None:
        super().__init__(site, socket, room, secret)
        screen = socket.query_params.get("screen", "")
        self._screen = Screen(site, room, secret, screen, addresses_for(socket, site.settings))
        self._heading: dict[str, Any] = {}
        self._replies: list[dict[str, Any]] = []
        self._pinged = False
        self._in_view = False

    async def run(self) -> None:
        self._set_in_view("hidden" not in self.socket.query_params)
        try:
            await super().run()
        finally:
            self._set_in_view(False)

    def _set_in_view(self, in_view: bool) -> None:
        """Nobody is pushed an alert while they have the page in view."""
        if self.player is not None and in_view != self._in_view:
            self._in_view = in_view
            self.room.presence.count_page(self.player, self.room.sources.now(), in_view=in_view)

    def frame(self) -> str | None:
        if self.site.tunnel:
            self._screen.use_addresses(addresses_for(self.socket, self.site.settings))
        values = self._screen.look()
        now = heading(self.site, values)
        html = self._screen.changes(values)
        if not (html or self._replies or now != self._heading):
            pinged, self._pinged = self._pinged, False
            return "pong" if pinged else None
        self._heading, self._pinged = now, False
        if self._replies:
            now, self._replies = now | {"replies": self._replies}, []
        return f"{to_json(now).decode()}\n{html}"

    async def hear(self, text: str | bytes) -> None:
        if text == "ping":
            await super().hear(text)
            self._pinged = True
        elif text in ("visible", "hidden"):
            await super().hear(text)
            self._set_in_view(text == "visible")
        else:
            self._replies.append(await self._act(text))
            if len(self._replies) > MOST_REPLIES:
                raise TooFast("too_fast", "Too many actions at once.")
        self.wake()

    async def _act(self, text: str | bytes) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        try:
            try:
                command = schemas.Act.model_validate(read_json(text))
            except ValidationError as error:
                raise malformed(error) from None
            reply["id"] = command.id[:200]
            with self.site.metrics.moves.time():
                await play.act(self.site.runtime, self.room, self.secret, command.id, command.args or {})
        except Exception as error:
            reply |= self._refuse(error)
        return reply

    def _refuse(self, error: Exception) -> dict[str, Any]:
        if not isinstance(error, EXPECTED):
            log.error("An action failed.", exc_info=error)
        refusal = as_refusal(self.site, error)
        if refusal.status < 500:
            self.site.runtime.rates.spend(limits.COMMANDS, "refused actions", self.room.id, self.player)
        return error_body(refusal) | {"status": refusal.status}


def heading(site: Site, values: PageValues) -> dict[str, Any]:
    """What a page's script needs to know besides the partials."""
    found = {
        "version": values.version,
        "scene": values.scene,
        "status": values.status,
        "turn": values.your_turn,
    }
    if values.deadline is not None:
        found["deadline"] = values.deadline
    if values.paused_with is not None:
        found["paused"] = values.paused_with
    if site.runtime.database_away:
        found["away"] = True
    return found


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message.get("code", 1000))
    text: str | None = message.get("text")
    return message.get("bytes", b"") if text is None else text


async def _serve(socket: WebSocket, connect: Callable[[Site], Awaitable[Connection]]) -> None:
    """Run a connection. A refusal is its last frame, and the close code is 4000 plus its status."""
    site = site_of(socket)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with site.shares.socket(address_of(socket)):
                await (await connect(site)).run()
        except TimeoutError:
            site.metrics.dropped.inc()
        except EXPECTED as error:
            await _turn_away(socket, as_refusal(site, error))


async def _turn_away(socket: WebSocket, refusal: Refusal) -> None:
    with suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(SEND_PATIENCE):
            await socket.send_text(to_json(error_body(refusal)).decode())
            await socket.close(4000 + refusal.status)


@router.websocket("/api/tables/{table}/stream")
async def stream(socket: WebSocket, table: str) -> None:
    async def connect(site: Site) -> Connection:
        try:
            async with asyncio.timeout(TOKEN_PATIENCE):
                first = read_json(await _receive(socket))
        except (TimeoutError, Malformed):
            first = None
        if not isinstance(first, dict) or not isinstance(first.get("token"), str):
            raise Unidentified("no_token", 'Begin by sending {"token": "…"}.')
        return DocumentConnection(site, socket, await site.runtime.open(table), first["token"])

    await _serve(socket, connect)


@router.websocket("/t/{table}/live")
async def live_table(socket: WebSocket, table: str) -> None:
    async def connect(site: Site) -> Connection:
        return PageConnection(site, socket, await site.runtime.open(table), cookie_token(socket))

    await _serve(socket, connect)


@router.websocket("/watch/{code}/live")
async def live_watch(socket: WebSocket, code: str) -> None:
    async def connect(site: Site) -> Connection:
        visit = await watching(site, socket, code)
        return PageConnection(site, socket, visit.room, visit.secret)

    await _serve(socket, connect)
