"""One browser's page, and what has to be sent to keep it up to date."""

from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from app.bots.bot import levels
from app.engine.game import Event
from app.engine.registry import GAMES
from app.tables.feed import TAIL
from app.tables.room import Room
from app.tables.sight import Sight
from app.web.addresses import Addresses
from app.web.lines import chat_lines, log_lines
from app.web.partials import INPUTS, Partial
from app.web.site import Site

REMEMBERED = 3  # texts of one partial: enough for each audience's


class Values(Sight):
    """A sight, under the names that templates use."""

    __slots__ = ("screen",)

    def __init__(self, room: Room, secret: str, screen: str) -> None:
        viewer = room.viewer(secret)
        super().__init__(room, viewer.on_shared_screen() if screen == "tv" else viewer)
        self.screen = screen

    @property
    def log(self) -> list[Event]:
        return self.latest_events()

    @property
    def scene(self) -> str:
        """When this changes, the page is loaded afresh."""
        if self.status == "lobby":
            return f"lobby {self.roster.number} {self.viewer.role}"
        return f"game {self.roster.number} {self.viewer.role} {min(self.viewer.audience, default='')}"


@dataclass(slots=True)
class _Rendered:
    """What a table's screens have rendered lately, so that each audience is rendered once."""

    key: tuple[int, bool]
    recent: dict[Partial, list[tuple[object, Markup]]] = field(default_factory=dict)


class Screen:
    def __init__(self, site: Site, room: Room, secret: str, screen: str, addresses: Addresses) -> None:
        self._site, self._room, self._secret, self._addresses = site, room, secret, addresses
        self._screen = "tv" if screen == "tv" else "play"
        self._shown: dict[Partial, tuple[object, Markup]] = {}
        self._log: tuple[object, int] = (None, 0)
        self._chat: tuple[object, int] = (None, 0)

    def look(self) -> Values:
        return Values(self._room, self._secret, self._screen)

    def page(self, base: str) -> str:
        """The whole page. `base` is its own path, under which its socket lives."""
        values, templates = self.look(), self._site.templates
        game = GAMES[values.roster.game]
        own, frame = self._partials(values)
        constants = self._constants(values)
        whole = {**constants, **{name: getattr(values, name) for name in INPUTS}}
        whole |= {
            "base": base,
            "scene": values.scene,
            "now": self._room.sources.now(),
            "watch": self._secret if values.viewer.player is None else "",
            "live": {partial.name: partial.render(values, constants) for partial in own},
            "frame": {partial.name: partial.render(values, constants) for partial in frame},
            "log_lines": log_lines(_numbered(values.latest_events(), values.log_count)),
            "chat_lines": chat_lines(_numbered(values.latest_messages(), values.chat_count)),
        }
        if values.status == "lobby":
            return templates.render("lobby/page.html", whole)
        whole["rules"] = templates.render(f"{game.package}/rules.html", whole)
        return templates.render(f"{game.package}/page.html", whole)

    def changes(self, values: Values) -> str:
        """The partials and lines that differ from what this screen was last sent: at first, all of them."""
        own, frame = self._partials(values)
        pieces: list[str] = []
        for partial in (*own, *frame):
            inputs, shown = partial.inputs(values), self._shown.get(partial)
            if shown is None or inputs != shown[0]:
                text = self._text(partial, inputs, values)
                if shown is None or text != shown[1]:
                    pieces.append(text)
                self._shown[partial] = inputs, text
        if values.status != "lobby" and (log := (values.mine, values.log_count)) != self._log:
            swap, most = _catch_up(self._log, log)
            lines = log_lines(_numbered(values.latest_events(most), log[1]))
            pieces.append(f'<ol hx-swap-oob="{swap}:#log">{lines}</ol>')
            self._log = log
        if (chat := (values.viewer.reads, values.chat_count)) != self._chat:
            swap, most = _catch_up(self._chat, chat)
            lines = chat_lines(_numbered(values.latest_messages(most), chat[1]))
            pieces.append(f'<ol hx-swap-oob="{swap}:#chat">{lines}</ol>')
            self._chat = chat
        return "".join(pieces)

    def _partials(self, values: Values) -> tuple[tuple[Partial, ...], tuple[Partial, ...]]:
        partials = self._site.templates.partials
        if values.status == "lobby":
            return partials("lobby/live"), partials("frame/everywhere")
        own = partials(f"{GAMES[values.roster.game].package}/live")
        return own, partials("frame/everywhere") + partials("frame/live")

    def _text(self, partial: Partial, inputs: object, values: Values) -> Markup:
        key = (values.roster.number, values.status == "lobby")
        rendered: _Rendered | None = self._room.scratch.get(_Rendered)
        if rendered is None or rendered.key != key:
            rendered = self._room.scratch[_Rendered] = _Rendered(key)
        recent = rendered.recent.setdefault(partial, [])
        wanted = (inputs, self._addresses) if partial.reads_links else inputs
        for known, text in recent:
            if known == wanted:
                return text
        text = partial.render(values, self._constants(values))
        recent[:] = [(wanted, text), *recent[: REMEMBERED - 1]]
        return text

    def _constants(self, values: Values) -> dict[str, Any]:
        """What stays the same for as long as the scene does, or changes only with the roster."""
        game = GAMES[values.roster.game]
        return {
            "game": game,
            "levels": [level for level in levels(game) if level != "random"] or ["random"],
            "parts": None if values.view is None else game.components(values.view),
            "table_id": self._room.id,
            "addresses": self._addresses,
        }


def _numbered(items: list[Any], count: int) -> "enumerate[Any]":
    return enumerate(items, count - len(items))


def _catch_up(sent: tuple[object, int], now: tuple[object, int]) -> tuple[str, int]:
    """How to bring a list up to date, and with how many of its latest lines."""
    missing = now[1] - sent[1]
    return ("beforeend", missing) if sent[0] == now[0] and 0 < missing <= TAIL else ("innerMorph", TAIL)
