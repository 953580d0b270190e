"""What the routes of the JSON API share."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Request
from starlette.responses import Response

from app.tables import limits
from app.tables.model.edit import Edit
from app.tables.views.table_view import TableView
from app.web.render.document import document
from app.web.requests.credentials import Visit, address_of
from app.web.routes import schemas

T = TypeVar("T")

REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Refused, "description": meaning}
    for status, meaning in {
        401: "No valid token",
        403: "Not yours to do",
        404: "Unknown",
        409: "Stale, taken or damaged",
        413: "Too large",
        422: "Malformed or not offered",
        429: "Too fast",
        503: "Database away",
    }.items()
}


def document_for(visit: Visit) -> Response:
    return Response(
        document(TableView(visit.room, visit.room.viewer(visit.secret))), media_type="application/json"
    )


def spend_command(visit: Visit, request: Request | None = None) -> None:
    who = visit.room.viewer(visit.secret).player or (request and address_of(request))
    visit.site.runtime.rates.spend(limits.COMMANDS, "requests", visit.room.id, who)


async def edit_table(visit: Visit, change: Callable[[Edit], T]) -> T:
    spend_command(visit)
    return await visit.room.edit(change, visit.secret)
