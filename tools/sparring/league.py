"""The list of sparring strategies, and their matches against the bots."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations
from random import Random
from typing import NamedTuple

from app.bots.bot import Bot, levels
from app.bots.last_friday.cabins import cabin_for_the_hunt
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.simulation import game_seeds, outcomes
from app.engine.game import Options
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import PASSAGE, SWIM
from app.engine.last_friday.pieces import CAMPERS, COLOURS, MANIAC
from app.engine.last_friday.state import State
from tools.sparring import cabins, campers, keys, maniacs


class Strategy(NamedTuple):
    side: str
    chapters: tuple[int, ...]
    bot: Bot


STRATEGIES = {
    "known-keys": Strategy(MANIAC, (1,), keys.hiding_with(keys.kept("known-keys"))),
    "searched-keys": Strategy(MANIAC, (1,), keys.hiding_with(keys.kept("searched-keys"))),
    "far-keys": Strategy(MANIAC, (1,), keys.hiding_with(keys.far_keys)),
    "near-keys": Strategy(MANIAC, (1,), keys.hiding_with(keys.near_keys)),
    "doorman": Strategy(MANIAC, (1,), maniacs.maniac(maniacs.wait_at_door)),
    "chaser": Strategy(MANIAC, (1, 3), maniacs.maniac(maniacs.chase_nearest)),
    "best-cabins": Strategy(MANIAC, (2, 4), maniacs.maniac(at_a_glance, cabin=cabin_for_the_hunt)),
    "yellow-green": Strategy(MANIAC, (2,), cabins.preferring("yellow", "green", "red")),
    "sealed": Strategy(
        MANIAC,
        (2, 4),
        maniacs.maniac(maniacs.pace_indoors, cabin=maniacs.break_into_sealable, scatter=maniacs.seal_cabins),
    ),
    "passage": Strategy(MANIAC, (2, 4), maniacs.maniac(maniacs.pace_by(PASSAGE))),
    "passage-late": Strategy(MANIAC, (2, 4), maniacs.maniac(maniacs.pace_by(PASSAGE, too_close=3))),
    "passage-early": Strategy(MANIAC, (2, 4), maniacs.maniac(maniacs.pace_by(PASSAGE, too_close=8))),
    "skittish": Strategy(MANIAC, (4,), maniacs.maniac(maniacs.pace_by(PASSAGE, of_anybody=True))),
    "swimmer": Strategy(MANIAC, (2, 4), maniacs.maniac(maniacs.pace_by(SWIM))),
    "runner": Strategy(MANIAC, (2, 4), maniacs.maniac(maniacs.keep_far)),
    "rush": Strategy(CAMPERS, (1,), campers.campers(campers.rush)),
    "pack": Strategy(CAMPERS, (2, 4), campers.campers(campers.pack)),
    "rower": Strategy(CAMPERS, (3,), campers.campers(campers.row)),
    "huddle": Strategy(CAMPERS, (3,), campers.campers(campers.huddle)),
    "barricade": Strategy(CAMPERS, (3,), campers.barricade),
    "digger": Strategy(CAMPERS, (3,), campers.campers(campers.dig)),
    "bolt": Strategy(CAMPERS, (3,), campers.campers(campers.bolt)),
}


def ending(strategy: Strategy, level: str | Bot, options: Options, seed: int) -> State:
    """How one game of the strategy's against bots of `level` ends."""
    bots = {seat.id: strategy.bot if seat.side == strategy.side else level for seat in GAME.seats(options)}
    states: list[State] = [outcome.state for outcome in outcomes(GAME, options, bots, seed)]
    return states[-1]


def wins(strategy: Strategy, level: str | Bot, options: Options, games: int, seed: int) -> int:
    verdicts = [ending(strategy, level, options, each).verdict for each in game_seeds(seed, games)]
    return sum(verdict is not None and verdict.side == strategy.side for verdict in verdicts)


def wins_by_pair(options: Options, games: int, seed: int) -> dict[tuple[str, str], int]:
    """His wins between `normal` bots, when the campers leave him each pair of cabins."""
    found = {}
    for pair in combinations(sorted(COLOURS), 2):
        theirs = cabins.preferring(*(colour for colour in COLOURS if colour not in pair))
        found[pair] = wins(Strategy(MANIAC, (2,), cabins.preferring(*pair)), theirs, options, games, seed)
    return found


def set_ups(level: str, options: Options, games: int, seed: int) -> Mapping[str, Counter[str]]:
    """How often each choice is made, up to his start, with bots of `level` in every seat."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for game_seed in game_seeds(seed, games):
        state, rng, made = GAME.setup(options, game_seed).state, Random(game_seed), dict[str, str]()
        while "start" not in made:
            seat = GAME.turn(state).seats[0]
            decision = levels(GAME)[level](GAME.bot_view(state, seat), GAME.actions(state, seat), rng)
            state, action = GAME.apply(state, decision.action, decision.args).state, decision.action
            if action.kind in ("card", "cabin", "boat", "start"):
                made[action.kind] = f"{made.get(action.kind, '')} {action.key.partition(':')[2]}".strip()
            made |= {f"{c} key": dot for dot, c in decision.args.get("layout", {}).items() if c in COLOURS}
        for kind, choice in made.items():
            counts[kind][choice] += 1
    return counts
