"""Paging back through the log and the chat."""

from app.engine.game import Event
from app.tables.model import serialization
from app.tables.model.chat import Message, audience_of, message_of
from app.tables.runtime.room import Room


async def earlier_log(room: Room, secret: str, before: int | None, most: int) -> list[tuple[int, Event]]:
    """The last events that the viewer may know of before their `before`th, each with its number."""
    async with room.lock:
        rows = await room.store.moves(room.id, room.table.number)
        await room.catch_up()  # the rows may be newer than the seats that we knew
        viewer = room.viewer(secret)
    rows = [row for row in rows if row.game == room.table.number]
    known = [
        event
        for row in rows
        for event in serialization.read_events(row.events)
        if viewer.knows(event.audience)
    ]
    return list(enumerate(known))[:before][-most:]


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
