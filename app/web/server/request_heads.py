"""A limit on a request's address and headers, which uvicorn's faster parser lacks."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.tables import limits


class Http(HttpToolsProtocol):
    _head_bytes: int | None = None  # None between heads

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > limits.HEAD_BYTES:
                self.send_400_response("The request's address and headers are too large.")
