"""People's names: telling alike ones apart, and changing one's own."""

import re
from collections.abc import Iterable
from itertools import accumulate, count

from wcwidth import iter_graphemes

from app.tables import limits
from app.tables.commands import talk
from app.tables.model import validation
from app.tables.model.edit import Edit
from app.tables.model.look_alikes import looks
from app.tables.model.table import Player
from app.tables.model.viewer import SPECTATORS, TABLE
from app.tables.refusal import Forbidden
from app.tables.runtime.room import Room

_NOT_A_PERSON = re.compile(r"BOT( [\dLO]+)?|NOBODY")  # a seat without a player; 1 and 0 look like letters


def distinct(typed: str, others: Iterable[Player]) -> str:
    """The name as typed, with a number if it could be mistaken for one of the others'."""
    name = validation.name(typed)
    if any(map(_NOT_A_PERSON.fullmatch, looks(name))):
        name = _ending_in(name, " (person)")
    taken = {look for other in others for look in looks(other.name)}
    names = (name if n == 1 else _ending_in(name, f" {n}") for n in count(1))
    return next(name for name in names if taken.isdisjoint(looks(name)))


async def rename(room: Room, secret: str, player_id: int, typed: str) -> None:
    """Change the asker's name. It is announced in the log, or failing that in the chat."""

    def change(edit: Edit) -> tuple[Player, str] | None:
        me = edit.person()
        if edit.table.player(player_id) is not me:
            raise Forbidden("not_your_name", "You can only change your own name.")
        old, me.name = me.name, distinct(typed, (other for other in edit.table.players if other is not me))
        if me.name == old:
            return None
        news = f"{old} is now called {me.name}."
        # A spectator has no voice at the table, so their news stays in their own channel.
        if me.spectator or not edit.playing:
            return me, news
        edit.tell(news)
        return None

    if untold := await room.edit(change, secret):
        person, news = untold
        await talk.announce(room, person, SPECTATORS if person.spectator else TABLE, news)


def _ending_in(name: str, ending: str) -> str:
    """Shortened to fit the limit, between whole characters as a reader sees them."""
    room = limits.NAME_LENGTH - len(ending)
    starts = [start for start in accumulate(iter_graphemes(name)) if len(start) <= room]
    return (starts[-1] if starts else name[:room]).rstrip() + ending
