"""Lines of the log that a page fetches: earlier ones, and those that its reader has missed."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from app.tables.views.earlier_lines import earlier_page_lines, missed_lines
from app.web.render.lines import named_lines
from app.web.requests import visits
from app.web.requests.credentials import Visit
from app.web.routes import costly
from app.web.routes.api_calls import spend_command
from app.web.site import TheSite

LOG_PAGE = 100

router = APIRouter(include_in_schema=False, dependencies=costly.PAGE)

Before = Annotated[int, Query(ge=0, le=10**9)]
Seen = Annotated[int | None, Query(ge=-1, le=10**9)]


async def _earlier(visit: Visit, request: Request, before: int) -> Response:
    spend_command(visit, request)
    lines = await earlier_page_lines(visit.room, visit.secret, before, LOG_PAGE)
    return Response(named_lines(lines), media_type="text/plain")


async def _missed(visit: Visit, request: Request, seen: int | None) -> Response:
    spend_command(visit, request)
    return Response(named_lines(await missed_lines(visit.room, visit.secret, seen)), media_type="text/plain")


@router.get("/t/{table}/log")
async def table_log(site: TheSite, request: Request, table: str, before: Before) -> Response:
    return await _earlier(await visits.seated(site, request, table), request, before)


@router.get("/watch/{code}/log")
async def watch_log(site: TheSite, request: Request, code: str, before: Before) -> Response:
    return await _earlier(await visits.watching(site, request, code), request, before)


@router.get("/t/{table}/missed")
async def table_missed(site: TheSite, request: Request, table: str, seen: Seen = None) -> Response:
    return await _missed(await visits.seated(site, request, table), request, seen)


@router.get("/watch/{code}/missed")
async def watch_missed(site: TheSite, request: Request, code: str, seen: Seen = None) -> Response:
    return await _missed(await visits.watching(site, request, code), request, seen)
