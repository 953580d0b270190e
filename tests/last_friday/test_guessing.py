"""A guess is about a move that is still to come, and is scored by the truth."""

from random import Random

from app.engine.last_friday import GAME
from tests.last_friday.positions import lively_choice, new_game


def test_an_early_score_is_the_one_that_his_trail_gives():
    early = 0
    for chapter in "1234":
        state, rng = new_game(1, chapters=chapter).state, Random(1)
        while not state.verdict and state.round < 8:
            public = GAME.view(state, frozenset())
            trail = GAME.view(state, frozenset({"maniac"})).trail
            moves = {f"{leg.chapter}.{leg.round}": leg for leg in trail if leg.kind == "move"}
            riddle = GAME.guessing.riddle(public)
            assert riddle is None or riddle.key not in moves
            for key, leg in moves.items():
                if marked := GAME.guessing.mark(public, key, str(leg.circles[-1])):
                    assert marked.points == 3
                    assert leg.circles[-1] in [sighting.circle for sighting in public.sightings]
                    early += 1
            state = GAME.apply(state, lively_choice(state, rng), {}).state
    assert early
