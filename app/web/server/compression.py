"""Websockets that take little memory while they are open, and none once they have closed."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from app.tables import limits

_PIECE = 1024  # bytes, which may unpack to a thousand times as many

# Each socket has a compressor of its own, and uvicorn has no setting for its size.
_FACTORY = ServerPerMessageDeflateFactory(
    server_max_window_bits=11,
    client_max_window_bits=10,
    client_no_context_takeover=True,  # clients say little, so no decompressor is kept between their messages
    compress_settings={"memLevel": 3},
)


class Websockets(WebSocketsSansIOProtocol):
    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.conn.available_extensions = [_FACTORY]

    def data_received(self, data: bytes) -> None:
        """Uvicorn would unpack all that one read brings, before the application has seen any of it."""
        for start in range(0, len(data), _PIECE):
            super().data_received(data[start : start + _PIECE])
            if self.queue.qsize() > limits.UNREAD_FRAMES:
                self.transport.abort()
            if self.transport.is_closing() or self.conn.parser_exc:
                return

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a cycle, which would keep the compressor's buffers
