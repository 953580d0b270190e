"""Playing on from a position, with the future drawn afresh."""

from random import Random

import pytest

from app.engine.game import UNDO
from app.engine.registry import GAMES
from tests.conformance.play import random_game


def positions(game, options, steps):
    """A dozen states of the game that seed 0 sets up, each with the log that led to it."""
    log = list(game.setup(options, 0).events)
    for index, step in enumerate(steps):
        log += step.outcome.events
        if index % (len(steps) // 12 + 1) == 0:
            yield step.outcome.state, log[:]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_reshuffled_position_looks_the_same_to_every_seat_and_plays_to_an_end(game):
    options = game.settle({})
    steps = random_game(game, options, 0)[:-1]
    for state, log in positions(game, options, steps):
        saved, fresh = game.save(state), game.reshuffled(state, 5, log)
        assert game.save(state) == saved != game.save(fresh) != game.save(game.reshuffled(state, 6, log))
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


def test_final_girl_deals_again_from_the_box_but_never_what_she_has_seen():
    game = GAMES["final-girl"]
    options = game.settle({})
    dealt = game.setup(options, 0).state
    first_terrors = set(dealt.secrets.decks["terror"])
    first_items = {item for pile in dealt.secrets.piles.values() for item in pile}
    first_items |= {pile.top for pile in dealt.position.piles.values()}
    new_terrors, new_items, new_presents = set(), set(), False
    for state, log in positions(game, options, random_game(game, options, 0)[:-1]):
        seen = first_terrors.difference(state.secrets.decks["terror"])
        seen |= first_items.difference(*state.secrets.piles.values())
        for seed in range(5):
            fresh = game.reshuffled(state, seed, log).secrets
            assert seen.isdisjoint(fresh.decks["terror"])
            assert all(seen.isdisjoint(pile) for pile in fresh.piles.values())
            new_terrors.update(fresh.decks["terror"])
            new_items.update(*fresh.piles.values())
            new_presents |= fresh.presents != state.secrets.presents
    assert new_terrors - first_terrors
    assert new_items - first_items
    assert new_presents
