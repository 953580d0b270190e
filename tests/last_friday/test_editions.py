"""The rulings that depend on when a game began, and the corrected result that does not."""

import json
from types import SimpleNamespace

import pytest

from app.engine.last_friday import GAME
from app.engine.last_friday.state import CURRENT_RULES, FIRST_RULES, Token
from app.engine.last_friday.travel.routes import route_to
from app.presenters.last_friday.prompt import your_turn
from tests.last_friday.positions import CORPSE, LANTERN, at, new_game, position

either_edition = pytest.mark.parametrize("rules", [FIRST_RULES, CURRENT_RULES])


def test_a_new_game_has_the_current_rules_and_one_saved_without_any_has_the_first():
    saved = json.loads(GAME.save(new_game().set_up().state))
    assert GAME.load(json.dumps(saved)).rules == CURRENT_RULES
    del saved["state"]["rules"]
    assert GAME.load(json.dumps(saved)).copy().rules == FIRST_RULES


@either_edition
@pytest.mark.parametrize("round", [14, 15])
def test_trapping_him_wins_in_the_last_round_as_in_any_other(round, rules):
    game = position(4, 4, round=round, board="camp-1", red="d15", yellow="d7", predestined="red", rules=rules)
    assert game.move("red", "d25").move("yellow", "d17").winner == "campers"
    assert game.sightings == [(4, "caught")]


def test_a_way_out_saves_him_in_the_last_round():
    assert (
        position(4, 18, round=15, red="d17", blue="d20").move("red", "d18").move("blue", "d19").winner
        == "maniac"
    )


def in_the_light(*lines, start=3, rules=CURRENT_RULES, hand=("speed",)):
    """The Lantern lights 4 and 5."""
    tokens = {"d5": LANTERN}
    game = position(
        2, start, could_be=[2, 3], turn="maniac", hand=hand, tokens=tokens, red="d20", rules=rules
    )
    return game.prowl(*lines)


def passings(game):
    return [(sighting.circle, sighting.passed) for sighting in game.view("red").sightings]


def test_the_campers_can_tell_stopping_in_the_light_from_running_through_it():
    stopped, ran = in_the_light("speed", 3, 4, start=2), in_the_light("speed", 4, 3)
    assert (passings(stopped), stopped.view("red").possible) == ([(4, False)], (4,))
    assert (passings(ran), ran.view("red").possible) == ([(4, True)], (3,))
    assert [game.told("sighting")[0]["passed"] for game in (stopped, ran)] == [False, True]


def test_of_two_lit_circles_he_ran_through_the_first():
    assert passings(in_the_light("speed", 4, 5)) == [(4, True), (5, False)]


def test_invisible_hides_that_he_stopped_in_the_light():
    assert passings(in_the_light(4, "invisible:4", hand=["invisible"])) == []


def test_under_the_first_rules_the_campers_cannot_tell():
    stopped = in_the_light("speed", 3, 4, start=2, rules=FIRST_RULES)
    ran = in_the_light("speed", 4, 3, rules=FIRST_RULES)
    assert stopped.view("red") == ran.view("red")
    assert ran.view("red").possible == (3, 4)


def by_spare_sneakers(rules=CURRENT_RULES):
    yellow = at("d3", "hearing", "sneakers")
    return position(
        1, 9, yellow=yellow, red="d20", turn="yellow", tokens={"d5": Token("clue", "sneakers")}, rules=rules
    )


@either_edition
def test_spare_sneakers_found_after_two_steps_give_a_third(rules):
    game = by_spare_sneakers(rules).move("yellow", "d4", "d5").play("yellow", "take", "sneakers")
    assert game.keys("yellow", "move") == ["move:d6"]
    assert "sneakers" in game.camper("yellow").tokens


@either_edition
def test_spare_sneakers_reopen_a_move_that_a_token_has_ended(rules):
    game = by_spare_sneakers(rules).move("yellow", "d4", "d5").play("yellow", "hearing", "take")
    if rules == FIRST_RULES:
        assert game.keys("yellow", "sneakers") == []
    else:
        assert game.play("yellow", "sneakers").keys("yellow", "move") == ["move:d6"]


def landed(card, boat, rules=CURRENT_RULES, tokens=None):
    """The Predestined has crossed from one pier to another, and it is her turn again."""
    yellow = at("p18", card=card)
    game = position(3, 5, boat=boat, yellow=yellow, predestined="yellow", tokens=tokens, rules=rules)
    game.move("yellow", "p20.boat").prowl(6)
    game.state = GAME.load(GAME.save(game.state))
    return game


def crossings(game):
    return [action.key for action in game.actions("yellow", "move") if action.detail["lake"]]


@pytest.mark.parametrize(("card", "boat"), [("theo", "p18"), ("joanie", None)])
def test_a_camper_goes_ashore_between_two_crossings(card, boat):
    game = landed(card, boat)
    assert crossings(game) == []
    game.move("yellow", "d21").prowl(7)
    assert "move:p20:p18.boat" in crossings(game)
    assert "move:p18.boat" in crossings(landed(card, boat, FIRST_RULES))


def test_the_prompt_says_why_the_crossing_is_not_offered():
    def note(game):
        view, offers = game.view("yellow"), game.actions("yellow")
        offers = [SimpleNamespace(id=a.key, seat=a.seat, kind=a.kind, detail=a.detail) for a in offers]
        return your_turn(offers, view.asking, view.campers, view.walk, None, None, 3, {}).more

    assert "Go ashore" in note(landed("theo", "p18"))
    assert "Go ashore" in note(landed("joanie", None))
    assert note(landed("theo", "p18", FIRST_RULES)) == ""
    assert note(landed("theo", "p18", tokens={"d20": CORPSE, "d21": CORPSE})) == ""


def test_a_route_that_follows_a_crossing_begins_on_land():
    def route(rules):
        return route_to(landed("theo", "p18", rules).view("yellow"), "yellow", "p18").places

    assert (route(FIRST_RULES), route(CURRENT_RULES)) == (("p18",), ("d20", "d19", "p18"))


def test_a_camper_who_cannot_get_ashore_must_cross_again():
    game = landed("theo", "p18", tokens={"d20": CORPSE, "d21": CORPSE})
    assert "move:p18.boat" in crossings(game)
    assert "end" not in game.keys("yellow")
