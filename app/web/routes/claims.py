"""The API's claims: coming back as a player without their token or personal link."""

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from app.tables import limits
from app.tables.commands import claims
from app.tables.model.viewer import viewer_for
from app.tables.views.table_view import TableView
from app.web.render.document import document
from app.web.requests.credentials import Visit, Visiting, address_of
from app.web.routes import schemas
from app.web.routes.api_calls import REFUSALS, document_for, edit_table, spend_command
from app.web.site import TheSite

router = APIRouter(prefix="/api/tables/{table}/claims", responses=REFUSALS)


class NewClaim(schemas.Body):
    invite: str
    player: int = Field(description="The id of the player whom the asker says that they are.")


class ClaimMade(schemas.Token):
    claim: str


class Grant(schemas.Body):
    claims: list[str] = Field(min_length=1, max_length=limits.CLAIMS)


@router.post("", status_code=201)
async def make_claim(site: TheSite, request: Request, table: str, body: NewClaim) -> ClaimMade:
    """The token gets 403 until the host grants the claim, and 401 once it is refused or has run out."""
    site.runtime.rates.spend(limits.JOINS, "joins", address_of(request))
    room, token = await site.runtime.open(table), site.runtime.sources.token()
    claim = await room.edit(lambda edit: claims.make(edit, body.invite, body.player, token))
    return ClaimMade(claim=claim, token=token)


@router.put("", response_model=schemas.Document)
async def grant_claims(visit: Visiting, body: Grant) -> Response:
    """The host grants several claims: all of them, or none."""
    return await _grant(visit, body.claims)


@router.put("/{claim}", response_model=schemas.Document)
async def grant_claim(visit: Visiting, claim: str) -> Response:
    """The host grants it, which signs that player's other devices and personal links out."""
    return await _grant(visit, [claim])


@router.delete("/{claim}", response_model=schemas.Document)
async def refuse_claim(visit: Visiting, claim: str) -> Response:
    await edit_table(visit, lambda edit: claims.refuse(edit, claim))
    return document_for(visit)


async def _grant(visit: Visit, claim_ids: list[str]) -> Response:
    spend_command(visit)
    host = await claims.grant(visit.room, visit.secret, claim_ids)
    # Not by the token, which a claim to be the host has just signed out.
    seen = TableView(visit.room, viewer_for(visit.room.table, host))
    return Response(document(seen), media_type="application/json")
