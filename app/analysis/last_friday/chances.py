"""The maniac's chance of winning from a position. `python -m tools.fit_chances` fits the weights.

One logistic model gives his chance of winning in this chapter, and another of winning later if he does not.
Each weight moves from one value to another as the chapter's rounds run out.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, sqrt
from pathlib import Path
from typing import NamedTuple

from app.analysis.last_friday.features import as_bots_see_it, camp, her_flight, his_flight, shelter
from app.analysis.last_friday.features.race import Features, Race
from app.engine.last_friday.pieces import MANIAC, ROUNDS
from app.engine.last_friday.state import State

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
CONSTANT = "constant"
RACES = {1: shelter.features, 2: his_flight.features, 3: her_flight.features, 4: his_flight.features}

# By model, then by feature: the weight when the rounds have run out, and what a whole chapter to go adds.
Weights = Mapping[str, Mapping[str, Sequence[float]]]


class Position(NamedTuple):
    """A state as the models read it. A feature that is left out is nought."""

    chapter: int
    story: bool
    racing: bool  # the rounds have begun, and he is on the board
    time_left: float
    features: Features

    @classmethod
    def of(cls, state: State) -> "Position":
        race = Race(state, state.circle) if state.circle and state.round else None
        features = (
            {CONSTANT: 1}
            | camp.features(state)
            | (RACES[state.chapter](race) | as_bots_see_it.features(race) if race else {})
        )
        time_left = sqrt(1 - state.round / (ROUNDS + 1))
        return cls(state.chapter, not state.single, race is not None, time_left, features)

    @property
    def now(self) -> str:
        """The model of his winning this chapter. Chapter II of the story wins him no more than an escape."""
        return f"{'chapter' if self.racing else 'setting up chapter'} {self.chapter}"

    @property
    def later(self) -> str | None:
        return f"after chapter {self.chapter}" if self.story and self.chapter < 4 else None


def chance_by(weights: Mapping[str, Sequence[float]], position: Position) -> float:
    pairs = ((weights.get(name, (0, 0)), value) for name, value in position.features.items())
    return 1 / (1 + exp(-sum((last + more * position.time_left) * value for (last, more), value in pairs)))


def estimate(weights: Weights, position: Position) -> float:
    now = 0 if position.story and position.chapter == 2 else chance_by(weights[position.now], position)
    return now + (1 - now) * chance_by(weights[position.later], position) if position.later else now


def maniacs_chance(state: State) -> float:
    if state.verdict:
        return float(state.verdict.side == MANIAC)
    return estimate(_fitted(), Position.of(state))


@cache
def _fitted() -> Weights:
    fitted: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return fitted
