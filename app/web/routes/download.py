"""A long reply, made only as fast as its reader takes it."""

import asyncio
from contextlib import suppress

from starlette.responses import StreamingResponse
from starlette.types import Message, Send

PATIENCE = 120  # seconds for a reader to take one piece


class Download(StreamingResponse):
    media_type = "application/json"

    async def stream_response(self, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(PATIENCE):
                await send(message)

        with suppress(TimeoutError):  # the server closes a reply that is left unfinished
            await super().stream_response(send_in_time)
