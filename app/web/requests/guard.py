"""What every request passes first: tidying its address, the Origin check, size limits and safety headers."""

import asyncio
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import Settings
from app.tables import limits
from app.tables.refusal import Forbidden, Malformed, Refusal
from app.web.requests import pasted_links
from app.web.requests.bodies import read_json, too_large
from app.web.requests.credentials import COOKIE
from app.web.requests.errors import respond
from app.web.requests.tunnel_status import TunnelStatus

BODY_PATIENCE = 20  # seconds

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; frame-src 'none'; "
        "base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    # Not no-referrer, under which browsers would send our own forms with an Origin of "null".
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
    "cache-control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, tunnel: TunnelStatus | None = None) -> None:
        self._app = app
        self._tunnel = tunnel
        self._prefix = settings.prefix
        self._public_host = urlsplit(settings.public_url).netloc

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if self._tunnel:
            self._tunnel.mark(scope)
        # A proxy may or may not have taken the prefix off.
        if self._prefix and (scope["path"] + "/").startswith(self._prefix + "/"):
            scope["path"] = scope["path"].removeprefix(self._prefix) or "/"
        if scope["type"] == "websocket":
            if self._is_forged(scope):
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)

        scope["path"], scope["query_string"] = pasted_links.tidy(scope["path"], scope["query_string"])
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # a copy: the server goes by its own to leave the body out

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["method"] != "GET":
            try:
                if self._is_forged(scope):
                    raise Forbidden("wrong_origin", "This request came from another site, so it was refused.")
                receive = await _checked_body(scope, receive)
            except Refusal as refusal:
                response = await respond(Request(scope), refusal)
                return await response(scope, receive, send_safely)
        return await self._app(scope, receive, send_safely)

    def _is_forged(self, scope: Scope) -> bool:
        """Whether another site's page is trying to use, or to replace, this browser's cookie."""
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        if origin is None or headers.get("sec-fetch-site") == "same-origin":
            return False
        if scope["path"].startswith("/api/"):
            by_token = scope["type"] == "websocket" or "authorization" in headers
            if by_token or COOKIE not in headers.get("cookie", ""):
                return False
        host = origin.partition("://")[2]
        public = urlsplit(self._tunnel.address).netloc if self._tunnel else self._public_host
        return not host or host not in (headers.get("host"), public)


async def _checked_body(scope: Scope, receive: Receive) -> Receive:
    """Read the whole body within the limits, and return a `receive` that gives it again."""
    headers = MutableHeaders(scope=scope)
    declared = headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limits.BODY_BYTES:
        raise too_large()
    body, more = b"", True
    try:
        async with asyncio.timeout(BODY_PATIENCE):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise TimeoutError
                body, more = body + message.get("body", b""), message.get("more_body", False)
                if len(body) > limits.BODY_BYTES:
                    raise too_large()
    except TimeoutError:
        raise Malformed("malformed", "The request's body did not arrive.") from None
    if body and scope["path"].startswith("/api/"):
        read_json(body)
        headers["content-type"] = "application/json"
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
