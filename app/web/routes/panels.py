"""Parts of a table's page that are fetched only when someone asks for them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from app.folders import STATIC
from app.tables import limits
from app.tables.views.earlier_lines import earlier_chat
from app.web.render.lines import chat_lines
from app.web.render.partials import game_values
from app.web.requests import visits
from app.web.requests.credentials import Visit, address_of
from app.web.routes import costly
from app.web.site import TheSite

CHAT_PAGE = 100

router = APIRouter(include_in_schema=False, dependencies=costly.PAGE)

Before = Annotated[int, Query(ge=0, le=10**9)]


def _spend(visit: Visit, request: Request) -> None:
    asker = visit.room.viewer(visit.secret).player or address_of(request)
    visit.site.runtime.rates.spend(limits.COMMANDS, "requests", visit.room.id, asker)


def _rules(visit: Visit, request: Request) -> Response:
    """A lobby has no view, so the rules read the public one of a sample game with the same options."""
    _spend(visit, request)
    table = visit.room.table
    game = table.rules
    view = game.view(game.setup(game.settle(table.options), seed=0).state, frozenset())
    sheets = [f"{game.package}/{file.name}" for file in sorted((STATIC / game.package).glob("*.css"))]
    values = {**game_values(game, view), "view": view, "sheets": sheets}
    return Response(visit.site.templates.render("lobby/rules.html", values), media_type="text/plain")


@router.get("/t/{table}/rules")
async def table_rules(site: TheSite, request: Request, table: str) -> Response:
    return _rules(await visits.seated(site, request, table), request)


@router.get("/watch/{code}/rules")
async def watch_rules(site: TheSite, request: Request, code: str) -> Response:
    return _rules(await visits.watching(site, request, code), request)


async def _chat(visit: Visit, request: Request, before: int) -> Response:
    """Drawn as the latest lines are, so that old ones look and work the same."""
    _spend(visit, request)
    shared = request.query_params.get("screen") == "tv"
    found = await earlier_chat(visit.room, visit.secret, before, CHAT_PAGE, shared_screen=shared)
    return Response(chat_lines(found), media_type="text/plain")


@router.get("/t/{table}/chat")
async def table_chat(site: TheSite, request: Request, table: str, before: Before) -> Response:
    return await _chat(await visits.seated(site, request, table), request, before)


@router.get("/watch/{code}/chat")
async def watch_chat(site: TheSite, request: Request, code: str, before: Before) -> Response:
    return await _chat(await visits.watching(site, request, code), request, before)
