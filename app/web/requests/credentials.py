"""Where a request's secret comes from: a bearer token, or the browser's cookie."""

import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response

from app.tables.refusal import Unidentified
from app.tables.runtime.room import Room
from app.web.requests import create_password
from app.web.requests.addresses import is_secure
from app.web.site import Site, site_of

COOKIE = "friday_token"
NEWCOMER_COOKIE = "friday_newcomer"
COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow

_bearer = HTTPBearer(auto_error=False, description="A player's token, or a watch code for reading only.")


def cookie_token(connection: HTTPConnection, cookie: str = COOKIE) -> str:
    """One token stands for a browser at all of its tables. Empty if it has none."""
    token = connection.cookies.get(cookie, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else ""


def entering_token(request: Request) -> str:
    """The token that a form lets in: the browser's own, or the one that came with the form."""
    known = cookie_token(request) or cookie_token(request, NEWCOMER_COOKIE)
    return known or site_of(request).runtime.sources.token()


def with_newcomer_token(response: Response, request: Request) -> Response:
    """Send a token with a form, so that two posts of it are one person. Nothing is stored until then.

    It has a cookie of its own, so that a request that came without the real one can never overwrite it.
    """
    if not (cookie_token(request) or cookie_token(request, NEWCOMER_COOKIE)):
        _set(response, request, NEWCOMER_COOKIE, entering_token(request), None)
    return response


def set_cookie(response: Response, request: Request, token: str) -> None:
    _set(response, request, COOKIE, token, COOKIE_LIFE)
    if NEWCOMER_COOKIE in request.cookies:
        _set(response, request, NEWCOMER_COOKIE, "", 0)


def enter(site: Site, request: Request, path: str, token: str) -> Response:
    """Lead a browser to a page, with `token` as its cookie."""
    response = RedirectResponse(site.settings.prefix + path, 303)
    set_cookie(response, request, token)
    return response


def with_password_proof(response: Response, request: Request, proof: str) -> Response:
    """So that a browser which has given the password for making tables is not asked again."""
    if proof:
        _set(response, request, create_password.COOKIE, proof, COOKIE_LIFE)
    return response


def _set(response: Response, request: Request, cookie: str, value: str, life: int | None) -> None:
    settings = site_of(request).settings
    response.set_cookie(
        cookie,
        value,
        max_age=life,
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


Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


def secret_of(request: Request, bearer: Bearer) -> str:
    has_header = "authorization" in request.headers
    secret = (bearer.credentials if bearer else "") if has_header else cookie_token(request)
    if not secret:
        raise Unidentified("no_token", "Send your token in the header `Authorization: Bearer TOKEN`.")
    return secret


async def _visit(request: Request, table: Annotated[str, Path()], bearer: Bearer) -> Visit:
    site = site_of(request)
    return Visit.of(site, await site.runtime.open(table), secret_of(request, bearer))


Visiting = Annotated[Visit, Depends(_visit)]
