"""Rendering that all the screens of one table share, so that each audience is rendered once."""

import asyncio
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from app.bots.bot import levels
from app.engine.game import Event
from app.engine.registry import GAMES
from app.tables.runtime.room import Room
from app.tables.views.table_view import TableView
from app.web.render.lines import named_lines
from app.web.render.partials import Partial, Templates, game_values
from app.web.requests.addresses import Addresses

REMEMBERED = 4  # enough for each audience of one move
SHORT = 300  # characters: mostly "nothing to offer", which comes round again
KEPT_FOR = 2  # seconds, for longer texts

_NO_LINES = (0, (), None, "")

# The value of each input of a page's partials, by the name that `Partial.reads` gives it.
Inputs = dict[str, Any]


class RenderCache:
    """Good for one game, or one lobby. Texts are remembered by their inputs, so sharing leaks nothing."""

    def __init__(self, templates: Templates, room: Room, table_view: TableView) -> None:
        game = GAMES[table_view.roster.game]
        self.key = _key(table_view)
        self.folders = ("lobby/live",) if table_view.view is None else (f"{game.package}/live", "frame/live")
        self.partials = templates.partial_set(*self.folders, "frame/everywhere")
        self.constants = {
            **game_values(game, table_view.view),
            "levels": [level for level in levels(game) if level != "random"],
            "table_id": room.id,
        }
        self._views: list[tuple[object, Inputs]] = []
        self._differences: list[tuple[Inputs, Inputs, tuple[str, ...]]] = []
        self._texts: dict[Partial, list[tuple[list[object], str]]] = {}
        self._tidying: asyncio.TimerHandle | None = None
        self._lines: tuple[int, Sequence[Event], object, str] = _NO_LINES

    @classmethod
    def of(cls, templates: Templates, room: Room, table_view: TableView) -> "RenderCache":
        cache = _caches.get(room)
        if cache is None or cache.key != _key(table_view):
            cache = _caches[room] = cls(templates, room, table_view)
        return cache

    def fields_of(self, view: object) -> Inputs:
        for known, fields in self._views:
            if known is view:
                return fields
        fields = {path: getattr(view, name, ...) for path, name in self.partials.view_fields.items()}
        self._views = [(view, fields), *self._views[: REMEMBERED - 1]]
        return fields

    def difference(self, before: Inputs, after: Inputs) -> tuple[str, ...]:
        """Between two results of `fields_of`."""
        for old, new, changed in self._differences:
            if old is before and new is after:
                return changed
        changed = differing(before, after)
        self._differences = [(before, after, changed), *self._differences[: REMEMBERED - 1]]
        return changed

    def text(self, partial: Partial, inputs: Inputs, values: object, addresses: Addresses) -> str:
        wanted = [inputs[path] for path in partial.reads]
        if "links" in partial.reads:
            wanted.append(addresses)
        recent = self._texts.get(partial, [])
        for known, text in recent:
            if known == wanted:
                return text
        text = partial.render(values, {**self.constants, "addresses": addresses})
        if len(text) > SHORT and not self._tidying:
            self._tidying = asyncio.get_running_loop().call_later(KEPT_FOR, self._forget_long_texts)
        self._texts[partial] = [(wanted, text), *recent[: REMEMBERED - 1]]
        return text

    def log_lines(self, events: Sequence[Event], count: int, seen: TableView) -> str:
        """The last of `count` lines."""
        if self._lines[:3] != (count, events, seen.roster):
            self._lines = count, events, seen.roster, named_lines(seen.lines_of(events, count))
        return self._lines[3]

    def _forget_long_texts(self) -> None:
        self._tidying, self._lines = None, _NO_LINES
        for recent in self._texts.values():
            recent[:] = [entry for entry in recent if len(entry[1]) <= SHORT]


# Each goes when its room does.
_caches: WeakKeyDictionary[Room, RenderCache] = WeakKeyDictionary()


def differing(before: Inputs, after: Inputs) -> tuple[str, ...]:
    return tuple(
        [path for path, value in after.items() if value is not before[path] and value != before[path]]
    )


def _key(table_view: TableView) -> tuple[int, str, bool]:
    return table_view.roster.number, table_view.roster.game, table_view.roster.started
