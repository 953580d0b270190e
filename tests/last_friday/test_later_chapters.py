"""Chapters II to IV, in the full game and alone."""

from itertools import combinations

import pytest

from app.engine.game import IllegalAction
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import CLUES, COLOURS
from tests.last_friday.positions import CORPSE, LANTERN, TRAP, at, new_game, position

RED_CABIN = {"red": "camper"}
FAR_OFF = {"yellow": "d19", "blue": "d20", "brown": "d21"}


def test_s26_the_chase_starts_where_the_first_night_ended():
    tokens = {"d9": TRAP, "d11": LANTERN}
    game = position(1, 4, turn="maniac", cabins=RED_CABIN, tokens=tokens, red="red-a", blue="d5").prowl(5)
    assert game.keys("blue") == ["card:max", "card:rico"]
    game.play("blue", "card:rico").answer("cards")
    assert (game.view().chapter, game.waiting, game.view("maniac").position) == (2, ("maniac",), 5)
    assert (game.camper("red").dot, game.camper("blue").tokens, game.sightings) == ("red-a", ("shovel",), [])
    assert tokens.items() <= game.state.tokens.items()
    game.prowl(6).move("red", "red-door").move("yellow", "gate", "d1").move("green", "gate", "d24")
    assert game.keys("blue") == ["move:gate"]


def test_he_is_shown_if_he_starts_a_chapter_in_the_light():
    game = position(1, 4, cabins=RED_CABIN, tokens={"d5": LANTERN}, red="red-door").move("red", "red-a")
    assert game.answer("cards").sightings == [(4, "light")]


def test_s27_the_chase_shows_where_he_is_now_and_a_lit_cabin_shows_him_without_a_clue():
    game = position(2, 4, round=3, turn="maniac", red="d20").prowl(5)
    assert (game.sightings, game.asking) == ([(5, "reveal")], "clue")
    game = position(2, 13, turn="maniac", cabins=RED_CABIN, red="d20").prowl(31)
    assert (game.sightings, game.asking) == ([(31, "light")], "walk")


def test_s28_whoever_crosses_him_or_is_crossed_is_the_predestined_and_all_keep_their_tokens():
    campers = {"red": at("d9", "trap"), "green": "d5", "cabins": RED_CABIN}
    crossing = position(2, 4, turn="green", **campers).move("green", "d4")
    crossed = position(2, 4, turn="maniac", **campers).prowl(5)
    for game in crossing, crossed:
        assert (game.view().chapter, game.view().predestined) == (3, "green")
        assert (game.camper("red").tokens, game.view().hand) == (("trap",), ())


def escape(**campers):
    """He ends round 15 on circle 5, and brown takes the last step."""
    game = position(2, 5, round=15, turn="brown", cabins=RED_CABIN, **FAR_OFF | campers)
    return game.move("brown", "d22")


def test_if_he_escapes_he_gains_invisible_and_the_nearest_camper_is_the_predestined():
    game = escape(red=at("d9", "trap", key="blue"), green="d3")
    assert (game.view().predestined, game.view().hand, game.sightings) == (
        "green",
        ("invisible",),
        [(5, "escape")],
    )
    assert (game.camper("red").tokens, game.keys("red")) == ((), ["key:d8", "key:d10"])


def test_he_breaks_a_tie_for_nearest():
    assert escape(red="d8", green="d3").keys("maniac") == ["predestined:red", "predestined:green"]


def test_s29_the_predestined_starts_in_a_cabin_with_every_clue_and_he_by_a_pier_or_a_trapdoor():
    cabins = {"red": "camper", "blue": "maniac"}
    game = position(2, 4, cabins=cabins, red="d5", yellow="d1", green="d7", blue="d9", brown="d11").move(
        "red", "d4"
    )
    assert game.keys("red") == ["stand:red-a", "stand:red-b", "stand:red-c"]
    assert game.play("red", "stand:red-b").camper("red").tokens == CLUES
    for lines in [["start:19", 20], [21], [20]]:
        while game.waiting != ("maniac",):
            game.play(game.waiting[0], game.keys(game.waiting[0], "move")[0], end=True)
        if game.view().round == 1:
            assert game.keys("maniac") == ["start:18", "start:19", "start:20", "start:34"]
        game.prowl(*lines)
    assert game.sightings == [(19, "reveal")]


def test_s30_an_ordinary_victim_dies_and_play_goes_on():
    game = position(3, 4, turn="maniac", red="d5", blue="d20", predestined="blue").prowl(5)
    assert (game.corpses, game.winner, game.waiting) == ({"d5"}, None, ("blue",))


def test_s30_he_wins_when_he_and_the_predestined_cross_whoever_moved():
    assert position(3, 4, turn="maniac", red="d5", blue="d9", predestined="red").prowl(5).winner == "maniac"
    assert position(3, 4, red="d5", blue="d9", predestined="red").move("red", "d4").winner == "maniac"


def test_a_camper_who_crosses_him_pushes_him_and_walks_on():
    game = position(3, 4, red="d4", blue="d20", predestined="blue").move("red", "d5", "d6")
    assert (game.sightings, game.keys("red")) == ([(4, "bump")], ["push:3", "push:5"])
    assert (game.play("red", "push:3").view("maniac").position, game.keys("red")) == (3, ["move:d6", "end"])


def test_a_push_kills_whoever_it_crosses_even_the_pusher_and_earns_no_rage():
    game = position(3, 4, red="d4", blue="d20", predestined="blue").move("red", "d5").play("red", "push:5")
    assert (game.corpses, game.waiting) == ({"d5"}, ("blue",))


def test_he_is_never_pushed_across_the_predestined_or_a_trap():
    game = position(3, 4, red="d3", blue="d4", predestined="blue", tokens={"d5": TRAP}).move(
        "red", "d4", "d5"
    )
    assert (game.asking, game.view("maniac").position) == ("walk", 4)


def test_a_camper_halted_on_a_friends_dot_must_go_on():
    game = position(3, 4, red=at("d4", "hearing"), green="d5", blue="d20", predestined="blue")
    assert game.move("red", "d5", "d6").play("red", "push:3").keys("red") == ["move:d6"]


def test_a_push_does_not_change_what_the_next_reveal_shows():
    game = position(3, 4, due=1, round=3, red="d4", blue="d20", predestined="blue").move("red", "d5")
    assert game.play("red", "push:3", "end").move("blue", "d21").prowl(2).sightings[-1] == (1, "reveal")


def test_s31_after_the_massacre_the_dead_are_replaced_and_the_predestined_gets_no_refill():
    game = position(
        3,
        3,
        round=15,
        turn="maniac",
        hand=["twist"],
        cabins=RED_CABIN,
        predestined="red",
        red=at("d9", "trap"),
        **FAR_OFF,
    )
    game.prowl(4).answer("clue").play("maniac", "end")
    assert [(score.chapter, score.salvation) for score in game.view().scores] == [(3, 4)]
    game.answer("peek").play("green", "card:wes").play("red", "stand:red-c")
    assert (game.camper("red").tokens, game.camper("green").status) == (("trap",), "waiting")
    assert (game.view().chapter, game.waiting, game.view("maniac").position) == (4, ("maniac",), 4)


@pytest.mark.parametrize("predestined", ["red", "blue"])
def test_s32_in_the_final_chapter_he_cannot_cross_a_camper(predestined):
    assert position(4, 4, turn="maniac", red="d5", blue="d9", predestined=predestined).keys("maniac") == [
        "step:3"
    ]


def test_s33_crossing_him_shows_him_and_gives_the_other_four_a_step():
    game = position(4, 4, red="d4", yellow="d1", green="d8", blue="d10", brown="d12", predestined="blue")
    game.move("red", "d5", "d6")
    assert game.sightings == [(4, "alarm")]
    for colour, dot in ("blue", "d9"), ("yellow", "d2"), ("green", "d7"), ("brown", "d11"):
        assert game.waiting == (colour,)
        game.move(colour, dot, end=False)
    assert game.keys("red") == ["move:d6", "end"]


def test_s33_the_predestined_kills_him_on_a_turn_or_an_alarm_step():
    assert position(4, 4, red="d4", predestined="red").move("red", "d5").winner == "campers"
    game = position(4, 13, red="d13", blue="red-door", predestined="blue").move("red", "d14")
    assert game.move("blue", "d13", end=False).winner == "campers"


def test_an_alarm_step_raises_no_second_alarm():
    game = position(4, 13, red="d13", yellow="red-door", blue="d1", predestined="blue").move("red", "d14")
    game.move("blue", "d2", end=False).move("yellow", "d13", end=False)
    assert (len(game.told("alarm")), game.asking) == (1, "walk")


def test_a_finder_whom_the_alarm_strands_on_a_friends_dot_is_put_beside_it():
    game = position(4, 4, red="d4", yellow="d5", blue="d7", predestined="blue", tokens={"d4": CORPSE})
    game.move("red", "d5", "d6").move("blue", "d6", end=False)
    assert (game.camper("yellow").dot, game.keys("red")) == ("d5", ["stand:d3", "stand:d7"])


def test_he_loses_when_he_begins_a_turn_with_no_step_even_beside_a_trap():
    assert (
        position(4, 4, red="d6", tokens={"d4": TRAP}, predestined="red").move("red", "d5").winner == "campers"
    )


def test_an_unused_swim_or_his_axe_is_a_way_out_and_he_must_take_it():
    assert position(4, 18, turn="maniac", red="d18", blue="d19").keys("maniac") == [
        "step:19.swim",
        "step:20.swim",
    ]
    assert position(4, 13, turn="maniac", hand=["axe"], red="d13", blue="d14").keys("maniac") == ["axe:red"]


def test_s34_he_wins_when_the_last_camper_finishes_round_15():
    game = position(4, 4, round=15, hand=["twist"], red="d9", predestined="red")
    assert game.move("red", "d10").winner == "maniac"


def scattered(game, corpses, clues):
    layout, tokens = game.state.layout, game.state.tokens
    spaced = all(layout.dot_distances(one)[other] >= 3 for one, other in combinations(tokens, 2))
    return spaced and (len(game.corpses), len(game.state.dots_with("clue"))) == (corpses, clues)


def test_s36_the_chase_alone():
    game = new_game(chapters="2").set_up()
    assert [cabin.side for cabin in game.view().cabins] == ["camper", "maniac", "camper", "maniac", "camper"]
    assert [camper.status for camper in game.view().campers] == ["afoot", "waiting"] * 2 + ["afoot"]
    assert scattered(game, 4, 5)
    assert (set(game.view().hand), game.waiting) == ({"twist", "shadow", "speed"}, ("maniac",))
    assert position(2, 4, single=True, red="d4").move("red", "d5").winner == "campers"
    assert (
        position(2, 4, single=True, round=15, hand=["twist"], red="d9").move("red", "d10").winner == "maniac"
    )


def test_s37_the_massacre_alone():
    game = new_game(chapters="3").answer("cards", "boat", "cabin").play("maniac", "predestined:red")
    while game.waiting != ("red",):
        game.play(game.waiting[0], game.keys(game.waiting[0])[0])
    cabins = {game.state.layout.board.cabin_around[action.detail["dot"]] for action in game.actions("red")}
    assert cabins == set(COLOURS)
    assert game.set_up().camper("red").tokens == CLUES
    assert scattered(game, 4, 10)
    game = position(3, 4, single=True, round=15, turn="maniac", red="d9", predestined="red")
    assert game.prowl(5).answer("clue").winner == "campers"


def test_s38_the_final_chapter_alone():
    game = new_game(chapters="4").answer("cards", "boat", "cabin", "predestined", "stand")
    survey = game.state.layout.board.survey
    dot = survey.welcome_dots[0]
    _, _, two_off, three_off, *_ = game.state.layout.rings([dot])
    for refused in {"corpses": [dot], "clues": two_off[:1]}, {"corpses": [survey.cabins["red"].door]}:
        with pytest.raises(IllegalAction):
            game.play("maniac", "scatter", **refused)
    game.play("maniac", "scatter", corpses=[dot], clues=three_off[:1])
    assert scattered(game, 8, 15)
    assert dot in game.corpses
    assert position(4, 4, single=True, turn="maniac", red="d4", blue="d5").winner == "campers"


def test_a_simulation_counts_every_chapter_that_was_reached():
    assert GAME.tally(position(3, 4, red="d9").state) == {"reached": ["1", "2", "3"]}
    assert GAME.tally(position(3, 4, red="d9", single=True).state) == {"reached": ["3"]}


def test_the_lesson_is_the_first_chapter_alone_with_the_cards_already_dealt():
    view = new_game(lesson="on", chapters="3").view("red")
    assert (view.lesson, view.single, view.chapter, view.asking.kind) == (True, True, 1, "boat")
