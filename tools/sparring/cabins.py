"""Fixed picks of cabins."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from app.bots.bot import Bot, Decision
from app.bots.last_friday import normal
from app.engine.game import Action
from app.engine.last_friday.view import View


def preferring(*cabins: str) -> Bot:
    """Picks the first of `cabins` that is free, and then follows the hints."""

    def pick(view: View, actions: Sequence[Action], rng: Random) -> Decision:
        free = [action for cabin in cabins for action in actions if action.detail["cabin"] == cabin]
        return Decision(free[0]) if free else normal.decide(view, actions, rng)

    return replace(normal.decide, choosers={**normal.decide.choosers, "cabin": pick})
