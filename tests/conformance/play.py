"""Seeded random games of any game, in every mode."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from random import Random

import pytest

from app.engine.game import UNDO, Action, Outcome
from app.engine.registry import GAMES

ACTION_LIMIT = 20_000


def modes(game):
    """The default options, and each other choice of each option in turn."""
    yield {}
    for option in game.options:
        yield from ({option.key: c.value} for c in option.choices if c.value != option.default)


MODES = [
    pytest.param(game, game.settle(mode), id="-".join([game.id, *(f"{k}={v}" for k, v in mode.items())]))
    for game in GAMES.values()
    for mode in modes(game)
]


@dataclass
class Step:
    before: object
    action: Action
    outcome: Outcome


def viewers(game, options):
    """A spectator, and one holder for each different view."""
    return [frozenset(), *dict.fromkeys(game.audience(frozenset({s.id})) for s in game.seats(options))]


def offered(game, options, state):
    return [action for seat in game.seats(options) for action in game.actions(state, seat.id)]


def random_game(game, options, seed):
    """Each step of a game in which any seat may do anything, take-backs now and then included."""
    return _random_game(game, tuple(options.items()), seed)


@cache
def _random_game(game, option_items, seed):
    options, rng, steps = dict(option_items), Random(seed), []
    state = game.setup(options, seed).state
    while not game.result(state):
        assert len(steps) < ACTION_LIMIT, "the game does not end"
        actions = [a for a in offered(game, options, state) if a.kind != UNDO or rng.random() < 0.3]
        assert actions, "nobody has an action"
        action = rng.choice(actions)
        steps.append(Step(state, action, game.play(state, action.seat, action.key)))
        state = steps[-1].outcome.state
    return steps


def sample(game, options, count, seeds=range(3)):
    steps = [step for seed in seeds for step in random_game(game, options, seed)]
    return Random(0).sample(steps, min(count, len(steps)))


def redraw(game, state, seats, rng):
    """A twin of `state`: the same in all that `seats` may know, and drawn afresh in the rest."""
    return import_module(f"tests.{game.package}.twins").redraw(state, seats, rng)
