"""Writing in the chat."""

import json
from collections.abc import Sequence

from app.store.rows import MessageRow
from app.tables import limits
from app.tables.commands import planning
from app.tables.model import chat, validation
from app.tables.model.table import Player
from app.tables.model.viewer import SPECTATORS, TABLE, teams
from app.tables.refusal import Conflict, Forbidden, Malformed
from app.tables.runtime.room import Room
from app.tables.runtime.runtime import Runtime


async def say(
    runtime: Runtime,
    room: Room,
    secret: str,
    channel: str,
    text: str,
    marks: Sequence[str],
    number: int | None = None,
) -> None:
    """`number` is the game that the writer had before them. A rematch gives a whisper other readers."""
    async with room.lock:
        while True:
            await room.catch_up()
            viewer, table = room.viewer(secret), room.table
            if viewer.player is None:
                raise Forbidden(
                    "read_only", "This link only lets you watch. Spectators who give a name can chat."
                )
            if channel != TABLE and number not in (None, table.number):
                raise Conflict("other_game", "Not sent: a rematch has changed who would read it.")
            if channel not in (channels := (TABLE, *teams(table), SPECTATORS)):
                raise Malformed("no_such_channel", f"This table's channels are: {', '.join(channels)}.")
            if channel not in viewer.writes:
                raise Forbidden("not_your_channel", f"You can write to: {', '.join(viewer.writes)}.")
            text = validation.message(text)
            runtime.rates.spend(limits.MESSAGES, "messages", room.id, viewer.player)
            row = MessageRow(
                room.id,
                room.last_message + 1,
                table.number,
                channel,
                viewer.player,
                table.player(viewer.player).name,
                text,
                json.dumps(list(marks)),
                room.sources.now(),
                chat.readers_now(table, channel),
            )
            if await room.commit_message(row):
                break
    if marks and room.has_bots and channel in teams(table):
        await room.edit(lambda edit: planning.follow_ping(edit, channel, marks[-1]), secret)


async def announce(room: Room, person: Player, channel: str, news: str) -> None:
    """Tell of something that a person did, where there is no log to tell it in."""
    async with room.lock:
        while True:
            await room.catch_up()
            seq, game, now = room.last_message + 1, room.table.number, room.sources.now()
            readers = chat.readers_now(room.table, channel)
            row = MessageRow(room.id, seq, game, channel, person.id, person.name, news, "[]", now, readers)
            if await room.commit_message(row):
                return
