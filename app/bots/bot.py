"""What every bot offers, and how to find a game's bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from random import Random
from typing import Any

from app.engine.game import UNDO, Action, AnyGame, Args

USUAL_LEVEL = "normal"  # gives hints, and plays for someone who is out of time or has left


@dataclass(frozen=True, slots=True)
class Decision:
    """One of the offered actions. `reason` is a sentence that a hint may show."""

    action: Action
    args: Args = field(default_factory=dict)
    reason: str = ""


# A bot remembers nothing between calls, so any process can play any seat at any moment.
Bot = Callable[[Any, Sequence[Action], Random], Decision]


def play_at_random(view: object, actions: Sequence[Action], rng: Random) -> Decision:
    return Decision(rng.choice([action for action in actions if action.kind != UNDO]))


@cache
def levels(game: AnyGame) -> Mapping[str, Bot]:
    """The game's bots by level, weakest first: `random`, then the `LEVELS` of its bots package."""
    return {"random": play_at_random, **import_module(f"app.bots.{game.package}").LEVELS}
