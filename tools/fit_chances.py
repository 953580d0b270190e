"""Fit Last Friday's estimate of who is winning on simulated games, and score it on others.

    python -m tools.fit_chances --games 1400 --jobs 2

It rewrites app/analysis/last_friday/weights.json, and prints the tables of docs/replays.md.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

import numpy as np

from app.analysis.last_friday.chances import WEIGHTS_FILE, Chance, Weights, estimate, ways_to_win
from app.bots.simulation import outcomes
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State

CHAPTERS = ("all", "1", "all", "2", "all", "3", "4")  # in turn, by seed
HELD_OUT = 3  # one game in so many is scored and not fitted on
RIDGE = 6.0  # high, since the positions of one game are much alike
BANDS = 5


class Played(NamedTuple):
    chapters: str
    maniac_won: bool
    last_chapter: int
    positions: list[tuple[int, list[Chance]]]  # each with its chapter


def play(seed: int) -> Played:
    """A game between normal bots, with the position at the start of every other turn."""
    chapters = CHAPTERS[seed % len(CHAPTERS)]
    camps = {o.key: Random(seed).choice(o.choices).value for o in GAME.options if o.key == "camp"}
    options = GAME.settle({"chapters": chapters, **camps})
    turns: dict[int, State] = {}
    for outcome in outcomes(GAME, options, {seat.id: "normal" for seat in GAME.seats(options)}, seed):
        turns.setdefault(outcome.state.turns, outcome.state)
    kept = [state for turn, state in turns.items() if turn % 2 == seed % 2 and not state.verdict]
    positions = [(state.chapter, ways_to_win(state)) for state in kept]
    return Played(chapters, outcome.state.verdict.side == MANIAC, outcome.state.chapter, positions)


def fit(games: Iterable[Played]) -> Weights:
    samples = defaultdict(list)
    for game in games:
        for chapter, ways in game.positions:
            ended_here = chapter == game.last_chapter
            for model, features, later in ways:
                if not (later and ended_here):
                    samples[model].append((features, game.maniac_won and (later or ended_here)))
    return {model: logistic_regression(samples[model]) for model in sorted(samples)}


def logistic_regression(samples: Sequence[tuple[Mapping[str, float], bool]]) -> dict[str, float]:
    """By Newton's method, with a ridge on every weight but the constant."""
    names = list(samples[0][0])
    positions = np.array([[features[name] for name in names] for features, _ in samples], float)
    won = np.array([won for _, won in samples], float)
    ridge = np.diag([0.01 if name == "constant" else RIDGE for name in names])
    weights = np.zeros(len(names))
    for _ in range(10):
        chances = 1 / (1 + np.exp(-positions @ weights))
        curvature = (positions.T * chances * (1 - chances)) @ positions + ridge
        weights += np.linalg.solve(curvature, positions.T @ (won - chances) - ridge @ weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


class Scored(NamedTuple):
    chapters: str
    maniac_won: bool
    chances: list[float]
    squared_error: float


def score(weights: Weights, game: Played) -> Scored:
    chances = [estimate(weights, ways) for _, ways in game.positions]
    return Scored(game.chapters, game.maniac_won, chances, sum((c - game.maniac_won) ** 2 for c in chances))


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
    for chapters in sorted(set(CHAPTERS)):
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


def fit_and_report(games: Sequence[Played]) -> str:
    weights = fit(game for index, game in enumerate(games) if index % HELD_OUT)
    scored = [score(weights, game) for game in games[::HELD_OUT]]
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")
    return report(scored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1400, help="at least 100")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    given = parser.parse_args()
    if given.games < 100 or given.jobs < 1:
        parser.error("It takes at least 100 games and one process.")
    with ProcessPoolExecutor(given.jobs) as pool:
        print(fit_and_report(list(pool.map(play, range(given.games), chunksize=10))))


if __name__ == "__main__":
    main()
