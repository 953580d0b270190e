"""Chapter III's chase, solved, and what the hard maniac makes of it."""

import pytest

from app.analysis.last_friday.features.race import Race
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.last_friday.maniac.pursuit import Pursuit
from app.bots.last_friday.maniac.search import by_search
from app.bots.last_friday.position import Position
from app.bots.last_friday.reach import circles_in
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import MANIAC
from tests.last_friday.positions import CORPSE, at, position


def test_the_solved_pursuit_knows_a_sure_kill_from_a_chase_that_goes_on():
    state = position(3, 4, predestined="red", red="d9").state
    race = Race(state, 4)
    solved, strikes = Pursuit(race.paths("red"), race.haunts, twist=False), race.haunts.strikes["d9"]
    assert solved.kills("d9", 1, 0) == strikes
    assert solved.kills("d9", 1, 1) == strikes | race.haunts.spread(strikes)
    assert not solved.corners("d9", 6, 0) & race.here
    assert solved.corners("d9", 1, 7) & race.here


def penned_in(*tokens):
    state = position(3, 4, predestined="red", red=at("d9", *tokens), single=True).state
    state.tokens = {step.to: CORPSE for step in state.layout.camper_steps["d9"]}
    return Position.of(GAME.bot_view(state, MANIAC))


def test_the_hard_maniac_prizes_a_sure_kill_unless_a_shovel_opens_the_pen():
    penned, digging = penned_in(), penned_in("shovel")
    circle = next(iter(circles_in(penned.haunts.strikes["d9"])))
    glance, sure, doubtful = (
        seer(each)(circle, False, ())
        for seer, each in ((at_a_glance, penned), (by_search, penned), (by_search, digging))
    )
    assert sure == pytest.approx(2 * glance)
    assert doubtful < sure
