"""Import paths of earlier releases, and where each leads today. Our own code uses none of them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# A module's line covers all of its names but those that have a line of their own, as `module:name`.
MOVED = {
    "app.bots.last_friday.aims": "app.bots.last_friday.campers.goals",
    "app.bots.last_friday.campers": "app.bots.last_friday.campers.turn",
    "app.bots.last_friday.dodging": "app.bots.last_friday.campers.flee",
    "app.bots.last_friday.errands": "app.bots.last_friday.campers.errands",
    "app.bots.last_friday.instinct": "app.bots.last_friday.maniac.evaluate",
    "app.bots.last_friday.maniac": "app.bots.last_friday.maniac.turn",
    "app.bots.last_friday.scheming": "app.bots.last_friday.maniac.search",
    "app.bots.last_friday.staging": "app.bots.last_friday.other_choices",
    "app.bots.last_friday.suspicion": "app.bots.last_friday.campers.guess_circle",
    "app.bots.last_friday.teamwork": "app.bots.last_friday.campers.hunt",
    "app.bots.last_friday.tracks": "app.bots.last_friday.reach",
    "app.engine.final_girl.parts": "app.engine.final_girl.game",
    "app.engine.final_girl.parts:Parts": "app.engine.final_girl.game:Components",
    "app.engine.final_girl.wording:listing": "app.engine.narration:listed",
    "app.engine.freddy.cards:listed": "app.engine.narration",
    "app.engine.last_friday.board": "app.engine.last_friday.board.geometry",
    "app.engine.last_friday.casting": "app.engine.last_friday.setup.choose_campers",
    "app.engine.last_friday.draft": "app.engine.last_friday.maniac.draft",
    "app.engine.last_friday.gear": "app.engine.last_friday.camper.items",
    "app.engine.last_friday.pieces:listed": "app.engine.narration",
    "app.engine.last_friday.prowling": "app.engine.last_friday.maniac.turn",
    "app.engine.last_friday.routes": "app.engine.last_friday.camper.legal_moves",
    "app.engine.last_friday.sightings": "app.engine.last_friday.maniac.sightings",
    "app.engine.last_friday.spots": "app.engine.last_friday.board.placement",
    "app.engine.last_friday.staging": "app.engine.last_friday.setup.place_pieces",
    "app.engine.last_friday.survey": "app.engine.last_friday.board.schema",
    "app.engine.last_friday.survey:Survey": "app.engine.last_friday.board.schema:BoardFile",
    "app.engine.last_friday.survey:read_survey": "app.engine.last_friday.board.schema:read_board_file",
    "app.engine.last_friday.terrain": "app.engine.last_friday.maniac.legal_steps",
    "app.engine.last_friday.timeline": "app.engine.last_friday.rounds",
    "app.engine.last_friday.viewing": "app.engine.last_friday.build_view",
    "app.engine.last_friday.walking": "app.engine.last_friday.camper.turn",
    "app.engine.weeping_oaks.cards:Box": "app.engine.weeping_oaks.cards:Components",
    "app.engine.weeping_oaks.story:Story": "app.engine.narration:Narration",
    "app.engine.weeping_oaks.story:capitalised": "app.engine.narration",
    "app.engine.weeping_oaks.story:listed": "app.engine.narration",
    "app.tables.access": "app.tables.commands.access",
    "app.tables.autoplay": "app.tables.runtime.bot_turns",
    "app.tables.edit": "app.tables.model.edit",
    "app.tables.feed": "app.tables.model.feed",
    "app.tables.founding": "app.tables.commands.new_table",
    "app.tables.founding:Listing": "app.tables.commands.your_tables",
    "app.tables.founding:MOST_LISTED": "app.tables.commands.your_tables",
    "app.tables.founding:found": "app.tables.commands.new_table:create_table",
    "app.tables.founding:tables_of": "app.tables.commands.your_tables",
    "app.tables.hall": "app.tables.runtime.runtime",
    "app.tables.hall:Hall": "app.tables.runtime.runtime:Runtime",
    "app.tables.hall:IDLE_AFTER": "app.tables.runtime.loaded_rooms",
    "app.tables.hall:MOST_IDLE_ROOMS": "app.tables.runtime.loaded_rooms",
    "app.tables.hall:POLL_GAP": "app.tables.runtime.sync",
    "app.tables.hall:PRESENCE": "app.tables.runtime.sync",
    "app.tables.hall:SLICE": "app.tables.runtime.loaded_rooms",
    "app.tables.hosting": "app.tables.commands.hosting",
    "app.tables.journal": "app.tables.model.serialization",
    "app.tables.match": "app.tables.model.match",
    "app.tables.play": "app.tables.commands.play",
    "app.tables.play:say": "app.tables.commands.talk",
    "app.tables.presence": "app.tables.model.presence",
    "app.tables.replay": "app.tables.views.replay",
    "app.tables.room": "app.tables.runtime.room",
    "app.tables.roster": "app.tables.model.roster",
    "app.tables.seating": "app.tables.commands.seating",
    "app.tables.sight": "app.tables.views.table_view",
    "app.tables.sight:Sight": "app.tables.views.table_view:TableView",
    "app.tables.sight:earlier_log": "app.tables.views.earlier_lines",
    "app.tables.sources": "app.tables.model.clock_and_tokens",
    "app.tables.table": "app.tables.model.table",
    "app.tables.thinkers": "app.tables.runtime.bot_pool",
    "app.tables.thinkers:Thinkers": "app.tables.runtime.bot_pool:BotPool",
    "app.tables.vetting": "app.tables.import_check",
    "app.tables.vetting:vet": "app.tables.import_check:check_export",
    "app.tables.viewer": "app.tables.model.viewer",
    "app.tables.words": "app.tables.model.validation",
    "app.web.addresses": "app.web.requests.addresses",
    "app.web.api": "app.web.routes.api",
    "app.web.assets": "app.web.render.assets",
    "app.web.bodies": "app.web.requests.bodies",
    "app.web.collector": "app.web.server.gc_tuning",
    "app.web.compression": "app.web.server.compression",
    "app.web.credentials": "app.web.requests.credentials",
    "app.web.document": "app.web.render.document",
    "app.web.easel": "app.web.render.render_cache",
    "app.web.easel:Easel": "app.web.render.render_cache:RenderCache",
    "app.web.errors": "app.web.requests.errors",
    "app.web.guard": "app.web.requests.guard",
    "app.web.jinja": "app.web.render.jinja",
    "app.web.lines": "app.web.render.lines",
    "app.web.metrics": "app.web.server.metrics",
    "app.web.pages": "app.web.routes.pages",
    "app.web.partials": "app.web.render.partials",
    "app.web.replays": "app.web.routes.replays",
    "app.web.schemas": "app.web.routes.schemas",
    "app.web.screen": "app.web.render.screen",
    "app.web.screen:Values": "app.web.render.screen:PageValues",
    "app.web.server": "app.web.server.process",
    "app.web.sockets": "app.web.routes.sockets",
    "app.web.sockets:DocumentLink": "app.web.routes.sockets:DocumentConnection",
    "app.web.sockets:Link": "app.web.routes.sockets:Connection",
    "app.web.sockets:PageLink": "app.web.routes.sockets:PageConnection",
    "app.web.visits": "app.web.requests.visits",
    "app.web.workers": "app.web.server.workers",
    "app.web.workers:Usher": "app.web.server.workers:Dispatcher",
}

_OLD_MODULES = {old.partition(":")[0] for old in MOVED}
_unpatched: dict[tuple[ModuleType, str], object] = {}


def _home(module: ModuleType, name: str) -> tuple[ModuleType, str] | None:
    """The module that has the name today, and what it calls it."""
    path = module.__name__
    if new := MOVED.get(f"{path}:{name}"):
        where, _, called = new.partition(":")
        return import_module(where), called or name
    if path not in MOVED or name.startswith("__"):
        return None
    is_submodule = hasattr(module, "__path__") and find_spec(f"{path}.{name}")
    return None if is_submodule else (import_module(MOVED[path]), name)


class _OldModule(ModuleType):
    """Names are read from their new home, and set there, so that patching one still has its effect."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [name for name in dir(self) if not name.startswith("_")]
        if home := _home(self, name):
            return getattr(*home)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if home := _home(self, name):
            _unpatched.setdefault(home, getattr(*home, None))
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        """Patching libraries undo a patch this way."""
        if (home := _home(self, name)) and home in _unpatched:
            setattr(*home, _unpatched.pop(home))
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        path = self.__name__
        renamed = [old.partition(":")[2] for old in MOVED if old.startswith(f"{path}:")]
        return [*vars(self), *renamed, *(vars(import_module(MOVED[path])) if path in MOVED else ())]


class _Loader(Loader):
    def __init__(self, real: Loader | None) -> None:
        self._real = real  # a path can still be in use, by what stayed or by a package of that name

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        module.__class__ = _OldModule


class OldPaths(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(spec.loader)
        return spec


def keep_old_paths() -> None:
    sys.meta_path.insert(0, OldPaths())
