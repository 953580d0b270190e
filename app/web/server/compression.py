"""Websocket compression, where it saves more than it costs."""

from collections.abc import Sequence
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

ONE_PACKET = 1300  # bytes


class _Deflate(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        """A frame that fits one packet gains little by being smaller. We never send fragments."""
        return frame if len(frame.data) <= ONE_PACKET else super().encode(frame)


class _DeflateFactory(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        reply, agreed = super().process_request_params(params, accepted_extensions)
        return reply, _Deflate(
            agreed.remote_no_context_takeover,
            agreed.local_no_context_takeover,
            agreed.remote_max_window_bits,
            agreed.local_max_window_bits,
            agreed.compress_settings,
        )


# Frames mostly repeat the last few, so the quickest compression finds nearly all that there is.
_FACTORY = _DeflateFactory(
    server_max_window_bits=11, client_max_window_bits=10, compress_settings={"level": 1, "memLevel": 4}
)


class Websockets(WebSocketsSansIOProtocol):
    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.conn.available_extensions = [_FACTORY]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a cycle, which would keep the compressor's buffers
