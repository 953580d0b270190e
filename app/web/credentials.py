"""Where a request's secret comes from: a bearer token, or the browser's cookie."""

import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.tables.refusal import Unidentified
from app.tables.room import Room
from app.web.addresses import is_secure
from app.web.site import Site, site_of

COOKIE = "friday_token"
COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow

_bearer = HTTPBearer(auto_error=False, description="A player's token, or a watch code for reading only.")


def cookie_token(connection: HTTPConnection) -> str:
    """One token stands for a browser at all of its tables. Empty if it has none."""
    token = connection.cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else ""


def set_cookie(response: Response, request: Request, token: str) -> None:
    settings = site_of(request).settings
    response.set_cookie(
        COOKIE,
        token,
        max_age=COOKIE_LIFE,
        path=settings.prefix or "/",
        secure=is_secure(request, settings),
        httponly=True,
        samesite="lax",
    )


def address_of(connection: HTTPConnection) -> str:
    """Uvicorn puts a forwarded address here only if it came from a trusted proxy."""
    return connection.client.host if connection.client else ""


@dataclass(frozen=True, slots=True)
class Visit:
    """A request from someone who may at least look at the table."""

    site: Site
    room: Room
    secret: str

    @classmethod
    def of(cls, site: Site, room: Room, secret: str) -> "Visit":
        if (player := room.viewer(secret).player) is not None:
            room.presence.touch(player, room.sources.now())
            room.look_around()
        return cls(site, room, secret)


async def _visit(
    request: Request,
    table: Annotated[str, Path()],
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> Visit:
    site = site_of(request)
    room = await site.hall.open(table)
    has_header = "authorization" in request.headers
    secret = (bearer.credentials if bearer else "") if has_header else cookie_token(request)
    if not secret:
        raise Unidentified("no_token", "Send your token in the header `Authorization: Bearer TOKEN`.")
    return Visit.of(site, room, secret)


Visiting = Annotated[Visit, Depends(_visit)]
