"""The games on offer, in the order of the home page."""

from importlib import import_module
from importlib.util import find_spec

from app.engine.game import AnyGame

PACKAGES = ("last_friday", "freddy", "weeping_oaks", "final_girl")

_modules = [import_module(f"app.engine.{name}") for name in PACKAGES if find_spec(f"app.engine.{name}")]
GAMES: dict[str, AnyGame] = {module.GAME.id: module.GAME for module in _modules if hasattr(module, "GAME")}
