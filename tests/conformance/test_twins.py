"""Two positions that differ only in what a viewer may not know look the same to that viewer."""

import json
from dataclasses import asdict
from random import Random

import pytest

from app.bots.bot import levels
from tests.conformance.play import MODES, redraw, sample, viewers

pytestmark = pytest.mark.parametrize(("game", "options"), MODES)


def twins(game, options, count):
    rng = Random(1)
    for step in sample(game, options, count):
        for seats in viewers(game, options):
            yield step.before, redraw(game, step.before, seats, rng), seats


def table_view(game, state, seats):
    actions = [asdict(action) for seat in sorted(seats) for action in game.actions(state, seat)]
    return json.dumps([game.show(game.view(state, seats)), actions, asdict(game.turn(state))])


def test_twins_give_the_same_view_actions_and_turn(game, options):
    for state, twin, seats in twins(game, options, 60):
        assert table_view(game, state, seats) == table_view(game, twin, seats)


def test_anybody_can_tell_that_an_only_answer_is_one(game, options):
    """A slow table gives it at once, which must show nothing."""

    def answered(state):
        offers = (game.actions(state, seat) for seat in game.turn(state).seats)
        return [len(actions) == 1 and game.is_only_answer(state, actions[0]) for actions in offers]

    for step in sample(game, options, 40):
        if any(found := answered(step.before)):
            assert found == answered(redraw(game, step.before, frozenset(), Random(4)))


def test_twins_differ_in_more_than_their_seed(game, options):
    def unseeded(state):
        return json.loads(game.save(state), object_hook=lambda part: part | {"seed": 0})

    pairs = list(twins(game, options, 20))
    assert sum(unseeded(state) != unseeded(twin) for state, twin, _ in pairs) > len(pairs) / 3


def test_a_bot_chooses_the_same_in_twins(game, options):
    for level, bot in levels(game).items():
        for step in sample(game, options, 2 if level == "hard" else 10):
            seat = game.turn(step.before).seats[0]
            twin = redraw(game, step.before, game.audience(frozenset({seat})), Random(2))
            first, second = (
                bot(game.bot_view(state, seat), game.actions(state, seat), Random(3))
                for state in (step.before, twin)
            )
            assert first == second
