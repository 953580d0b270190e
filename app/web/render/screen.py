"""One browser's page, and what has to be sent to keep it up to date."""

from markupsafe import Markup

from app.engine.game import Event
from app.engine.registry import GAMES
from app.tables.model.feed import TAIL
from app.tables.model.plans import NO_PLANS
from app.tables.model.sitting_out import PLAYING
from app.tables.runtime.room import Room
from app.tables.views.table_view import TableView
from app.web.render.lines import chat_lines
from app.web.render.partials import INPUTS, Partial
from app.web.render.render_cache import Inputs, RenderCache, differing
from app.web.requests.addresses import Addresses
from app.web.site import Site


class PageValues(TableView):
    """A table view, under the names that templates use."""

    __slots__ = ("screen",)

    def __init__(self, room: Room, secret: str, screen: str) -> None:
        viewer = room.viewer(secret)
        super().__init__(room, viewer.on_shared_screen() if screen == "tv" else viewer)
        self.screen = screen
        if screen == "tv":  # the other side is in the room
            self.plans, self.sitting_out = NO_PLANS, PLAYING
        if self.plans.moving:  # or the page would ask for a move that is about to be made
            self.actions = [offer for offer in self.actions if offer.seat not in self.plans.moving]

    @property
    def log(self) -> list[Event]:
        return self.latest_events()

    @property
    def scene(self) -> str:
        """When this changes, the page is loaded afresh."""
        who = (
            f"{self.viewer.role} {self.viewer.player}"  # a personal link can change whom a cookie stands for
        )
        if self.status == "lobby":
            return f"lobby {self.roster.number} {who}"
        return f"game {self.roster.number} {who} {min(self.viewer.audience, default='')}"


class Screen:
    def __init__(self, site: Site, room: Room, secret: str, screen: str, addresses: Addresses) -> None:
        self._templates, self._room, self._secret, self._addresses = site.templates, room, secret, addresses
        self._screen = "tv" if screen == "tv" else "play"
        self._cache: RenderCache | None = None
        self._fields: Inputs = {}
        self._wholes: Inputs = {}
        self._shown: dict[Partial, int] = {}  # hashes: the texts would be most of a socket's memory
        self._log: tuple[object, int] = (None, 0)
        self._chat: tuple[object, int] = (None, 0)

    def use_addresses(self, addresses: Addresses) -> None:
        if addresses != self._addresses:
            self._addresses, self._cache = addresses, None  # so that every partial is sent again

    def look(self) -> PageValues:
        return PageValues(self._room, self._secret, self._screen)

    def page(self, base: str) -> str:
        """The whole page, from a screen that has shown nothing yet. `base` is its own path."""
        values, templates = self.look(), self._templates
        cache, package = RenderCache.of(templates, self._room, values), GAMES[values.roster.game].package
        texts = dict(zip(cache.partials.partials, self._changed_partials(cache, values), strict=True))
        own = templates.partials(cache.folders[0])
        whole = {**cache.constants, **{name: getattr(values, name) for name in INPUTS}}
        whole |= {
            "base": base,
            "addresses": self._addresses,
            "scene": values.scene,
            "now": self._room.sources.now(),
            "watch": self._secret if values.viewer.player is None else "",
            "live": {partial.name: Markup(text) for partial, text in texts.items() if partial in own},
            "frame": {partial.name: Markup(text) for partial, text in texts.items() if partial not in own},
            "log_lines": Markup(cache.log_lines(values.latest_events(), values.log_count, values)),
            "chat_lines": _chat_lines(values, TAIL),
        }
        if values.status == "lobby":
            return templates.render("lobby/page.html", whole | {"rules": ""})  # fetched when asked for
        whole["rules"] = templates.render(f"{package}/rules.html", whole)
        return templates.render(f"{package}/page.html", whole)

    def changes(self, values: PageValues) -> str:
        """The partials and lines that differ from what this screen was last sent: at first, all of them."""
        cache = RenderCache.of(self._templates, self._room, values)
        pieces = self._changed_partials(cache, values)
        if values.status != "lobby" and (log := (values.mine, values.log_count)) != self._log:
            swap, most = _catch_up(self._log, log)
            lines = cache.log_lines(values.latest_events(most), log[1], values)
            pieces.append(f'<ol hx-swap-oob="{swap}:#log">{lines}</ol>')
            self._log = log
        if (chat := (values.viewer.reads, values.chat_count)) != self._chat:
            swap, most = _catch_up(self._chat, chat)
            pieces.append(f'<ol hx-swap-oob="{swap}:#chat">{_chat_lines(values, most)}</ol>')
            self._chat = chat
        return "".join(pieces)

    def _changed_partials(self, cache: RenderCache, values: PageValues) -> list[str]:
        fields = cache.fields_of(values.view)
        wholes = {name: getattr(values, name) for name in cache.partials.whole_values}
        if cache is self._cache:
            changed = cache.difference(self._fields, fields) + differing(self._wholes, wholes)
            affected = cache.partials.affected_by(changed)
        else:
            affected, self._shown = cache.partials.partials, {}
        self._cache, self._fields, self._wholes = cache, fields, wholes
        pieces, inputs = [], fields | wholes
        for partial in affected:
            text = cache.text(partial, inputs, values, self._addresses)
            if hash(text) != self._shown.get(partial):
                pieces.append(text)
            self._shown[partial] = hash(text)
        return pieces


def _chat_lines(values: PageValues, most: int) -> Markup:
    messages = values.latest_messages(most)
    return chat_lines(enumerate(messages, values.chat_count - len(messages)))


def _catch_up(sent: tuple[object, int], now: tuple[object, int]) -> tuple[str, int]:
    """How to bring a list up to date, and with how many of its latest lines."""
    missing = now[1] - sent[1]
    return ("beforeend", missing) if sent[0] == now[0] and 0 < missing <= TAIL else ("innerMorph", TAIL)
