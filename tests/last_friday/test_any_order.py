"""Campers in any order."""

from app.engine.last_friday import GAME
from tests.conformance.play import random_game
from tests.last_friday.positions import Token, at, new_game, position


def three(**more):
    return position(1, 20, free=True, **{"red": "d1", "yellow": "d5", "green": "d9"} | more)


def test_the_printed_order_is_the_default():
    assert new_game().set_up().waiting == ("red",)
    assert new_game(order="free").set_up().waiting == ("red", "yellow", "green", "blue", "brown")


def test_the_game_waits_for_every_camper_who_has_yet_to_move_on_one_clock():
    game = three()
    key = GAME.turn(game.state).key
    assert game.move("green", "d10").waiting == ("red", "yellow")
    assert not game.keys("green")
    assert game.move("red", "d2").waiting == ("yellow",)
    assert GAME.turn(game.state).key == key
    assert game.move("yellow", "d6").waiting == ("maniac",)
    assert game.prowl(21).waiting == ("red", "yellow", "green")


def test_a_turn_left_half_done_holds_nobody_up_and_keeps_its_steps():
    game = three().move("red", "d2", end=False)
    assert game.waiting == ("red", "yellow", "green")
    game.move("yellow", "d6", "d7")
    assert game.keys("red") == ["move:d3", "end"]
    assert game.view().walk_of("red").steps_left == 1


def test_the_second_of_two_who_go_for_one_dot_is_told_so_and_keeps_the_turn():
    game = three()
    assert "move:d2:d3" in game.keys("red")
    game.move("yellow", "d4", "d3")
    assert "move:d2:d3" not in game.keys("red")
    assert GAME.overtaken(game.state, "red", "move:d2:d3").startswith("Theo got to that dot first")
    assert game.move("red", "d2").waiting == ("green",)


def test_whatever_move_a_team_mate_rules_out_is_explained():
    reasons = set()
    for step in (s for seed in range(3) for s in random_game(GAME, GAME.settle({"order": "free"}), seed)):
        after = step.outcome.state
        for colour in set(after.walks) & set(GAME.turn(step.before).seats) - {step.action.seat}:
            kept = {action.key for action in GAME.actions(after, colour)}
            for move in GAME.actions(step.before, colour):
                if move.kind == "move" and move.key not in kept and after.agenda[0].seat != colour:
                    reasons.add(GAME.overtaken(after, colour, move.key))
    assert len(reasons) > 2
    assert "" not in reasons


def test_each_camper_may_use_a_token_of_their_own():
    game = three(red=at("d1", "hearing"), yellow=at("d5", "hearing")).play("red", "hearing")
    assert game.view().camper("yellow").tokens[0].why_not is None
    assert len(game.play("yellow", "hearing").told("hearing")) == 2


def test_a_dead_campers_key_is_left_before_the_others_move_on():
    game = position(1, 2, free=True, red=at("d2", key="blue"), yellow="d8").move("red", "d3")
    assert (game.asking, game.waiting) == ("key", ("red",))
    assert "Your turn is kept" in GAME.overtaken(game.state, "yellow", "move:d9")
    assert game.answer("key").waiting == ("yellow",)
    assert Token("key", "blue") in game.state.tokens.values()


def test_a_step_at_an_alarm_is_no_part_of_a_turn_that_has_yet_to_begin():
    game = position(4, 2, free=True, predestined="yellow", red="d2", yellow="d8")
    game.move("red", "d3").move("yellow", "d9", end=False)
    assert game.waiting == ("red", "yellow")
    assert "move:d8:d7" in game.keys("yellow")


def test_a_chapter_that_ends_takes_the_waiting_turns_with_it():
    game = position(2, 2, free=True, red="d2", yellow="d8").move("red", "d3")
    assert game.told("caught")
    assert not game.view().walks
