"""Turning each way of failing into one shape: JSON for the API, and a friendly page for a browser."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from app.engine.game import UnknownFormat
from app.store.database import DatabaseAway
from app.store.failures import DatabaseDamaged, DatabaseUnwritable
from app.tables.model.damage import Damaged
from app.tables.refusal import Malformed, Refusal, Unavailable, Unknown
from app.tables.views.damage_report import damage_report
from app.web.requests.credentials import cookie_token
from app.web.site import Site, site_of

EXPECTED = (Refusal, DatabaseAway, UnknownFormat, RequestValidationError)


def as_refusal(site: Site, error: Exception) -> Refusal:
    """What to tell the asker. An unexpected error says nothing of itself: it may hold a secret."""
    refusal: Refusal
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, DatabaseAway):
        if error.affects_all:
            site.runtime.note_database(away=True)
        refusal = _database_refusal(error)
    elif isinstance(error, UnknownFormat):
        refusal = Unavailable("newer_format", str(error))
    elif isinstance(error, RequestValidationError):
        refusal = malformed(error)
    elif isinstance(error, HTTPException) and error.status_code == 404:
        refusal = Unknown("not_found", "There is nothing at this address.")
    elif isinstance(error, HTTPException) and error.status_code == 405:
        refusal = _WrongMethod("wrong_method", "This address does not take that method.")
    elif isinstance(error, HTTPException):
        refusal = Malformed("malformed", "The request could not be read.")
    else:
        refusal = _Fault("fault", "The server hit a fault of its own. Nothing was lost: try again.")
    site.metrics.errors.labels(refusal.status).inc()
    return refusal


def _database_refusal(failure: DatabaseAway) -> Refusal:
    if isinstance(failure, DatabaseUnwritable):
        message = (
            "The server cannot store anything: its disk may be full. Nothing is lost. Tell whoever runs it."
        )
        return Unavailable("database_unwritable", message)
    if isinstance(failure, DatabaseDamaged):
        return Unavailable("database_damaged", "The server's database is damaged. Tell whoever runs it.")
    return Unavailable("database_away", "The server is waiting for its database. Nothing is lost.")


def malformed(error: RequestValidationError | ValidationError) -> Malformed:
    first = error.errors()[0]
    field = ".".join(str(part)[:40] for part in first["loc"] if part != "body") or "The body"
    return Malformed("malformed", f"{field}: {first['msg']}.")


def error_body(refusal: Refusal) -> dict[str, dict[str, str]]:
    return {"error": {"code": refusal.code, "message": refusal.message}}


async def respond(request: Request, error: Exception) -> Response:
    site = site_of(request)
    refusal = as_refusal(site, error)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}, 503: {"Retry-After": "2"}}
    response: Response
    if request.scope["path"].startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        response = JSONResponse(error_body(refusal), refusal.status)
    elif isinstance(refusal, Damaged):
        try:
            report = await damage_report(site.runtime.store, refusal.table_id, cookie_token(request))
        except DatabaseAway as away:
            return await respond(request, away)
        response = site.page("pages/damaged.html", refusal.status, report=report)
    else:
        response = site.page("pages/refusal.html", refusal.status, refusal=refusal)
    response.headers.update(headers.get(refusal.status) or getattr(error, "headers", None) or {})
    return response


def handle_errors(app: FastAPI) -> None:
    for kind in (*EXPECTED, HTTPException, Exception):
        app.add_exception_handler(kind, respond)


class _WrongMethod(Refusal):
    status = 405


class _Fault(Refusal):
    status = 500
