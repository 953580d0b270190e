"""Which table a page's address means, and as whom the browser looks at it."""

from starlette.requests import HTTPConnection

from app.tables.model.clock_and_tokens import digest
from app.tables.model.viewer import player_with, same
from app.tables.refusal import Unidentified, Unknown
from app.tables.runtime.room import Room
from app.tables.views import replay
from app.web.requests.credentials import Visit, cookie_token
from app.web.site import Site


def dead_link() -> Unknown:
    return Unknown(
        "dead_link", "This link leads to no table. It may be cut short, or the host may have renewed it."
    )


async def room_for(site: Site, code: str) -> Room:
    try:
        return await site.runtime.open_by_code(code)
    except Unknown:
        raise dead_link() from None


async def replay_for(site: Site, code: str) -> replay.Replay:
    room = await room_for(site, code)
    return await replay.open_replay(room, replay.finished_by_code(room, code))


async def invited(site: Site, code: str) -> Room:
    room = await room_for(site, code)
    if not same(code, room.table.invite):
        raise dead_link()
    return room


async def seated(site: Site, connection: HTTPConnection, table_id: str) -> Visit:
    room, token = await site.runtime.open(table_id), cookie_token(connection)
    try:
        return Visit.of(site, room, token)
    except Unidentified:
        if digest(token) in room.table.exits:
            raise
        raise Unidentified(
            "not_at_table",
            "This browser has no place at this table. Open the invite link to join, "
            "or your personal link to get your seat back.",
        ) from None


async def watching(site: Site, connection: HTTPConnection, code: str) -> Visit:
    """A spectator's link shows only what is public, even in a player's own browser."""
    room, token = await room_for(site, code), cookie_token(connection)
    table = room.table
    if same(code, table.watch):
        person = player_with(table, token)
        return Visit.of(site, room, token if person and person.spectator else code)
    if (table.director and same(code, table.director.code)) or digest(code) in table.past_directors:
        return Visit.of(site, room, code)  # which says why, if it has ended
    raise dead_link()


def replay_after(room: Room, code: str) -> str | None:
    """The code of the replay that a director's link leads to, once its game is over."""
    table = room.table
    number = table.past_directors.get(digest(code))
    if table.director and same(code, table.director.code) and room.match and room.match.result:
        number = table.number
    return table.played[number - 1].replay if number else None
