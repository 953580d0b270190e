"""A death says how it happened: truly, and from public facts."""

from random import Random

from app.engine.last_friday import GAME
from tests.last_friday.positions import crowded_position, lively_choice
from tests.last_friday.small_boards import RING


def deaths(games=60):
    """Each kill of some random play, with the states before and after it."""
    for seed in range(games):
        rng = Random(seed)
        state = crowded_position(RING, rng.choice([1, 3, 3]), rng, round=13)
        chapter = state.chapter
        while not state.verdict and state.chapter == chapter:
            outcome = GAME.apply(state, lively_choice(state, rng), {})
            yield from ((e, state, outcome.state) for e in outcome.events if e.kind == "kill")
            state = outcome.state


def test_the_circles_named_hold_the_truth_and_follow_from_the_dot_alone():
    causes, named = set(), {}
    for event, before, after in deaths():
        cause, dot, circles, how = (event.data[key] for key in ("cause", "dot", "circles", "how"))
        causes.add(cause)
        assert GAME.note_on(event) == how
        assert all(str(circle) in how for circle in circles)
        if cause == "walk":
            assert before.circle in circles
        elif cause == "push":
            assert circles == [before.circle, after.circle]
        elif cause == "maniac":
            leg = GAME.view(after, frozenset({"maniac"})).trail[-1]
            assert len(set(leg.circles) & set(circles)) >= 2
            assert named.setdefault((dot, after.sides), circles) == circles
    assert causes == {"walk", "push", "maniac", "night"}
