"""The pages, the forms that lead into a table, and polling for browsers whose sockets are blocked."""

import json
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.engine.registry import GAMES
from app.store.database import DatabaseAway
from app.tables import limits
from app.tables.commands import access, claims, hosting, new_table, quick_starts, your_tables
from app.tables.model.clock_and_tokens import digest
from app.tables.model.viewer import EXITS, claim_with, player_with
from app.tables.refusal import Conflict, Forbidden, Malformed, Refusal, TooFast, Unknown
from app.tables.runtime.room import Room
from app.web.render.screen import Screen
from app.web.requests import visits
from app.web.requests.addresses import addresses_for, qr_code
from app.web.requests.create_password import PasswordRefused
from app.web.requests.credentials import (
    Visit,
    address_of,
    cookie_token,
    enter,
    entering_token,
    with_newcomer_token,
    with_password_proof,
)
from app.web.routes import costly
from app.web.routes.sockets import heading
from app.web.site import Site, TheSite

router = APIRouter(include_in_schema=False)

Typed = Annotated[str, Form()]


def _screen(visit: Visit, request: Request) -> Screen:
    screen, addresses = request.query_params.get("screen", ""), addresses_for(request, visit.site.settings)
    return Screen(visit.site, visit.room, visit.secret, screen, addresses)


async def _home(
    site: Site, request: Request, name: str = "", refusal: Refusal | None = None, proof: str = ""
) -> Response:
    token = cookie_token(request)
    try:
        tables = await your_tables.tables_of(site.runtime, token) if token else []
    except DatabaseAway:
        tables = []
    status, now = refusal.status if refusal else 200, site.runtime.sources.now()
    values = {"tables": tables, "name": name, "refusal": refusal, "form": site.runtime.sources.code()}
    asks = not proof and await site.create_password.is_asked_of(request)
    again = {"asks_password": asks, "posted": await request.form() if refusal else {}}
    choices = {game.id: quick_starts.choices_of(game) for game in GAMES.values()}
    page = site.page("pages/home.html", status, now=now, quick_choices=choices, **values, **again)
    return with_password_proof(with_newcomer_token(page, request), request, proof)


@router.get("/")
async def home(site: TheSite, request: Request) -> Response:
    return await _home(site, request)


@router.post("/")
async def make_table(
    site: TheSite,
    request: Request,
    game: Typed = "",
    name: Typed = "",
    form: Typed = "",
    password: Typed = "",
) -> Response:
    """`game` is a game's id, followed by `/` and a key for one of its quick starts.

    A field named by the game's id, `/` and an option's key is a choice for that quick start.
    `form` differs each time that the page is shown, which tells a second table from a second tap.
    """
    runtime, (game_id, _, key) = site.runtime, game.partition("/")
    fields, prefix = await request.form(), f"{game_id}/"
    chosen = {f.removeprefix(prefix): str(value) for f, value in fields.items() if f.startswith(prefix)}
    token, tap = entering_token(request), form and f"{form} {game} {name} {sorted(chosen.items())}"
    proof = ""
    try:
        proof = await site.create_password.check_form(request, password, address_of(request))
        quick = quick_starts.find(hosting.rules_of(game_id), key, chosen)
        runtime.rates.spend(limits.NEW_TABLES, "new tables", address_of(request))
        if quick:
            room = await new_table.create_table(
                runtime, game_id, quick.options, name.strip() or "Player", token, request=tap
            )
            await room.edit(lambda edit: new_table.start_quickly(edit, quick), token)
        else:
            room = await new_table.create_table(runtime, game_id, {}, name, token, request=tap)
    except (Malformed, PasswordRefused, TooFast) as refusal:
        return await _home(site, request, name, refusal, proof)
    return with_password_proof(enter(site, request, f"/t/{room.id}", token), request, proof)


@router.post("/t/{table}/unlist")
async def unlist(site: TheSite, request: Request, table: str) -> Response:
    token = cookie_token(request)
    site.runtime.rates.spend(limits.COMMANDS, "requests", address_of(request))
    await your_tables.unlist(site.runtime, table, token)
    return RedirectResponse(f"{site.settings.prefix}/#your-tables", 303)


def _door(
    site: Site,
    request: Request,
    room: Room,
    name: str = "",
    refusal: Refusal | None = None,
    *,
    watching: bool = False,
) -> Response:
    table, token = room.table, cookie_token(request)
    claim, known = claim_with(table, token, room.sources.now()), player_with(table, token)
    return site.page(
        "pages/join.html",
        refusal.status if refusal else 200,
        roster=room.roster,
        game=GAMES[table.game],
        name=name,
        refusal=refusal,
        watching=watching,
        table_id=room.id,
        twin=known if known and not (known.spectator or watching) else None,
        base=f"/watch/{table.watch}" if watching else f"/join/{table.invite}",
        addresses=addresses_for(request, site.settings),
        claimed=table.player(claim.player).name if claim and not watching else None,
        turned_down=EXITS["claim_refused"] if table.exits.get(digest(token)) == "claim_refused" else "",
    )


async def _join(
    site: Site, request: Request, room: Room, code: str, name: str, *, watching: bool
) -> Response:
    token = entering_token(request)
    try:
        site.runtime.rates.spend(limits.JOINS, "joins", address_of(request))
        await room.edit(lambda edit: access.join(edit, code, name, token))
    except (Malformed, Forbidden, Conflict, TooFast) as refusal:
        return _door(site, request, room, name, refusal, watching=watching)
    spectator = room.viewer(token).role == "spectator"
    return enter(site, request, f"/watch/{code}" if spectator else f"/t/{room.id}", token)


@router.get("/join/{code}")
async def door(site: TheSite, request: Request, code: str, instead_of: str = "") -> Response:
    """`instead_of` is the id of a player who joined as new by mistake. It lapses once they are let in."""
    room = await visits.invited(site, code)
    known = player_with(room.table, cookie_token(request))
    if known and not known.spectator and instead_of != str(known.id):
        return RedirectResponse(f"{site.settings.prefix}/t/{room.id}", 303)
    return with_newcomer_token(_door(site, request, room, known.name if known else ""), request)


@router.post("/join/{code}")
async def join(site: TheSite, request: Request, code: str, name: Typed = "") -> Response:
    return await _join(site, request, await visits.invited(site, code), code, name, watching=False)


@router.post("/join/{code}/claim")
async def claim(
    site: TheSite, request: Request, code: str, player: Annotated[int | None, Form()] = None
) -> Response:
    """Say which of the table's players this is, or with none withdraw that."""
    room, token = await visits.invited(site, code), entering_token(request)
    known = player_with(room.table, token)
    twin = known if known and known.id != player else None
    try:
        site.runtime.rates.spend(limits.JOINS, "joins", address_of(request))
        if player is None:
            await room.edit(lambda edit: claims.withdraw(edit, token))
        elif twin or not known:
            await room.edit(lambda edit: claims.make(edit, code, player, token))
    except (Unknown, Forbidden, Conflict, TooFast) as refusal:
        return _door(site, request, room, refusal=refusal)
    return enter(site, request, f"/join/{code}" + (f"?instead_of={twin.id}" if twin else ""), token)


@router.get("/join/{code}/claim")
async def poll_claim(site: TheSite, request: Request, code: str) -> Response:
    """202 while this browser's claim waits."""
    room = await visits.invited(site, code)
    return Response(
        status_code=202 if claim_with(room.table, cookie_token(request), room.sources.now()) else 200
    )


async def _relist(visit: Visit) -> None:
    me = player_with(visit.room.table, visit.secret)
    if me and me.unlisted_at is not None:
        await your_tables.relist(visit.site.runtime.store, visit.room.id, visit.secret)


@router.get("/t/{table}", dependencies=costly.PAGE)
async def table_page(site: TheSite, request: Request, table: str) -> Response:
    visit = await visits.seated(site, request, table)
    await _relist(visit)
    return HTMLResponse(_screen(visit, request).page(f"/t/{visit.room.id}"))


@router.get("/watch/{code}", dependencies=costly.PAGE)
async def watch_page(site: TheSite, request: Request, code: str) -> Response:
    if replay := visits.replay_after(await visits.room_for(site, code), code):
        return RedirectResponse(f"{site.settings.prefix}/replay/{replay}", 303)
    visit = await visits.watching(site, request, code)
    await _relist(visit)
    return with_newcomer_token(HTMLResponse(_screen(visit, request).page(f"/watch/{code}")), request)


@router.post("/watch/{code}")
async def name_spectator(site: TheSite, request: Request, code: str, name: Typed = "") -> Response:
    visit = await visits.watching(site, request, code)
    return await _join(site, request, visit.room, code, name, watching=True)


def _poll(visit: Visit, request: Request, tag: str) -> Response:
    """A socket's first frame, or 204 if it is the one that `tag` names."""
    screen = _screen(visit, request)
    values = screen.look()
    if (player := values.viewer.player) is not None and "hidden" not in request.query_params:
        visit.room.presence.note_page_poll(player, visit.room.sources.now())
    frame = f"{json.dumps(heading(visit.site, values))}\n{screen.changes(values)}"
    fresh = sha256(frame.encode()).hexdigest()[:16]
    if fresh == tag:
        return Response(status_code=204)
    return Response(frame, headers={"Friday-Tag": fresh}, media_type="text/plain")


@router.get("/t/{table}/poll")
async def poll_table(site: TheSite, request: Request, table: str, tag: str = "") -> Response:
    return _poll(await visits.seated(site, request, table), request, tag)


@router.get("/watch/{code}/poll")
async def poll_watch(site: TheSite, request: Request, code: str, tag: str = "") -> Response:
    return _poll(await visits.watching(site, request, code), request, tag)


@router.get("/t/{table}/qr/{link}", dependencies=costly.PAGE)
async def link_as_qr_code(
    site: TheSite, request: Request, table: str, link: Literal["invite", "watch"]
) -> Response:
    links = _screen(await visits.seated(site, request, table), request).look().links
    addresses, image = addresses_for(request, site.settings), BytesIO()
    code = links.invite if link == "invite" else links.watch
    if code is None:
        raise Forbidden("spectator", "Only players can hand on the invite.")
    url = addresses.invite(code) if link == "invite" else addresses.watch(code)
    qr_code(url).save(image, kind="svg", light="#fff", border=2, omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


@router.get("/t/{table}/resume")
async def resume_page(site: TheSite, request: Request, table: str) -> Response:
    await site.runtime.open(table)
    return with_newcomer_token(site.page("pages/resume.html"), request)


@router.post("/t/{table}/resume")
async def resume(site: TheSite, request: Request, table: str, code: Typed = "") -> Response:
    site.runtime.rates.spend(limits.JOINS, "joins", address_of(request))
    room, token = await site.runtime.open(table), entering_token(request)
    await room.edit(lambda edit: access.redeem(edit, code, token))
    return enter(site, request, f"/t/{room.id}", token)
