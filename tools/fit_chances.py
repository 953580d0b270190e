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

from app.analysis.last_friday.chances import WEIGHTS_FILE, Weights, estimate
from app.analysis.last_friday.features import features, model_name
from app.bots.simulation import outcomes
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State

CHAPTERS = ("all", "1", "all", "2", "all", "3", "4")  # in turn, by seed
HELD_OUT = 3  # one game in so many is scored and not fitted on
RIDGE = (
    6.0  # the positions of one game are much alike, so weights are held back more than their count suggests
)
BANDS = 5


class Played(NamedTuple):
    chapters: str
    maniac_won: bool
    positions: list[tuple[str, dict[str, float]]]  # each with its model's name


def summarise(chapters: str, winner: str, states: Iterable[State]) -> Played:
    positions = [(model_name(state), features(state)) for state in states if not state.verdict]
    return Played(chapters, winner == MANIAC, positions)


def play(seed: int) -> Played:
    """A game between normal bots, with the position at the start of every other turn."""
    chapters = CHAPTERS[seed % len(CHAPTERS)]
    camps = [choice.value for option in GAME.options if option.key == "camp" for choice in option.choices]
    camp = {"camp": Random(seed).choice(camps)} if camps else {}
    options = GAME.settle({"chapters": chapters, **camp})
    turns: dict[int, State] = {}
    for outcome in outcomes(GAME, options, {seat.id: "normal" for seat in GAME.seats(options)}, seed):
        turns.setdefault(outcome.state.turns, outcome.state)
    kept = [state for turn, state in turns.items() if turn % 2 == seed % 2]
    return summarise(chapters, outcome.state.verdict.side, kept)


def fit(games: Iterable[Played]) -> dict[str, Weights]:
    samples = defaultdict(list)
    for game in games:
        for model, position in game.positions:
            samples[model].append((position, game.maniac_won))
    return {model: logistic_regression(samples[model]) for model in sorted(samples)}


def logistic_regression(samples: Sequence[tuple[Mapping[str, float], bool]]) -> Weights:
    """By Newton's method, with a ridge on every weight but the constant."""
    names = list(samples[0][0])
    weights = dict.fromkeys(names, 0.0)
    ridge = [0.01 if name == "constant" else RIDGE for name in names]
    columns = [[position[name] for position, _ in samples] for name in names]
    for _ in range(7):
        chances = [estimate(weights, position) for position, _ in samples]
        errors = [won - chance for (_, won), chance in zip(samples, chances, strict=True)]
        rows = []
        for index, column in enumerate(columns):
            scaled = [value * p * (1 - p) for value, p in zip(column, chances, strict=True)]
            row = [_dot(scaled, other) for other in columns]
            row[index] += ridge[index]
            rows.append([*row, _dot(column, errors) - ridge[index] * weights[names[index]]])
        weights = {name: weights[name] + change for name, change in zip(names, _solve(rows), strict=True)}
    return {name: round(weight, 3) for name, weight in weights.items()}


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(map(float.__mul__, map(float, one), map(float, other)))


def _solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan. The matrix is positive definite, so it needs no pivoting."""
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


class Scored(NamedTuple):
    chapters: str
    maniac_won: bool
    chances: list[float]
    squared_error: float


def score(weights: Mapping[str, Weights], game: Played) -> Scored:
    chances = [estimate(weights[model], position) for model, position in game.positions]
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
