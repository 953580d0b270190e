"""Score Last Friday's estimate of who is winning, on simulated games that it was not fitted on.

    python -m tools.score_chances --games 150 --jobs 2

It prints the tables of docs/replays.md.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

from app.analysis.last_friday.playouts import BOTS, Chances
from app.bots.simulation import game_seeds, outcomes
from app.engine.last_friday import GAME
from app.engine.last_friday.board.camps import CAMPS
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State

CHAPTERS = ("1", "2", "3", "4", "all")
SEED = 5052  # which no fit uses
STORIES_A_CHAPTER = 4  # the story is the usual game, and the hardest to call
BANDS = 5


class Scored(NamedTuple):
    chapters: str
    maniac_won: bool
    chances: list[float]
    squared_error: float


def turns_of(camp: str, chapters: str, seed: int) -> tuple[list[State], State]:
    """A game between normal bots: the start of each turn, and the end."""
    turns: dict[int, State] = {}
    for outcome in outcomes(GAME, GAME.settle({"camp": camp, "chapters": chapters}), BOTS, seed):
        turns.setdefault(outcome.state.turns, outcome.state)
    return [state for state in turns.values() if not state.verdict], outcome.state


def score(camp: str, chapters: str, seed: int) -> Scored:
    turns, end = turns_of(camp, chapters, seed)
    assert end.verdict
    won, chances = end.verdict.side == MANIAC, list(map(Chances().after, turns))
    return Scored(chapters, won, chances, sum((chance - won) ** 2 for chance in chances))


def scored_games(stories: int, jobs: int) -> list[Scored]:
    games = [
        (camp, chapters, seed)
        for camp, chapters in product(CAMPS, CHAPTERS)
        for seed in game_seeds(SEED, stories if chapters == "all" else stories // STORIES_A_CHAPTER)
    ]
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(score, *zip(*games, strict=True)))


def brier(games: Sequence[Scored]) -> tuple[float, float]:
    """The estimate's Brier score, and that of the best constant for these very games."""
    positions = sum(len(game.chances) for game in games)
    rate = sum(len(game.chances) for game in games if game.maniac_won) / positions
    return sum(game.squared_error for game in games) / positions, rate * (1 - rate)


def _brier_row(label: str, games: Sequence[Scored]) -> str:
    rng, (ours, constant) = Random(0), brier(games)
    resampled = [brier(rng.choices(games, k=len(games))) for _ in range(400)]
    gains = [1 - a / b for a, b in resampled if b]
    gain = "no loss to go by"
    if constant:
        low, *_, high = quantiles(gains, n=40)
        gain = f"{1 - ours / constant:.0%} ({low:.0%} to {high:.0%})"
    return f"| {label} | {len(games)} | {ours:.3f} | {constant:.3f} | {gain} |"


def report(games: Sequence[Scored]) -> str:
    lines = ["| Games | Count | Brier score | A constant's | Better by (95% interval) |", "|---" * 5 + "|"]
    lines.append(_brier_row("All", games))
    for chapters in CHAPTERS:
        label = "The whole story" if chapters == "all" else f"Chapter {chapters} alone"
        lines.append(_brier_row(label, [game for game in games if game.chapters == chapters]))
    lines += ["", "| Estimate | Positions | Mean estimate | He won |", "|---" * 4 + "|"]
    bands = defaultdict(list)
    for game in games:
        for chance in game.chances:
            bands[min(int(chance * BANDS), BANDS - 1)].append((chance, game.maniac_won))
    for band, pairs in sorted(bands.items()):
        said, won = (fmean(column) for column in zip(*pairs, strict=True))
        span = f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}"
        lines.append(f"| {span} | {len(pairs)} | {said:.0%} | {won:.0%} |")
    return "\n".join(lines)


def games_and_jobs(description: str | None, counted: str, default: int, least: int) -> tuple[int, int]:
    """From the command line. `counted` says what `--games` counts."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=default, help=f"{counted}, at least {least}")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    given = parser.parse_args()
    if given.games < least or given.jobs < 1:
        parser.error(f"It takes at least {least} games and one process.")
    return given.games, given.jobs


def main() -> None:
    stories, jobs = games_and_jobs(__doc__, "whole stories on each camp", default=150, least=5)
    print(report(scored_games(stories, jobs)))


if __name__ == "__main__":
    main()
