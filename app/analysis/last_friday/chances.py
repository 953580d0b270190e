"""The maniac's chance of winning from a position. `python -m tools.fit_chances` fits the weights."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from app.analysis.last_friday.features import features, model_name
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Weights = Mapping[str, float]


def maniacs_chance(state: State) -> float:
    if state.verdict:
        return float(state.verdict.side == MANIAC)
    return estimate(_fitted()[model_name(state)], features(state))


def estimate(weights: Weights, position: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights[name] * value for name, value in position.items())))


@cache
def _fitted() -> Mapping[str, Weights]:
    fitted: Mapping[str, Weights] = json.loads(WEIGHTS_FILE.read_bytes())
    return fitted
