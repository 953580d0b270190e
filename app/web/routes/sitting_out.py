"""The API for a player whose seats have no turns to take."""

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from app.tables.commands import sitting_out
from app.web.requests.credentials import Visiting
from app.web.routes import schemas
from app.web.routes.api_calls import REFUSALS, document_for, edit_table

router = APIRouter(prefix="/api/tables/{table}", responses=REFUSALS)


class Guess(schemas.Body):
    place: str = Field(max_length=40, examples=["84"])
    key: str | None = Field(None, max_length=40, description="The riddle's. 409 if it has passed.")


@router.put("/seats/{seat}/request", response_model=schemas.Document)
async def ask_for_seat(visit: Visiting, seat: str) -> Response:
    """Take a bot's seat of one's own side, or ask a friend for a spare one."""
    await edit_table(visit, lambda edit: sitting_out.ask_for_seat(edit, seat))
    return document_for(visit)


@router.delete("/seats/{seat}/request", response_model=schemas.Document)
async def drop_request(visit: Visiting, seat: str) -> Response:
    """The asker withdraws it, or the holder keeps the seat."""
    await edit_table(visit, lambda edit: sitting_out.drop_request(edit, seat))
    return document_for(visit)


@router.put("/guess", response_model=schemas.Document)
async def guess(visit: Visiting, body: Guess) -> Response:
    """Nobody else is shown it."""
    await edit_table(visit, lambda edit: sitting_out.guess(edit, body.place, body.key))
    return document_for(visit)
