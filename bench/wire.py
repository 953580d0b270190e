"""Just enough of a websocket client, with compression as browsers use it, to keep the driver cheap."""

import asyncio
import zlib
from collections.abc import Callable

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10


class Wire(asyncio.Protocol):
    def __init__(self, path: str, cookie: str, on_frame: Callable[[bytes], None]) -> None:
        self._request = (
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: YSBiZW5jaG1hcmsga2V5IQ==\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
            f"Cookie: friday_token={cookie}\r\n\r\n"
        )
        self._on_frame = on_frame
        self._inflate = zlib.decompressobj(-15).decompress
        self._buffer = b""
        self._upgraded = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport = transport
        transport.write(self._request.encode())

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)  # a mask of zeros

    async def ping(self) -> None:
        """The server's event loop answers, without the application."""
        self._pong = asyncio.get_running_loop().create_future()
        self.send(b"", PING)
        await self._pong

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._upgraded:
            if b"\r\n\r\n" not in data:
                self._buffer = data
                return
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while len(data) >= 2:
            start, size = 2, data[1]
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            flags, payload, data = data[0], data[start : start + size], data[start + size :]
            if flags & 15 == TEXT:
                self._on_frame(self._inflate(payload + b"\0\0\xff\xff") if flags & 0x40 else payload)
            elif flags & 15 == PING:
                self.send(payload, PONG)
            elif flags & 15 == PONG and not self._pong.done():
                self._pong.set_result(None)
        self._buffer = data
