"""Fit Last Friday's estimate of who is winning on simulated games, and score it on others.

    python -m tools.fit_chances --games 300 --jobs 2

It rewrites app/analysis/last_friday/weights.json, and then runs `tools.score_chances`.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import NamedTuple

import numpy as np

from app.analysis.last_friday.chances import CONSTANT, WEIGHTS_FILE, Position, Weights, estimate
from app.bots.simulation import game_seeds
from app.engine.last_friday.board.camps import CAMPS
from app.engine.last_friday.pieces import INVISIBLE, MANIAC
from tools.score_chances import CHAPTERS, games_and_jobs, report, scored_games, turns_of

SEED = 2030
STRIDE = 5  # turns from one position to the next. A round has six, so each of them gets its share
# The ridges are high, since the positions of one game are much alike.
RIDGE, LATER_RIDGE = 120.0, 250.0
TIME_SPREAD = 0.6  # how far a weight may move with the time left, beside how far from nought it may be
HINDSIGHT = 0.6  # see `_worth_of_start`

Sample = tuple[Position, float]  # and how far he won from it, 0 to 1


class Played(NamedTuple):
    maniac_won: bool
    chapters_won: set[int]  # by him: the one that won him the game, and II if he escaped
    positions: list[Position]


def play(camp: str, chapters: str, seed: int) -> Played:
    turns, end = turns_of(camp, chapters, seed)
    assert end.verdict
    won = end.verdict.side == MANIAC
    escaped = any(state.chapter == 3 and INVISIBLE in state.hand for state in turns)
    positions = [Position.of(state) for state in turns[seed % STRIDE :: STRIDE]]
    chapters_won = {chapter for chapter, his in ((end.chapter, won), (2, escaped)) if his}
    return Played(won, chapters_won, positions)


def fit(games: Sequence[Played]) -> Weights:
    """Each chapter by itself, and then what each hands on, from the last back to the first."""
    samples = defaultdict(list)
    for game in games:
        for position in game.positions:
            samples[position.now].append((position, float(position.chapter in game.chapters_won)))
    weights = {model: logistic_regression(samples[model], RIDGE) for model in sorted(samples)}
    for chapter in 3, 2, 1:
        handed_on = []
        for game in games:
            if rest := [position for position in game.positions if position.chapter > chapter]:
                worth = _worth_of_start(weights, rest, game.maniac_won)
                handed_on += [(position, worth) for position in game.positions if position.chapter == chapter]
        weights[f"after chapter {chapter}"] = logistic_regression(handed_on, LATER_RIDGE)
    return weights


def _worth_of_start(weights: Weights, positions: Sequence[Position], won: bool) -> float:
    """The result blended with the estimates on the way to it, which have less luck in them (a λ-return)."""
    worth = float(won)
    for position in reversed(positions):
        worth = HINDSIGHT * worth + (1 - HINDSIGHT) * estimate(weights, position)
    return worth


def logistic_regression(samples: Sequence[Sample], ridge: float) -> dict[str, list[float]]:
    """By Newton's method, on standardised features, with a ridge.

    It spares the constant and "story", since a chapter can be far harder to win in the story than alone.
    """
    names = sorted({name for position, _ in samples for name in position.features} - {CONSTANT})
    values = np.array([[position.features.get(name, 0) for name in names] for position, _ in samples], float)
    means, spreads = values.mean(0), values.std(0) + 0.05  # or a rare feature would escape the ridge
    plain = np.c_[np.ones(len(samples)), (values - means) / spreads]
    time = np.array([position.time_left for position, _ in samples])
    scale = TIME_SPREAD / (time.std() + 0.05)
    design = np.c_[plain, plain * (scale * (time - time.mean()))[:, None]]
    won = np.array([won for _, won in samples])
    free = [name in (CONSTANT, "story") for name in (CONSTANT, *names)] + [False] * (len(names) + 1)
    penalty = np.diag(np.where(free, min(ridge, 0.5), ridge))
    weights = np.zeros(design.shape[1])
    for _ in range(7):
        chances = 1 / (1 + np.exp(-design @ weights))
        curvature = (design.T * chances * (1 - chances)) @ design + penalty
        weights += np.linalg.solve(curvature, design.T @ (won - chances) - penalty @ weights)
    level, slope = weights.reshape(2, -1)
    pairs = np.c_[level - scale * time.mean() * slope, scale * slope]
    pairs[1:] /= spreads[:, None]
    pairs[0] -= means @ pairs[1:]
    return dict(zip([CONSTANT, *names], pairs.round(4).tolist(), strict=True))


def main() -> None:
    count, jobs = games_and_jobs(__doc__, "of each kind on each camp", default=300, least=10)
    games = product(CAMPS, CHAPTERS, game_seeds(SEED, count))
    with ProcessPoolExecutor(jobs) as pool:
        weights = fit(list(pool.map(play, *zip(*games, strict=True), chunksize=10)))
    models = (f" {json.dumps(model)}: {json.dumps(each)}" for model, each in weights.items())
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(models) + "\n}\n")
    print(report(scored_games(count // 2, jobs)))


if __name__ == "__main__":
    main()
