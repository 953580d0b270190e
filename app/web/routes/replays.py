"""The replay of a finished game. Its link is all that anyone needs."""

from types import SimpleNamespace
from typing import Any

from fastapi import APIRouter, Request
from markupsafe import Markup
from pydantic_core import to_json
from starlette.responses import JSONResponse, Response

from app.analysis.reader import reader_for
from app.tables import limits
from app.tables.model.feed import TAIL
from app.tables.views import picture, replay
from app.tables.views.replay import TRUTH, Replay
from app.web.render import artwork
from app.web.render.lines import log_lines
from app.web.render.partials import game_values
from app.web.requests import visits
from app.web.requests.addresses import addresses_for
from app.web.requests.credentials import address_of
from app.web.routes import costly
from app.web.routes.download import Download
from app.web.site import Site, TheSite

PROGRESS_GAP = 0.5  # seconds between two reports of an analysis under way

router = APIRouter(prefix="/replay/{code}", include_in_schema=False)


async def _render(site: Site, story: Replay, step: int, side: str) -> dict[str, Any]:
    moment, game = await story.moment(step, side), story.game
    constants = game_values(game, moment.view)
    values = SimpleNamespace(
        view=moment.view,
        actions=[],
        mine=moment.mine,
        names=moment.names,
        waiting=moment.waiting,
        result=moment.result,
        log=moment.log[-TAIL:],
        screen="replay",
    )
    live = {
        partial.name: Markup(partial.render(values, constants))
        for partial in site.templates.partials(f"{game.package}/live")
    }
    return {
        **constants,
        **vars(values),
        "live": live,
        "log_lines": log_lines(list(enumerate(moment.log))[-TAIL:]),
    }


@router.get("", dependencies=costly.LOOKING_BACK)
async def replay_page(
    site: TheSite, request: Request, code: str, step: int = 0, side: str = TRUTH
) -> Response:
    story = await visits.replay_for(site, code)
    values = await _render(site, story, step, side)
    values |= {"replay": story, "step": step, "side": side, "base": f"/replay/{code}"}
    values["asks_password"] = await site.create_password.is_asked_of(request)
    values["has_analysis"] = reader_for(story.game) is not None
    addresses = addresses_for(request, site.settings)
    values |= {"addresses": addresses, "share": addresses.replay(code)}
    values["roster"] = (await visits.room_for(site, code)).roster
    values["rules"] = site.templates.render(f"{story.game.package}/rules.html", values)
    return site.page(f"{story.game.package}/page.html", **values)


@router.get("/step", dependencies=costly.LOOKING_BACK)
async def replay_step(site: TheSite, code: str, step: int = 0, side: str = TRUTH) -> Response:
    values = await _render(site, await visits.replay_for(site, code), step, side)
    log = f'<ol hx-swap-oob="innerMorph:#log">{values["log_lines"]}</ol>'
    return Response("".join(values["live"].values()) + log, media_type="text/plain")


@router.get("/analysis")
async def read_analysis(site: TheSite, request: Request, code: str) -> Response:
    """202 with the share that is done, until there is the analysis to give."""
    address = address_of(request)
    site.runtime.rates.spend(limits.COMMANDS, "requests", address)
    room = await visits.room_for(site, code)
    found = await site.runtime.analyses.of(room, replay.finished_by_code(room, code), address, PROGRESS_GAP)
    if isinstance(found, str):
        return Response(found, media_type="application/json")
    return JSONResponse({"done": found}, 202)


@router.get("/picture", dependencies=costly.LOOKING_BACK)
async def read_picture(site: TheSite, request: Request, code: str) -> Response:
    """What `static/frame/picture.js` makes a PNG of. The browser sets the names, since it has their fonts."""
    site.runtime.rates.spend(limits.COMMANDS, "requests", address_of(request))
    story = await visits.replay_for(site, code)
    moment, caption = await picture.ending(story)
    template = site.templates.environment.select_template(
        [f"{story.game.package}/picture.html", "frame/picture.html"]
    )
    values = {"view": moment.view, "log": moment.log, "drawing": artwork.drawing, "symbols": artwork.symbols}
    art = template.render(values | game_values(story.game, moment.view))
    return Response(to_json({"caption": caption, "art": art}), media_type="application/json")


@router.get("/record")
async def download_record(site: TheSite, request: Request, code: str) -> Response:
    site.runtime.rates.spend(limits.COMMANDS, "requests", address_of(request))
    room = await visits.room_for(site, code)
    played = replay.finished_by_code(room, code)
    headers = {"Content-Disposition": f'attachment; filename="{played.game}-{played.number}.json"'}
    return Download(await replay.record_in_pieces(room, played), headers=headers)
