"""What every serving process knows of the tunnel, and what that means for a request."""

import asyncio
from collections.abc import AsyncIterator
from ctypes import c_bool, c_char
from multiprocessing.sharedctypes import RawArray, RawValue

from starlette.datastructures import Headers
from starlette.types import Scope

LOOK_GAP = 0.25  # seconds


class TunnelStatus:
    """In shared memory: the first process writes it, and its workers read it."""

    def __init__(self, entrance: tuple[str, int], lasting: bool) -> None:
        self.lasting = lasting
        self._entrance = entrance
        self._address = RawArray(c_char, 300)
        self._down = RawValue(c_bool)

    @property
    def address(self) -> str:
        """The latest public address, even while the tunnel is down."""
        return bytes(self._address.value).decode()

    @property
    def down(self) -> bool:
        return bool(self._down.value)

    def note_up(self, address: str) -> None:
        self._address.value = address.encode()
        self._down.value = False

    def note_down(self) -> None:
        self._down.value = True

    async def changes(self) -> AsyncIterator[None]:
        known = None
        while True:
            if known != (known := (self.address, self.down)):
                yield
            await asyncio.sleep(LOOK_GAP)

    def mark(self, scope: Scope) -> None:
        """Let a request find the tunnel. If it came through it, give it its visitor's address and scheme."""
        scope["tunnel"] = self
        if tuple(scope.get("server") or ()) == self._entrance:
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
            # Cloudflare adds to what the visitor sent and Tailscale replaces it, so only the last is theirs.
            forwarded = ",".join(Headers(scope=scope).getlist("x-forwarded-for"))
            scope["client"] = (forwarded.rpartition(",")[2].strip() or self._entrance[0], 0)


def tunnel_of(scope: Scope) -> TunnelStatus | None:
    tunnel: TunnelStatus | None = scope.get("tunnel")
    return tunnel
