"""The maniac's chance of winning from a position. `python -m tools.fit_chances` fits the weights.

One logistic model gives his chance of winning in this chapter, and another of winning later if he does not.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from app.analysis.last_friday.features import Features, features, outlook
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Weights = Mapping[str, Mapping[str, float]]  # by model, then by feature


class Chance(NamedTuple):
    """One way for him to win: in this chapter, or `later`."""

    model: str
    features: Features
    later: bool = False


def ways_to_win(state: State) -> list[Chance]:
    chapter, goes_on = state.chapter, not state.single and state.chapter < 4
    later = [Chance(f"after chapter {max(chapter, 2)}", outlook(state), later=True)] if goes_on else []
    if goes_on and chapter == 2:
        return later
    # Alone, the first chapter takes three deaths to win, and in the story all five.
    name = "chapter 1 of the story" if goes_on and chapter == 1 else f"chapter {chapter}"
    return [Chance(name, features(state)), *later]


def estimate(weights: Weights, ways: list[Chance]) -> float:
    misses_all = 1.0
    for model, position, _ in ways:
        misses_all /= 1 + exp(sum(weights[model][name] * value for name, value in position.items()))
    return 1 - misses_all


def maniacs_chance(state: State) -> float:
    if state.verdict:
        return float(state.verdict.side == MANIAC)
    return estimate(_fitted(), ways_to_win(state))


@cache
def _fitted() -> Weights:
    fitted: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return fitted
