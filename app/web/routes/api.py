"""The JSON API. Pages use it too, with their cookie in place of a bearer token."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from app.analysis.reader import Analysis
from app.bots.bot import levels
from app.engine.plans import Route
from app.engine.registry import GAMES
from app.tables import limits
from app.tables.commands import access, hosting, names, new_table, planning, play, repair, seating, talk
from app.tables.model.damage import Damaged
from app.tables.model.edit import Edit
from app.tables.refusal import Malformed
from app.tables.views import replay
from app.tables.views.earlier_lines import earlier_chat, earlier_log
from app.tables.views.table_view import TableView
from app.web.render.document import chat_entries, log_entries
from app.web.requests.addresses import addresses_for, qr_code
from app.web.requests.credentials import Bearer, Visit, Visiting, address_of, secret_of
from app.web.routes import costly, schemas
from app.web.routes.api_calls import REFUSALS, document_for, edit_table, spend_command
from app.web.routes.download import Download
from app.web.site import TheSite

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/tables/{table}/actions", response_model=schemas.Document)
async def act(visit: Visiting, body: schemas.Act) -> Response:
    """Take an offered action. Sent twice, it takes effect once."""
    with visit.site.metrics.moves.time():
        await play.act(visit.site.runtime, visit.room, visit.secret, body.id, body.args or {})
    return document_for(visit)


@router.get("/tables/{table}", response_model=schemas.Document)
async def read_table(visit: Visiting) -> Response:
    """The document. The websocket `/api/tables/{table}/stream` sends it each time that it changes."""
    return document_for(visit)


@router.get("/games")
async def list_games() -> list[schemas.GameInfo]:
    return [
        schemas.GameInfo(
            game=game.id,
            title=game.title,
            options=list(game.options),
            seats=list(game.seats(game.settle({}))),
            bots=list(levels(game)),
        )
        for game in GAMES.values()
    ]


@router.post("/tables", status_code=201)
async def make_table(site: TheSite, request: Request, body: schemas.NewTable) -> schemas.TableMade:
    site.create_password.check(body.password, address_of(request))
    site.runtime.rates.spend(limits.NEW_TABLES, "new tables", address_of(request))
    token = site.runtime.sources.token()
    table = (
        await new_table.create_table(site.runtime, body.game, body.options or {}, body.name, token)
    ).table
    return schemas.TableMade(table=table.id, token=token, invite=table.invite, watch=table.watch)


@router.post("/tables/{table}/players", status_code=201)
async def join(site: TheSite, request: Request, table: str, body: schemas.NewPlayer) -> schemas.Token:
    site.runtime.rates.spend(limits.JOINS, "joins", address_of(request))
    room, token = await site.runtime.open(table), site.runtime.sources.token()
    await room.edit(lambda edit: access.join(edit, body.invite, body.name, token))
    Visit.of(site, room, token)
    return schemas.Token(token=token)


@router.post("/tables/{table}/resume", status_code=201)
async def resume(site: TheSite, request: Request, table: str, body: schemas.Resume) -> schemas.Token:
    """Trade a personal link or a device link for another token of the same player."""
    site.runtime.rates.spend(limits.JOINS, "joins", address_of(request))
    room, token = await site.runtime.open(table), site.runtime.sources.token()
    await room.edit(lambda edit: access.redeem(edit, body.code, token))
    return schemas.Token(token=token)


@router.patch("/tables/{table}/players/{player}", response_model=schemas.Document)
async def rename_player(visit: Visiting, player: int, body: schemas.PlayerChange) -> Response:
    """Change one's own name. The table is told, so it counts as a message."""
    spend_command(visit)
    asker = visit.room.viewer(visit.secret).player
    visit.site.runtime.rates.spend(limits.MESSAGES, "messages", visit.room.id, asker)
    await names.rename(visit.room, visit.secret, player, body.name)
    return document_for(visit)


@router.delete("/tables/{table}/players/{player}", status_code=204)
async def remove_player(site: TheSite, request: Request, table: str, player: int, bearer: Bearer) -> None:
    """The host removes someone, or someone leaves. In mid-game, bots play on in their seats."""
    try:
        visit = Visit.of(site, await site.runtime.open(table), secret_of(request, bearer))
        await edit_table(visit, lambda edit: access.remove(edit, player))
    except Damaged:
        site.runtime.rates.spend(limits.JOINS, "requests", address_of(request))
        await repair.remove(site.runtime, table, secret_of(request, bearer), player)


@router.patch("/tables/{table}", response_model=schemas.Document)
async def change_table(visit: Visiting, body: schemas.TableChange) -> Response:
    """Anyone with a seat may pause. The rest is for the host, and `game` and `options` for the lobby."""

    def change(edit: Edit) -> None:
        edit.player()
        if body.game is not None or body.options is not None:
            hosting.choose_game(edit, body.game, body.options or {})
        if body.clock is not None:
            hosting.set_clock(edit, body.clock)
        if body.pace is not None:
            hosting.set_pace(edit, body.pace)
        if body.paused is not None:
            hosting.pause(edit, body.paused)
        if body.locked is not None:
            hosting.lock(edit, body.locked)
        if body.host is not None:
            hosting.pass_hosting(edit, body.host)

    await edit_table(visit, change)
    return document_for(visit)


@router.put("/tables/{table}/seats/{seat}", response_model=schemas.Document)
async def fill_seat(visit: Visiting, seat: str, body: schemas.SeatChange | None = None) -> Response:
    """`{}` takes a seat that is free, given up or one's own. With no seat in the lobby, also a bot's."""
    wish = body or schemas.SeatChange()

    def change(edit: Edit) -> None:
        if wish.bot is not None and wish.player is not None:
            raise Malformed("malformed", "Give either `bot` or `player`, not both.")
        if wish.bot is not None:
            seating.seat_bot(edit, seat, wish.bot)
        elif wish.player is not None:
            seating.pass_on(edit, seat, wish.player)
        else:
            seating.take(edit, seat, switch=wish.switch)

    await edit_table(visit, change)
    return document_for(visit)


@router.delete("/tables/{table}/seats/{seat}", response_model=schemas.Document)
async def free_seat(visit: Visiting, seat: str) -> Response:
    """Its holder, at any time. The host in the lobby, or once the holder counts as gone."""
    await edit_table(visit, lambda edit: seating.free(edit, seat))
    return document_for(visit)


@router.put("/tables/{table}/players/{player}/stand-in", response_model=schemas.Document)
async def stand_in(visit: Visiting, player: int, body: schemas.StandIn | None = None) -> Response:
    """In mid-game, the host lets a bot play all of this player's seats."""
    await edit_table(visit, lambda edit: seating.stand_in(edit, player, (body or schemas.StandIn()).bot))
    return document_for(visit)


@router.delete("/tables/{table}/players/{player}/stand-in", response_model=schemas.Document)
async def come_back(visit: Visiting, player: int) -> Response:
    """That player takes all their seats back."""
    await edit_table(visit, lambda edit: seating.come_back(edit, player))
    return document_for(visit)


@router.post("/tables/{table}/start", response_model=schemas.Document)
async def start(visit: Visiting, body: schemas.Start | None = None) -> Response:
    def change(edit: Edit) -> None:
        if body and body.fill is not None:
            seating.fill(edit, body.fill)
        hosting.start(edit)

    await edit_table(visit, change)
    return document_for(visit)


@router.post("/tables/{table}/concede", response_model=schemas.Document)
async def concede(visit: Visiting) -> Response:
    await edit_table(visit, hosting.concede)
    return document_for(visit)


@router.post("/tables/{table}/rematch", response_model=schemas.Document)
async def rematch(visit: Visiting) -> Response:
    """Back to the lobby with the same people and links, and the seats rotated."""
    await edit_table(visit, hosting.rematch)
    return document_for(visit)


@router.post("/tables/{table}/chat", response_model=schemas.Document)
async def say(visit: Visiting, body: schemas.Say) -> Response:
    runtime = visit.site.runtime
    await talk.say(runtime, visit.room, visit.secret, body.channel, body.text, body.marks, body.number)
    return document_for(visit)


@router.get("/tables/{table}/chat", response_model=schemas.ChatPage, dependencies=costly.LOOKING_BACK)
async def read_chat(
    visit: Visiting,
    request: Request,
    before: Annotated[int | None, Query(ge=0, le=10**9, description="An `n` from the chat.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    screen: Annotated[str, Query(description="`tv` for only what a big screen shows.")] = "",
) -> dict[str, Any]:
    spend_command(visit, request)
    found = await earlier_chat(visit.room, visit.secret, before, limit, shared_screen=screen == "tv")
    return {"chat": chat_entries(found)}


@router.post("/tables/{table}/hint", dependencies=costly.HINT)
async def hint(
    visit: Visiting,
    seat: Annotated[str | None, Query(max_length=32, description="Which seat, if several may move.")] = None,
) -> schemas.Hint:
    found = await play.hint(visit.site.runtime, visit.room, visit.secret, seat)
    offer = found.offer
    return schemas.Hint(
        id=offer.id, label=offer.label, detail=dict(offer.detail), args=dict(found.args), reason=found.reason
    )


@router.get("/tables/{table}/routes/{seat}")
async def read_route(
    visit: Visiting, request: Request, seat: str, to: Annotated[str, Query(max_length=40, examples=["d129"])]
) -> Route:
    """The seat's way to a place, for its own side, at any time."""
    spend_command(visit, request)
    return planning.route(visit.room, visit.secret, seat, to)


@router.put("/tables/{table}/plans/{seat}", response_model=schemas.Document)
async def give_plan(visit: Visiting, seat: str, body: schemas.NewPlan) -> Response:
    """The server plays the seat's turns towards a place, and stops to ask when it matters."""
    await edit_table(visit, lambda edit: planning.give(edit, seat, body.to))
    return document_for(visit)


@router.delete("/tables/{table}/plans/{seat}", response_model=schemas.Document)
async def withdraw_plan(visit: Visiting, seat: str) -> Response:
    await edit_table(visit, lambda edit: planning.withdraw(edit, seat))
    return document_for(visit)


@router.get("/tables/{table}/log", response_model=schemas.LogPage, dependencies=costly.LOOKING_BACK)
async def read_log(
    visit: Visiting,
    request: Request,
    before: Annotated[int | None, Query(ge=0, le=10**9, description="An `n` from the log.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> dict[str, Any]:
    spend_command(visit, request)
    return {"log": log_entries(await earlier_log(visit.room, visit.secret, before, limit))}


@router.get("/tables/{table}/record", response_model=dict[str, Any])
async def read_record(
    visit: Visiting,
    request: Request,
    number: Annotated[int | None, Query(description="An earlier game.")] = None,
) -> Response:
    """The whole game with its secrets, but no chat. 403 until it is over."""
    spend_command(visit, request)
    played = replay.finished(visit.room, visit.room.table.number if number is None else number)
    return Download(await replay.record_in_pieces(visit.room, played))


@router.get("/tables/{table}/analysis", response_model=Analysis)
async def read_analysis(
    visit: Visiting,
    request: Request,
    number: Annotated[int | None, Query(description="An earlier game.")] = None,
) -> Response:
    """How the game swung, and its turning points. 403 until it is over. The first request waits for it."""
    spend_command(visit, request)
    played = replay.finished(visit.room, visit.room.table.number if number is None else number)
    analysis = await visit.site.runtime.analyses.of(visit.room, played, address_of(request))
    return Response(analysis, media_type="application/json")


@router.get("/tables/{table}/links")
async def read_links(visit: Visiting, request: Request) -> schemas.Links:
    """The links that this viewer may hand on. The personal one recovers their seat, so it is theirs alone."""
    room, addresses = visit.room, addresses_for(request, visit.site.settings)
    viewer = room.viewer(visit.secret)
    codes = TableView(room, viewer).links
    personal = access.personal_code(room.table, visit.secret) if viewer.role == "player" else None

    def link(code: str | None, address: Callable[[str], str]) -> schemas.Link | None:
        return schemas.Link(code=code, url=address(code)) if code else None

    return schemas.Links(
        invite=link(codes.invite, addresses.invite),
        watch=link(codes.watch, addresses.watch),
        personal=link(personal, lambda code: addresses.resume(room.id, code)),
        director=link(codes.director, addresses.watch),
        replays={
            number: schemas.Link(code=code, url=addresses.replay(code)) for number, _, code in codes.replays
        },
    )


@router.post("/tables/{table}/links/device", status_code=201, dependencies=costly.PAGE)
async def make_device_link(visit: Visiting, request: Request) -> schemas.DeviceLink:
    """A link that seats another device as this player. It works once, within ten minutes."""
    code = await edit_table(visit, access.issue_device_link)
    url = addresses_for(request, visit.site.settings).resume(visit.room.id, code)
    return schemas.DeviceLink(
        code=code, url=url, qr=qr_code(url).svg_data_uri(light="#fff", border=2, omitsize=True)
    )


@router.put("/tables/{table}/links/director")
async def make_director_link(
    visit: Visiting, request: Request, body: schemas.Direct | None = None
) -> schemas.Links:
    """The hidden player issues a spectator link that also shows their confirmed moves."""
    await edit_table(visit, lambda edit: access.direct(edit, body.delay if body else 0))
    return await read_links(visit, request)


@router.delete("/tables/{table}/links/director")
async def withdraw_director_link(visit: Visiting, request: Request) -> schemas.Links:
    await edit_table(visit, lambda edit: access.direct(edit, None))
    return await read_links(visit, request)


@router.post("/tables/{table}/links/{link}/renewal")
async def renew_link(visit: Visiting, request: Request, link: Literal["invite", "watch"]) -> schemas.Links:
    """The host replaces a link. Everyone who was watching by the old spectator link is cut off."""
    await edit_table(visit, lambda edit: access.renew(edit, link))
    return await read_links(visit, request)
