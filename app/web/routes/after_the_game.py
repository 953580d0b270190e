"""The group's record, and playing on from a replay: for the API and for pages."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request
from pydantic import Field
from starlette.responses import Response

from app.tables import limits
from app.tables.commands.fork import fork
from app.tables.refusal import TooFast
from app.tables.views import replay
from app.tables.views.history import History, history_of
from app.web.requests import visits
from app.web.requests.create_password import PasswordRefused
from app.web.requests.credentials import (
    Visit,
    Visiting,
    address_of,
    enter,
    entering_token,
    with_password_proof,
)
from app.web.routes import costly, schemas
from app.web.routes.api_calls import REFUSALS, spend_command
from app.web.site import Site, TheSite

router = APIRouter()

Typed = Annotated[str, Form()]


class NewFork(schemas.Body):
    step: int = Field(description="A move's number, as in the replay.")
    seats: list[str] = Field(max_length=20, description="The asker's, all of one side.")
    name: str
    bots: bool = Field(default=True, description="False leaves the other seats free, for friends.")
    password: schemas.Password = None


@router.get("/api/tables/{table}/history", responses=REFUSALS, dependencies=costly.LOOKING_BACK)
async def read_history(visit: Visiting, request: Request) -> History:
    """The finished games, and the standings by person. For any viewer but a director's."""
    spend_command(visit, request)
    return await history_of(visit.room, visit.secret)


@router.post("/api/replays/{code}/forks", status_code=201, responses=REFUSALS)
async def make_fork(site: TheSite, request: Request, code: str, body: NewFork) -> schemas.TableMade:
    """A new table with the game as it stood at that step. What was yet to be drawn is drawn afresh."""
    site.create_password.check(body.password, address_of(request))
    story, token = await _replay_to_fork(site, request, code), site.runtime.sources.token()
    table = (await fork(site.runtime, story, body.step, body.seats, body.name, token, bots=body.bots)).table
    return schemas.TableMade(table=table.id, token=token, invite=table.invite, watch=table.watch)


@router.post("/replay/{code}/fork", include_in_schema=False)
async def fork_by_form(
    site: TheSite,
    request: Request,
    code: str,
    step: Annotated[int, Form()] = 0,
    side: Typed = "",
    name: Typed = "",
    others: Typed = "",
    form: Typed = "",
    password: Typed = "",
) -> Response:
    try:
        proof = await site.create_password.check_form(request, password, address_of(request))
    except (PasswordRefused, TooFast) as refusal:
        chosen = {"step": step, "side": side, "others": others, "form": form}
        values = {"base": f"/replay/{quote(code)}", "chosen": chosen, "name": name, "refusal": refusal}
        return site.page("pages/fork_password.html", refusal.status, **values)
    story, token = await _replay_to_fork(site, request, code), entering_token(request)
    seats, bots = [seat.id for seat in story.seats if seat.side == side], others != "friends"
    tap = form and f"{form} {step} {side} {others}"
    room = await fork(
        site.runtime, story, step, seats, name.strip() or "Player", token, bots=bots, request=tap
    )
    return with_password_proof(enter(site, request, f"/t/{room.id}", token), request, proof)


@router.get("/t/{table}/history", include_in_schema=False, dependencies=costly.LOOKING_BACK)
async def table_history(site: TheSite, request: Request, table: str) -> Response:
    visit = await visits.seated(site, request, table)
    return await _history_page(visit, request, f"/t/{visit.room.id}")


@router.get("/watch/{code}/history", include_in_schema=False, dependencies=costly.LOOKING_BACK)
async def watch_history(site: TheSite, request: Request, code: str) -> Response:
    return await _history_page(await visits.watching(site, request, code), request, f"/watch/{code}")


async def _history_page(visit: Visit, request: Request, base: str) -> Response:
    spend_command(visit, request)
    return visit.site.page(
        "pages/history.html", history=await history_of(visit.room, visit.secret), base=base
    )


async def _replay_to_fork(site: Site, request: Request, code: str) -> replay.Replay:
    site.runtime.rates.spend(limits.NEW_TABLES, "new tables", address_of(request))
    return await visits.replay_for(site, code)
