"""What a bot is trying to do, for its team-mates to see."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from app.engine.game import AnyGame


@dataclass(frozen=True, slots=True)
class Aim:
    text: str
    to: str | None = None  # a place, if it is making for one


def aims(game: AnyGame, view: Any) -> Mapping[str, Aim]:
    """What a bot would be doing in each seat of the view's side, if its package has an `aims_in`."""
    of_game = getattr(import_module(f"app.bots.{game.package}"), "aims_in", None)
    return of_game(view) if of_game else {}
