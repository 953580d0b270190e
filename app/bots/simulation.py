"""Bots against bots, with no server."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from typing import Any

from app.bots.bot import Bot, levels
from app.engine.game import AnyGame, Options, Outcome, Result
from app.engine.registry import GAMES

ACTION_LIMIT = 20_000


@dataclass(frozen=True)
class Ending:
    result: Result | None
    tally: Mapping[str, Sequence[str]]


@dataclass
class Totals:
    games: int = 0
    finished: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    tallies: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @classmethod
    def nought(cls, game: AnyGame, options: Options) -> "Totals":
        totals = cls(wins=Counter({seat.side: 0 for seat in game.seats(options)}))
        for heading, labels in game.headings().items():
            totals.tallies[heading].update(dict.fromkeys(labels, 0))
        return totals

    def add(self, ending: Ending) -> None:
        self.games += 1
        if ending.result:
            self.finished += 1
            self.wins.update(ending.result.sides)
        for heading, labels in ending.tally.items():
            self.tallies[heading].update(labels)


def outcomes(
    game: AnyGame, options: Options, bots: Mapping[str, str | Bot], seed: int
) -> Iterator[Outcome[Any]]:
    """Each outcome of one game from its set-up on, with `bots` giving each seat's level, or its bot."""
    outcome = game.setup(options, seed)
    yield outcome
    yield from outcomes_from(game, outcome.state, bots, Random(f"bots {seed}"))


def outcomes_from(
    game: AnyGame, state: Any, bots: Mapping[str, str | Bot], rng: Random
) -> Iterator[Outcome[Any]]:
    for _ in range(ACTION_LIMIT):
        if game.result(state):
            return
        seat = game.turn(state).seats[0]
        bot = bots[seat]
        view = None if bot == "random" else game.bot_view(state, seat)
        decision = (levels(game)[bot] if isinstance(bot, str) else bot)(view, game.actions(state, seat), rng)
        outcome = game.apply(state, decision.action, decision.args)
        state = outcome.state
        yield outcome


def play_one(game_id: str, options: Options, bots: Mapping[str, str], seed: int) -> Ending:
    game = GAMES[game_id]
    for outcome in outcomes(game, options, bots, seed):
        state = outcome.state
    return Ending(game.result(state), game.tally(state))


def game_seeds(seed: int, games: int) -> list[int]:
    rng = Random(seed)
    return [rng.getrandbits(63) for _ in range(games)]


def simulate(
    game: AnyGame, options: Options, bots: Mapping[str, str], games: int, seed: int, jobs: int
) -> Iterator[Ending]:
    """The endings of `games` games, the same for one seed however many processes share the work."""
    seeds = game_seeds(seed, games)
    play = partial(play_one, game.id, options, bots)
    if jobs == 1 or games == 1:
        yield from map(play, seeds)
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(play, seeds)


def interval(count: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a share of `count` in `games`."""
    z, share = 1.96, count / games
    middle = share + z * z / (2 * games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
