"""Paging back through the log and the chat."""

from collections.abc import Sequence

from app.engine.game import Event
from app.store.rows import MoveRow
from app.tables.model import damage, serialization
from app.tables.model.chat import Message, audience_of, message_of
from app.tables.model.viewer import Viewer
from app.tables.runtime.room import Room
from app.tables.views.log import LogLine, lines_of

WORTH_A_PLAYBACK = 3  # lines missed
PLAYBACK = 24  # lines, besides a few earlier marked ones
MARKED = 6
WITHOUT_A_TURN = 12  # lines played back to someone who has yet to act


async def _known_events(room: Room, secret: str) -> tuple[Viewer, list[tuple[MoveRow, Event]]]:
    async with room.lock:
        rows = await room.store.moves(room.id, room.table.number)
        await room.catch_up()  # the rows may be newer than the seats that we knew
        viewer = room.viewer(secret)
    rows = damage.standing(room.table.played[-1], rows) if rows else []
    return viewer, [
        (row, event)
        for row in rows
        if row.game == room.table.number and damage.is_readable(row, room.table.seats)
        for event in serialization.read_events(row.events)
        if viewer.knows(event.audience)
    ]


async def earlier_log(room: Room, secret: str, before: int | None, most: int) -> list[tuple[int, Event]]:
    """The last events that the viewer may know of before their `before`th, each with its number."""
    _, known = await _known_events(room, secret)
    return list(enumerate(event for _, event in known))[:before][-most:]


async def earlier_page_lines(room: Room, secret: str, before: int, most: int) -> list[LogLine]:
    """Likewise, as a page tells them."""
    viewer, known = await _known_events(room, secret)
    return _lines(room, viewer, known, range(len(known))[:before][-most:])


async def missed_lines(room: Room, secret: str, seen: int | None) -> list[LogLine]:
    """What has happened since the viewer's last turn.

    Someone who comes back gives the last line that they have `seen`. They get nothing if they missed little,
    and otherwise also the turns that a plan or a bot has played for them since.
    """
    viewer, known = await _known_events(room, secret)
    if seen is not None and len(known) - 1 - seen < WORTH_A_PLAYBACK:
        return []
    own = [row.seat in viewer.mine for row, _ in known]
    handed_on = [n for n in range(1, len(own)) if own[n - 1] and not own[n]]
    first = handed_on[-1] if handed_on else max(0, len(known) - WITHOUT_A_TURN)
    if seen is not None:
        first = min(first, seen + 1) if handed_on else seen + 1
    numbers = range(first, len(known))
    marked = [n for n in numbers[:-PLAYBACK] if known[n][1].mark]
    return _lines(room, viewer, known, [*marked[-MARKED:], *numbers[-PLAYBACK:]])


def _lines(
    room: Room, viewer: Viewer, known: list[tuple[MoveRow, Event]], numbers: Sequence[int]
) -> list[LogLine]:
    if room.match is None:
        return []
    view = room.match.view(viewer.audience)
    return lines_of(room.table, view, [(n, known[n][0].seq, known[n][1]) for n in numbers])


async def earlier_chat(
    room: Room, secret: str, before: int | None, most: int, *, shared_screen: bool = False
) -> list[tuple[int, Message]]:
    """Likewise for the messages that the viewer may read."""
    async with room.lock:
        rows = await room.store.messages(room.id, 0)
        await room.catch_up()
        viewer, table = room.viewer(secret), room.table
    if shared_screen:
        viewer = viewer.on_shared_screen()
    readable = [row for row in rows if audience_of(row, table).includes(viewer, table.number)]
    return [(n, message_of(row)) for n, row in list(enumerate(readable))[:before][-most:]]
