"""Routes, the campers' reach, and what a standing order does."""

from random import Random

import pytest

from app.engine.last_friday import GAME
from app.engine.last_friday.state import Sighting
from app.engine.last_friday.travel.reach import campers_reach
from app.engine.plans import NoWay, Step
from tests.last_friday.positions import CORPSE, TRAP, Token, at, crowded_position, position
from tests.last_friday.small_boards import tangle

PLANNER = GAME.planner


def route(game, seat, to):
    return PLANNER.route(game.view(seat), seat, to)


def plan(game, seat, to):
    return PLANNER.plan(game.view(seat), seat, to)


def follow(game, seat, order):
    """Play the plan's steps for as long as it has any. Returns what it does then."""
    while isinstance(step := PLANNER.follow(game.view(seat), seat, order, game.actions(seat)), Step):
        game.play(seat, step.action.key, **step.args)
    return step


def test_a_route_counts_turns_and_what_is_left_of_the_chapter():
    game = position(1, 20, round=11, red="d1", yellow="d12")
    way = route(game, "red", "d6")
    assert (way.places, way.turns, way.spare) == (("d2", "d3", "d4", "d5", "d6"), 3, 2)
    way = route(game.move("red", "d2"), "red", "d6")
    assert (way.turns, way.spare) == (2, 2)


def test_a_route_goes_round_corpses_and_takes_the_boat():
    assert route(position(1, 20, red="d1", tokens={"d2": CORPSE}), "red", "d3").places[0] == "d24"
    assert route(position(1, 2, red="p18", boat="p18"), "red", "p20").places == ("p20",)
    assert len(route(position(1, 2, red="p18", boat="p19"), "red", "p20").places) > 1


def test_a_newcomers_route_begins_at_the_entrance():
    assert (
        route(position(3, 9, red=at(None), yellow="d5", predestined="yellow"), "red", "d1").places[0]
        == "gate"
    )


@pytest.mark.parametrize(
    ("to", "reason"),
    [("4", "must be a dot"), ("nowhere", "must be a dot"), ("d5", "block"), ("blue-a", "no way into"),
     ("yellow-a", "no bed"), ("d4", "A corpse lies")],
)  # fmt: skip
def test_where_there_is_no_way_it_says_why(to, reason):
    game = position(1, 20, red="d1", tokens={"d4": CORPSE, "d6": CORPSE}, cabins={"yellow": "camper"})
    with pytest.raises(NoWay, match=reason):
        route(game, "red", to)


def test_his_route_swims_once_and_goes_round_traps():
    assert route(position(1, 18, red="d1"), "maniac", "21").places == ("20", "21")
    assert route(position(1, 4, red="d9", tokens={"d5": TRAP}), "maniac", "5").places[0] == "3"


def test_a_plan_arrives_when_its_route_said():
    game = position(1, 18, red="d1")
    order, turns = plan(game, "red", "d7"), route(game, "red", "d7").turns
    while not (stop := follow(game, "red", order)):
        game.prowl(17 if game.state.circle == 18 else 18).answer("clue")
    assert (stop.cause, game.camper("red").dot, game.state.round) == ("arrived", "d7", turns)


def test_a_plan_stops_at_something_to_pick_up_and_carries_on_when_given_again():
    game = position(1, 18, red="d1", tokens={"d2": Token("item", "shovel")})
    assert follow(game, "red", plan(game, "red", "d7")).cause == "pickup"
    assert game.camper("red").dot == "d2"
    assert follow(game, "red", plan(game, "red", "d7")) is None
    assert (game.camper("red").dot, game.waiting) == ("d3", ("maniac",))


def test_a_plan_stops_when_friends_block_the_way():
    game = position(1, 18, red="d1", yellow="d2", green="d3")
    assert follow(game, "red", plan(game, "red", "d7")).cause == "blocked"


def test_a_plan_stops_when_someone_dies_and_lapses_with_its_camper_or_chapter():
    game = position(1, 9, turn="maniac", red="d1", yellow="d10")
    reds, yellows = plan(game, "red", "d4"), plan(game, "yellow", "d12")
    assert follow(game.prowl(10), "red", reds).why == "Theo is dead."
    assert PLANNER.stands(game.view("red"), "red", reds)
    assert not PLANNER.stands(game.view("red"), "yellow", yellows)
    assert not PLANNER.stands(position(2, 9, red="d1").view("red"), "red", reds)


def test_a_plan_stops_before_a_move_that_could_be_fatal():
    game = position(1, 18, could_be=[3], red="d1")
    assert follow(game, "red", plan(game, "red", "d7")).cause == "danger"
    assert game.camper("red").dot == "d1"


def test_with_help_off_only_a_sighting_stops_it():
    game = position(1, 3, red="d1", help=False)
    assert follow(game, "red", plan(game, "red", "d7")) is None
    game = position(1, 18, red="d1", help=False)
    game.state.sightings = (Sighting(5, "reveal", 0, 1),)
    assert follow(game, "red", plan(game, "red", "d7")).why == "He was shown nearby, on 5."


def test_his_plan_confirms_its_own_step_but_never_a_draft_of_his():
    game = position(1, 4, turn="maniac", red="d12")
    follow(game, "maniac", plan(game, "maniac", "7"))
    assert (game.state.circle, game.waiting) == (5, ("red",))
    game = position(1, 4, turn="maniac", red="d12").play("maniac", "step:3")
    assert follow(game, "maniac", plan(game, "maniac", "7")) is None
    assert game.waiting == ("maniac",)


def test_his_plan_leaves_him_to_confirm_what_he_adds_to_his_draft_afterwards():
    game = position(2, 4, turn="maniac", red="d6", hand=["speed"]).play("maniac", "step:5")
    order = plan(game, "maniac", "9")
    assert follow(game.play("maniac", "speed", "step:6"), "maniac", order) is None
    assert game.waiting == ("maniac",)


def test_his_plan_stops_short_of_the_campers_reach():
    game = position(2, 4, turn="maniac", red="d7")
    assert campers_reach(game.view("maniac")) == {5, 6, 7, 8}
    assert follow(game, "maniac", plan(game, "maniac", "9")).cause == "danger"


def test_the_reach_holds_every_circle_that_a_camper_is_then_offered():
    for seed in range(25):
        state = crowded_position(tangle(seed), 2, Random(seed))
        reach = campers_reach(GAME.view(state, frozenset({"maniac"})))
        if any(action.kind == "sneakers" for action in GAME.actions(state, "red")):
            state = GAME.play(state, "red", "sneakers").state
        moves = [action for action in GAME.actions(state, "red") if action.kind == "move"]
        assert {circle for move in moves for circle in move.detail["circles"]} <= reach
