"""The five Clues and the five tokens of the maniac."""

from app.engine.last_friday.state import Token
from tests.last_friday.positions import CORPSE, LANTERN, TRAP, at, position


def excuses(held):
    return {each.token: each.why_not for each in held}


def test_s16_hearing_answers_yes_or_no_and_shows_no_circle():
    near = position(1, 3, could_be=[2, 9], red=at("d3", "hearing")).play("red", "hearing")
    assert (near.told("hearing")[0]["heard"], near.sightings, near.view().possible) == (True, [], (2, 3))
    assert not position(1, 4, red=at("d3", "hearing")).play("red", "hearing").told("hearing")[0]["heard"]


def test_hearing_finds_nobody_before_he_arrives():
    assert not position(red=at("d3", "hearing")).play("red", "hearing").told("hearing")[0]["heard"]


def test_s17_a_trap_stops_him_and_removing_it_shows_him_and_moves_alice():
    game = position(1, 4, turn="maniac", tokens={"d5": TRAP, "d3": TRAP}, green=at("d9", card="alice"))
    assert game.keys("maniac") == ["step:3"]
    game.prowl(3, "disarm:d3")
    assert (game.sightings, set(game.state.tokens)) == ([(3, "trap")], {"d5"})
    assert (game.asking, game.keys("green")) == ("dash", ["move:d8", "move:d10"])


def test_a_camper_may_stand_on_a_set_trap_but_not_take_it():
    game = position(1, 9, red=at("d3", "trap")).play("red", "trap:d4").move("red", "d4", end=False)
    assert game.keys("red") == ["move:d5", "end"]


def test_s18_a_new_lantern_shows_him_at_once_and_no_clue_drops():
    game = position(1, 4, red=at("d3", "lantern")).play("red", "lantern:d4")
    assert (game.sightings, game.view().lit, game.waiting) == ([(4, "light")], (3, 4), ("red",))


def test_crossing_a_lantern_shows_him_and_puts_it_out():
    game = position(1, 4, turn="maniac", tokens={"d5": LANTERN, "d6": LANTERN}, red="d20").prowl(5)
    assert (game.sightings, game.view().lit) == ([(5, "light")], (5, 6))


def test_a_lit_midpoint_shows_only_itself():
    game = position(1, 3, turn="maniac", hand=["speed"], tokens={"d5": LANTERN}, red="d20").prowl(
        "speed", 4, 3
    )
    assert game.sightings == [(4, "light")]


def test_s19_only_a_shovel_enters_a_corpse_and_both_leave_the_game():
    assert "move:d4" not in position(1, 9, red="d3", tokens={"d4": CORPSE}).keys("red")
    game = position(1, 9, red=at("d3", "shovel"), tokens={"d4": CORPSE, "d5": CORPSE})
    assert "move:d4:d5" not in game.keys("red")
    assert (game.move("red", "d4").corpses, game.camper("red").tokens) == ({"d5"}, ())


def test_s20_sneakers_give_a_third_step_and_are_the_turns_one_token():
    game = position(1, 9, yellow=at("d3", "lantern", "sneakers")).play("yellow", "sneakers")
    game.move("yellow", "d4", "d5", "d6", end=False)
    assert game.keys("yellow", "lantern") == game.keys("yellow", "move") == []
    assert excuses(game.view().camper("yellow").tokens) == {
        "lantern": "No more tokens can be used this turn."
    }


def test_a_token_used_after_a_step_ends_the_move():
    game = position(1, 9, red=at("d3", "hearing")).move("red", "d4", end=False).play("red", "hearing")
    assert game.keys("red") == ["end"]


def test_s21_a_dropped_token_lies_face_down_for_a_friend_to_collect():
    game = position(1, 9, red=at("d3", "shovel"), yellow="d5").play("red", "drop:shovel:d4")
    assert game.view().tokens[0].kind == "clue"
    game.move("red", "d2").move("yellow", "d4").play("yellow", "take")
    assert (game.camper("red").tokens, game.camper("yellow").tokens) == ((), ("shovel",))


def test_a_token_with_no_free_neighbour_goes_to_the_nearest_free_dots():
    game = position(1, 9, red=at("d4", "trap"), yellow="d5", tokens={"d3": CORPSE})
    assert game.keys("red", "trap") == ["trap:d2", "trap:d6"]


def test_a_second_token_of_a_kind_is_played_free_in_mid_move_or_dropped():
    game = position(1, 9, red=at("d3", "hearing", "trap"), tokens={"d4": Token("clue", "hearing")})
    game.play("red", "trap:d2").move("red", "d4").play("red", "take")
    assert game.keys("red") == ["hearing", "drop:hearing:d3", "drop:hearing:d5"]
    assert "move:d5" in game.play("red", "hearing").keys("red")
    assert game.camper("red").tokens == ("hearing",)


def test_a_spare_shovel_is_played_only_by_stepping_onto_a_corpse():
    game = position(1, 9, red=at("d3", "shovel"), tokens={"d4": Token("clue", "shovel"), "d5": CORPSE})
    assert game.move("red", "d4").play("red", "take").keys("red") == ["move:d5", "drop:shovel:d3"]
    assert (game.play("red", "move:d5").corpses, game.camper("red").tokens) == (set(), ("shovel",))


def test_s22_the_axe_opens_a_cabin_that_shelters_nobody_and_voids_its_key():
    game = position(1, 15, turn="maniac", hand=["axe"], red=at("d1", key="blue"), blue="blue-door")
    game.prowl(16, "axe:blue")
    assert (game.view().cabins[3].side, game.camper("red").key, game.sightings) == ("maniac", None, [])
    game.move("red", "d2").move("blue", "blue-a")
    assert game.camper("blue").status == "afoot"


def test_after_an_early_axe_he_may_step_inside():
    game = position(1, 16, turn="maniac", hand=["axe"], red="d1").play("maniac", "axe:blue")
    assert (game.view("maniac").cabins[3].side, game.view().cabins[3].side) == ("maniac", "closed")
    assert game.prowl(34).view("maniac").position == 34


def test_s23_shadow_shows_the_due_circle_or_a_neighbour_and_the_clue_follows_it():
    game = position(1, 8, due=5, round=3, turn="maniac", hand=["shadow"], red="d20").play("maniac", "step:9")
    assert game.keys("maniac", "shadow") == ["shadow:4", "shadow:5", "shadow:6"]
    assert (game.prowl("shadow:4").sightings, game.keys("maniac")) == (
        [(4, "shadow")],
        ["clue:d4", "clue:d5"],
    )


def test_s23_shadow_is_no_use_against_a_lantern_or_after_speed():
    lit = position(1, 3, turn="maniac", hand=["shadow"], tokens={"d5": LANTERN}, red="d20")
    assert lit.play("maniac", "step:4").keys("maniac", "shadow") == []
    game = position(1, 8, round=3, turn="maniac", hand=["shadow", "speed"], red="d20")
    assert game.play("maniac", "speed", "step:9", "step:10").keys("maniac") == ["end", "undo"]
    assert excuses(game.view("maniac").sheet.tokens)["shadow"] == "Only one token may be played in a turn."


def test_speed_may_follow_the_first_step_and_then_the_second_is_owed():
    game = position(1, 8, turn="maniac", hand=["speed"], red="d20").play("maniac", "step:9", "speed")
    assert game.keys("maniac") == ["step:8", "step:10", "undo"]


def test_s24_invisible_cancels_a_scheduled_reveal_and_its_clue():
    game = position(3, 8, round=3, turn="maniac", hand=["invisible"], red="d20", predestined="red")
    game.prowl(9, "invisible:past")
    assert [(played.round, played.token) for played in game.view().played] == [(3, "invisible")]
    assert (game.sightings, game.view().tokens, game.waiting) == ([], (), ("red",))


def test_invisible_cancels_every_showing_of_one_circle():
    game = position(4, 3, round=3, turn="maniac", hand=["invisible"], tokens={"d5": LANTERN}, red="d20")
    assert game.prowl(4, "invisible:4").sightings == []


def test_invisible_on_a_campers_turn_cancels_the_push_and_is_not_his_turns_token():
    game = position(3, 3, hand=["invisible", "speed"], red="d3", blue="d20", predestined="blue").move(
        "red", "d4"
    )
    assert game.keys("maniac") == ["invisible", "show"]
    assert (game.play("maniac", "invisible").sightings, game.waiting) == ([], ("red",))
    assert "speed" in game.play("red", "end").move("blue", "d21").keys("maniac")


def test_s25_plot_twist_is_one_more_turn_only_after_round_15():
    game = position(3, 3, round=15, turn="maniac", hand=["twist", "speed"], red="d5", predestined="red")
    assert "twist" not in game.keys("maniac")
    assert game.prowl(4).answer("clue").keys("maniac") == ["twist", "end"]
    assert "speed" not in game.play("maniac", "twist").keys("maniac")
    assert game.prowl(5).winner == "maniac"


def test_he_is_not_promised_a_plot_twist_in_a_chapter_that_has_none():
    for turn in ("maniac", "red"):
        game = position(4, 4, turn=turn, hand=["twist"], red="d9", predestined="red")
        assert game.view("maniac").sheet.tokens[0].why_not == "It is of no use in this chapter."


def test_a_plot_twist_has_no_scheduled_reveal():
    game = position(3, 3, round=15, turn="maniac", hand=["twist"], red="d9", predestined="red", single=True)
    game.prowl(4).answer("clue").prowl("twist", 5)
    assert (len(game.sightings), game.winner) == (1, "campers")
