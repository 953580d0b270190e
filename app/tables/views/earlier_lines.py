"""Paging back through the log and the chat. Only the rows that are shown are read."""

from collections.abc import Sequence

from app.engine.game import Event
from app.tables.model import damage, serialization
from app.tables.model.chat import Message, audience_of, message_of
from app.tables.model.numbering import LogIndex, Numbering
from app.tables.model.viewer import Viewer
from app.tables.runtime.room import Room
from app.tables.views.log import LogLine, lines_of

WORTH_A_PLAYBACK = 3  # lines missed
PLAYBACK = 24  # lines, besides a few earlier marked ones
MARKED = 6
WITHOUT_A_TURN = 12  # lines played back to someone who has yet to act


async def earlier_log(room: Room, secret: str, before: int | None, most: int) -> list[tuple[int, Event]]:
    """The last events that the viewer may know of before their `before`th, each with its number."""
    async with room.lock:
        _, known = await _known_events(room, secret)
        return [(n, event) for n, _, event in await _read_events(room, known.page(before, most))]


async def earlier_page_lines(room: Room, secret: str, before: int, most: int) -> list[LogLine]:
    """Likewise, as a page tells them."""
    async with room.lock:
        viewer, known = await _known_events(room, secret)
        return await _lines(room, viewer, known.page(before, most))


async def missed_lines(room: Room, secret: str, seen: int | None) -> list[LogLine]:
    """What has happened since the viewer's last turn.

    Someone who comes back gives the last line that they have `seen`. They get nothing if they missed little,
    and otherwise also the turns that a plan or a bot has played for them since.
    """
    async with room.lock:
        viewer, known = await _known_events(room, secret)
        if room.match is None or (seen is not None and len(known) - 1 - seen < WORTH_A_PLAYBACK):
            return []
        index = room.match.log_index
        if (handed_on := _handed_on(index, viewer, known)) is None:
            first = len(known) - WITHOUT_A_TURN if seen is None else seen + 1
        else:
            first = handed_on if seen is None else min(handed_on, seen + 1)
        latest = known.page(None, PLAYBACK)
        marks = index.numbering(lambda kind: kind.marked and viewer.knows(kind.audience))
        marked = [
            (known.count_before(at), at) for at in marks.last_before(latest[0][1] if latest else 0, MARKED)
        ]
        return await _lines(room, viewer, [(n, at) for n, at in marked + latest if n >= first])


async def earlier_chat(
    room: Room, secret: str, before: int | None, most: int, *, shared_screen: bool = False
) -> list[tuple[int, Message]]:
    """The last messages that the viewer may read before their `before`th, each with its number."""
    async with room.lock:
        await room.catch_up()
        viewer = room.viewer(secret).on_shared_screen() if shared_screen else room.viewer(secret)
        table = room.table
        numbers = {seq: n for n, seq in room.chat.readable_by(viewer, table).page(before, most)}
    rows = await room.store.messages_at(room.id, list(numbers))
    # The row has the last word, so that an index that is wrong can show nobody a whisper.
    readable = [row for row in rows if audience_of(row, table).includes(viewer, table.number)]
    return [(numbers[row.seq], message_of(row)) for row in readable]


async def _known_events(room: Room, secret: str) -> tuple[Viewer, Numbering]:
    await room.catch_up()
    viewer, index = room.viewer(secret), room.match.log_index if room.match else LogIndex()
    return viewer, index.numbering(lambda kind: viewer.knows(kind.audience))


def _handed_on(index: LogIndex, viewer: Viewer, known: Numbering) -> int | None:
    """The number of the last line that is not the viewer's doing and follows one that is."""
    own = index.numbering(lambda kind: kind.seat in viewer.mine and viewer.knows(kind.audience))
    others = index.numbering(lambda kind: kind.seat not in viewer.mine and viewer.knows(kind.audience))
    last_own = own.last_before(max(others.last_before(None, 1), default=0), 1)
    return known.count_before(last_own[0]) + 1 if last_own else None


async def _read_events(room: Room, page: Sequence[tuple[int, int]]) -> list[tuple[int, int, Event]]:
    """Each event after its number and the `seq` of its move."""
    if room.match is None:
        return []
    wanted = [(n, *room.match.log_index.locate(position)) for n, position in page]
    rows = await room.store.moves_at(room.id, room.match.number, {seq for _, seq, _ in wanted})
    sound = [row for row in rows if damage.is_readable(row, room.table.seats)]
    events = {row.seq: serialization.read_events(row.events) for row in sound}
    return [(n, seq, events[seq][place]) for n, seq, place in wanted if place < len(events.get(seq, ()))]


async def _lines(room: Room, viewer: Viewer, page: Sequence[tuple[int, int]]) -> list[LogLine]:
    if room.match is None:
        return []
    return lines_of(room.table, room.match.view(viewer.audience), await _read_events(room, page))
