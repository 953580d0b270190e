"""Fixed picks of cabins, and a search for the pairs with which he nearly always wins chapter II."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from app.bots.bot import Bot, Decision
from app.bots.last_friday import normal
from app.bots.simulation import game_seeds, outcomes
from app.engine.game import Action, Options
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import COLOURS, MANIAC
from app.engine.last_friday.view import View

HOPELESS = 0.9  # his share of the wins


def preferring(*cabins: str) -> Bot:
    """Picks the first of `cabins` that is free, and then follows the hints."""

    def pick(view: View, actions: Sequence[Action], rng: Random) -> Decision:
        free = [action for cabin in cabins for action in actions if action.detail["cabin"] == cabin]
        return Decision(free[0]) if free else normal.decide(view, actions, rng)

    return replace(normal.decide, choosers={**normal.decide.choosers, "cabin": pick})


def wins_by_pair(options: Options, games: int, seed: int) -> dict[tuple[str, str], int]:
    """His wins between `normal` bots, when the campers leave him each pair of cabins."""
    found = {}
    for pair in combinations(sorted(COLOURS), 2):
        his, theirs = preferring(*pair), preferring(*(colour for colour in COLOURS if colour not in pair))
        bots = {seat.id: his if seat.id == MANIAC else theirs for seat in GAME.seats(options)}
        ends = [[*outcomes(GAME, options, bots, each)][-1].state for each in game_seeds(seed, games)]
        found[pair] = sum(end.verdict.side == MANIAC for end in ends)
    return found
