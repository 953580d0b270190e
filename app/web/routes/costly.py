"""Dependencies for routes that cost far more than a move. Each kind has a queue of its own (`Shares`)."""

from collections.abc import AsyncIterator

from fastapi import Request, params

from app.web.requests.credentials import address_of
from app.web.site import site_of


def _in_turn(kind: str) -> list[params.Depends]:
    async def take_turn(request: Request) -> AsyncIterator[None]:
        async with site_of(request).shares.turn(kind, address_of(request)):
            yield

    return [params.Depends(take_turn, scope="function")]  # it ends before a slow client has read the reply


PAGE = _in_turn("page")  # a table's page, and the parts of it that are fetched
LOOKING_BACK = _in_turn("looking back")  # replays, pictures, history, and pages of the API's log and chat
HINT = _in_turn("hint")
