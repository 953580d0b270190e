"""Set-up and movement. S1 to S39, here and in the chapters' tests, are the acceptance scenarios."""

from collections import Counter

import pytest

from app.engine.game import IllegalAction, MalformedAction
from app.engine.last_friday.board.geometry import add_board, load_board
from app.engine.last_friday.board.schema import BadBoard
from app.engine.last_friday.pieces import CLUES, COLOURS, WELCOME_FACES
from app.engine.last_friday.state import Token
from tests.last_friday.positions import CORPSE, TRAP, at, new_game, position
from tests.last_friday.small_boards import RING, ring_file


def test_s1_each_camper_starts_with_their_cards_token_and_the_maniac_with_four():
    game = new_game()
    assert game.waiting == COLOURS
    game.play("blue", "card:rico").play("red", "card:matt").set_up()
    assert [game.camper(c).tokens for c in ("red", "blue")] == [("lantern",), ("shovel",)]
    assert all(game.camper(c).tokens == (game.state.card(c).token,) for c in COLOURS)
    assert set(game.view().hand) == {"axe", "twist", "shadow", "speed"}
    held = [token for colour in COLOURS for token in game.camper(colour).tokens]
    assert Counter([*held, *game.state.pile]) == dict.fromkeys(CLUES, 7)


def test_s2_the_welcome_dots_hide_ten_tokens_that_only_he_knows():
    game = new_game().set_up()
    assert {token.dot for token in game.view().tokens} == set(load_board().survey.welcome_dots)
    faces = Counter(token.face for token in game.view("maniac").tokens)
    assert faces == Counter([*COLOURS, "owner", "owner", "shovel", "sneakers", "hearing"])
    assert {(token.kind, token.face) for token in game.view("red").tokens} == {("welcome", None)}


def test_he_may_place_some_welcome_tokens_himself_and_leave_the_rest_to_chance():
    game, dots = new_game().answer("cards", "boat"), load_board().survey.welcome_dots
    with pytest.raises(IllegalAction):
        game.play("maniac", "welcome", layout={dots[0]: "red", dots[1]: "red"})
    with pytest.raises(IllegalAction):
        game.play("maniac", "welcome", layout={"nowhere": "red"})
    game.play("maniac", "welcome", layout={dots[0]: "owner", dots[1]: "blue"})
    assert [game.face(dot, "maniac") for dot in dots[:2]] == ["owner", "blue"]
    assert sorted(game.face(dot, "maniac") for dot in dots) == sorted(WELCOME_FACES)


def test_s3_after_the_five_campers_he_picks_a_start_and_steps_unseen():
    game = new_game().set_up()
    for colour in COLOURS:
        assert game.waiting == (colour,)
        game.play(colour, game.keys(colour, "move")[0]).play(colour, "end")
    assert game.keys("maniac") == [f"start:{circle}" for circle in (2, 6, 132, 150, 196)]
    game.play("maniac", "start:132")
    assert "end" not in game.keys("maniac")
    game.prowl(game.keys("maniac", "step")[0])
    assert game.view("maniac").position in game.state.layout.next_circles[132]
    assert (game.view().round, game.sightings) == (2, [])


def test_s4_a_camper_may_not_pass_turn_back_or_take_a_third_step():
    game = position(1, 10, red="d3")
    assert game.keys("red") == ["move:d2", "move:d4", "move:d2:d1", "move:d4:d5"]
    assert game.move("red", "d4", end=False).keys("red") == ["move:d5", "end"]
    assert game.move("red", "d5", end=False).keys("red") == ["end"]


def test_s5_a_camper_walled_in_by_corpses_may_stay_even_with_a_shovel():
    game = position(1, 10, red=at("d3", "shovel"), tokens={"d2": CORPSE, "d4": CORPSE})
    assert game.play("red", "end").waiting == ("maniac",)
    assert game.camper("red").dot == "d3"


def test_s6_he_swims_unannounced_once_a_chapter():
    game = position(1, 106, board="camp-1", round=13, turn="maniac", red=load_board().survey.entrance.dot)
    walked = position(1, 106, board="camp-1", round=13, turn="maniac", red=load_board().survey.entrance.dot)
    game.prowl("step:123.swim")
    walked.prowl(walked.keys("maniac", "step")[0])
    assert game.view("red") == walked.view("red")
    game.play("red", game.keys("red", "move")[0], end=True)
    assert not [key for key in game.keys("maniac") if "swim" in key]


def test_the_swim_comes_back_in_the_next_chapter():
    game = position(1, 18, round=15, turn="maniac", cabins={"red": "camper"}, red="red-a", blue="d1")
    game.prowl("step:20.swim").answer("clue", "corpse", "reward", "peek", "cards")
    assert game.view().chapter == 2
    assert "step:18.swim" in game.keys("maniac")


def test_s7_the_secret_passage_is_one_step_once_a_chapter():
    cabins = {"red": "maniac", "blue": "maniac"}
    game = position(2, 31, turn="maniac", cabins=cabins, hand=["speed"], red="d1")
    game.play("maniac", "step:34.passage")
    assert game.keys("maniac", "step") == []
    assert game.play("maniac", "speed").keys("maniac", "step") == ["step:16"]


def test_one_trapdoor_leads_nowhere():
    assert position(2, 31, turn="maniac", cabins={"red": "maniac"}, red="d1").keys("maniac") == ["step:13"]


def test_a_camper_passes_through_a_friend_but_neither_stops_nor_picks_up_there():
    game = position(1, 10, red="d3", blue="d4", tokens={"d4": Token("clue", "trap")})
    assert "move:d4" not in game.keys("red")
    assert game.move("red", "d4", "d5").waiting == ("blue",)


def test_a_route_halts_on_a_token_and_the_turn_stays_open():
    game = position(1, 10, red="d3", tokens={"d4": Token("clue", "trap")}).move("red", "d4", "d5")
    assert game.keys("red") == ["move:d5", "take", "end"]


def test_the_end_argument_must_be_true_or_false():
    with pytest.raises(MalformedAction):
        position(1, 10, red="d3").play("red", "move:d4", end="soon")


def test_the_boat_is_one_step_goes_along_and_cannot_be_summoned():
    game = position(1, 5, boat="p18", red="p18", yellow="d18").move("red", "p20.boat", "d21")
    assert (game.view().boat, game.camper("red").dot) == ("p20", "d21")
    assert not [key for key in game.keys("yellow") if "boat" in key]


def test_the_mover_names_the_route_and_the_route_decides_who_dies():
    def victims(step):
        return position(1, 21, turn="maniac", red="d22", blue="e22").prowl(step).corpses

    assert sorted([*victims("step:22"), *victims("step:22.2")]) == ["d22", "e22"]


def test_a_maniac_on_another_branch_of_a_fork_is_not_crossed():
    game = position(1, 22, red="d22", blue="d1").move("red", "d21")
    assert game.camper("red").status == "afoot"


def test_a_blocked_maniac_stays_but_one_with_a_step_must_take_it():
    assert position(2, 5, turn="maniac", tokens={"d5": TRAP}, red="d6").keys("maniac") == ["step:6"]
    game = position(2, 5, turn="maniac", tokens={"d5": TRAP, "d6": TRAP}, red="d1")
    assert game.keys("maniac") == ["disarm:d5", "disarm:d6", "end"]


def test_a_newcomer_enters_at_the_gate_and_uses_no_token_before_that():
    game = position(2, 10, red=at(None, "hearing"))
    assert set(game.keys("red")) == {"move:gate", "move:gate:d1", "move:gate:d24"}


def test_a_corpse_at_the_gate_moves_the_way_in_to_the_nearest_dots():
    game = position(2, 10, red=at(None), tokens={"gate": CORPSE})
    assert {key for key in game.keys("red") if key.count(":") == 1} == {"move:d1", "move:d24"}


def test_a_newcomer_with_no_free_dot_keeps_waiting():
    game = position(2, 10, red=at(None), yellow="gate", green="d1", blue="d24")
    assert game.play("red", "end").camper("red").status == "waiting"


def test_distances_count_each_sides_own_steps():
    layout = load_board(RING).layout()
    assert (layout.circle_distances(22)[23], layout.dot_distances("d22")["d24"]) == (1, 3)
    assert (layout.circles_of["e23"], set(layout.dots_of[13])) == ((22, 23), {"d13", "d14", "red-door"})


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda file: file["trails"].append(["1", "d99"]), "unknown node, d99"),
        (lambda file: file["trails"].pop(), "No trail joins"),
        (lambda file: file["maniac_starts"].append(99), "99 should be an outdoor circle"),
        (lambda file: file["cabins"]["red"]["maniac_side"].pop("trapdoor"), "trapdoor"),
        (lambda file: file["nodes"]["d1"].update(kind="square"), "nodes.d1.kind"),
    ],
)
def test_a_faulty_board_file_is_refused(change, complaint):
    file = ring_file()
    change(file)
    with pytest.raises(BadBoard, match=complaint):
        add_board(file)
