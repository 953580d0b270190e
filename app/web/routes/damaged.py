"""Going back to a damaged table's last sound move, and leaving it: for the API and for its page."""

from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from app.tables import limits
from app.tables.commands import repair, your_tables
from app.tables.model.damage import Damaged
from app.tables.refusal import Conflict, Unidentified
from app.web.requests.credentials import Bearer, Visit, address_of, cookie_token, secret_of
from app.web.routes import schemas
from app.web.routes.api_calls import REFUSALS, document_for
from app.web.site import TheSite

router = APIRouter()


@router.post("/api/tables/{table}/repair", response_model=schemas.Document, responses=REFUSALS)
async def go_back(site: TheSite, request: Request, table: str, bearer: Bearer) -> Response:
    """Any player takes a damaged table back to its last sound move. It deletes nothing. 409 if sound."""
    site.runtime.rates.spend(limits.JOINS, "repairs", address_of(request))
    secret = secret_of(request, bearer)
    await repair.go_back(site.runtime, table, secret)
    return document_for(Visit.of(site, await site.runtime.open(table), secret))


@router.post("/t/{table}/repair", include_in_schema=False)
async def go_back_by_form(site: TheSite, request: Request, table: str) -> Response:
    site.runtime.rates.spend(limits.JOINS, "repairs", address_of(request))
    with suppress(Conflict):  # somebody else was first, or the table's page says why not
        await repair.go_back(site.runtime, table, cookie_token(request))
    return RedirectResponse(f"{site.settings.prefix}/t/{table}", 303)


@router.post("/t/{table}/leave", include_in_schema=False)
async def leave_by_form(site: TheSite, request: Request, table: str) -> Response:
    """Whoever cannot leave, as its only player or with its document unreadable, takes it off their list."""
    site.runtime.rates.spend(limits.JOINS, "requests", address_of(request))
    token = cookie_token(request)
    try:
        await site.runtime.open(table)
    except Damaged:
        try:
            await repair.remove(site.runtime, table, token)
        except (Conflict, Unidentified):
            await your_tables.unlist(site.runtime, table, token)
        return RedirectResponse(f"{site.settings.prefix}/", 303)
    return RedirectResponse(f"{site.settings.prefix}/t/{table}", 303)  # it was mended meanwhile
