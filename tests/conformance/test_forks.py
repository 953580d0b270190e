"""Playing on from a position, with the future drawn afresh."""

from random import Random

import pytest

from app.engine.game import UNDO
from app.engine.registry import GAMES
from tests.conformance.play import random_game


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_reshuffled_position_looks_the_same_to_every_seat_and_plays_to_an_end(game):
    options = game.settle({})
    steps = random_game(game, options, 0)[:-1]
    for state in [step.outcome.state for step in steps[:: len(steps) // 12 + 1]]:
        saved, fresh = game.save(state), game.reshuffled(state, 5)
        assert game.save(state) == saved != game.save(fresh) != game.save(game.reshuffled(state, 6))
        for seat in game.seats(options):
            assert game.view(fresh, frozenset({seat.id})) == game.view(state, frozenset({seat.id}))
            assert [a.key for a in game.actions(fresh, seat.id)] == [
                a.key for a in game.actions(state, seat.id)
            ]
    rng = Random(0)
    while not game.result(fresh):
        offered = [a for seat in game.turn(fresh).seats for a in game.actions(fresh, seat) if a.kind != UNDO]
        fresh = game.apply(fresh, rng.choice(offered), {}).state
    assert all(game.record_of(fresh, seat).side for seat in game.seats(options))
