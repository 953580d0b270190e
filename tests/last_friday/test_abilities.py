"""The fifteen camper cards."""

from collections import Counter
from dataclasses import replace

from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import CLUES, COLOURS
from tests.last_friday.positions import CORPSE, TRAP, at, position


def longest_move(game, colour):
    return max(len(action.detail["dots"]) for action in game.actions(colour, "move"))


def test_there_are_three_cards_a_colour_with_distinct_abilities():
    cards = load_deck().values()
    assert Counter(card.colour for card in cards) == dict.fromkeys(COLOURS, 3)
    assert {card.token for card in cards} == set(CLUES)
    assert len({replace(card.ability, title="", text="") for card in cards}) == 15


def test_marcies_sneakers_give_two_steps():
    assert longest_move(position(1, 20, red=at("d3", "sneakers")).play("red", "sneakers"), "red") == 4


def test_matt_sets_a_lantern_up_to_three_dots_away():
    game = position(1, 20, red=at("d5", "lantern", "trap", card="matt"))
    assert {action.detail["dot"] for action in game.actions("red", "lantern")} == {
        f"d{n}" for n in (2, 3, 4, 6, 7, 8)
    }
    assert len(game.keys("red", "trap")) == 2


def test_dana_hears_one_dot_further():
    game = position(1, 6, red=at("d5", "hearing", card="dana")).play("red", "hearing")
    assert game.told("hearing") == [{"colour": "red", "circles": [3, 4, 5, 6], "heard": True}]


def test_kelly_has_an_extra_step_every_third_round():
    games = [position(1, 20, round=round, yellow=at("d5", card="kelly")) for round in (2, 3)]
    assert [longest_move(game, "yellow") for game in games] == [2, 3]


def test_theo_sets_a_trap_up_to_three_dots_away():
    keys = position(1, 20, yellow=at("d5", "trap")).keys("yellow")
    assert ("trap:d8" in keys, "trap:d9" in keys) == (True, False)


def test_joanie_crosses_the_lake_and_leaves_the_boat_where_it_is():
    game = position(1, 5, boat="p19", yellow=at("p18", card="joanie")).move("yellow", "p20.boat")
    assert (game.camper("yellow").dot, game.view().boat) == ("p20", "p19")


def test_sam_keeps_his_shovel():
    game = position(1, 9, green=at("d3", "shovel"), tokens={"d4": CORPSE}).move("green", "d4")
    assert (game.corpses, game.camper("green").tokens) == (set(), ("shovel",))


def test_alices_step_is_compulsory_and_can_clash():
    game = position(
        1, 4, turn="maniac", tokens={"d6": TRAP, "d7": CORPSE}, green=at("d6", card="alice"), red="d20"
    )
    assert game.prowl(5, "disarm:d6").keys("green") == ["move:d5"]
    assert game.move("green", "d5", end=False).camper("green").status == "dead"


def test_wes_uses_two_tokens_in_a_turn():
    game = position(1, 9, green=at("d3", "hearing", "trap", "lantern", card="wes"))
    assert game.play("green", "hearing", "trap:d4").keys("green", "lantern") == []


def test_max_has_an_extra_step_in_the_first_two_rounds():
    games = [position(1, 20, round=round, blue=at("d5", card="max")) for round in (1, 2, 3)]
    assert [longest_move(game, "blue") for game in games] == [3, 3, 2]


def test_priya_shows_the_campers_each_clue_that_he_drops():
    def faces(card):
        game = (
            position(1, 4, round=3, turn="maniac", blue=at("d20", card=card))
            .prowl(5)
            .play("maniac", "clue:d4")
        )
        return game.face("d4", "red"), game.face("d4", "maniac")

    assert (faces("priya"), faces("max")) == (("hearing", None), (None, None))


def test_rico_steps_over_a_corpse_but_cannot_stop_on_it():
    game = position(1, 9, blue=at("d3", card="rico"), tokens={"d4": CORPSE})
    assert "move:d4" not in game.keys("blue")
    assert game.move("blue", "d4", "d5").corpses == {"d4"}


def test_brenda_is_inside_as_soon_as_she_opens_a_cabin():
    game = position(1, 9, brown=at("d13", key="red"), red="d1", turn="brown").move("brown", "red-door")
    assert game.play("brown", "open").camper("brown").status == "sheltered"


def test_hank_gets_his_hearing_back_in_round_6():
    games = [
        position(1, 4, round=round, turn="maniac", brown=at("d20", card="hank")).prowl(5) for round in (4, 5)
    ]
    assert [game.camper("brown").tokens for game in games] == [(), ("hearing",)]


def test_lou_has_an_extra_step_when_he_starts_beside_a_friend():
    games = [position(1, 20, turn="brown", brown=at("d5", card="lou"), red=dot) for dot in ("d4", "d3")]
    assert [longest_move(game, "brown") for game in games] == [3, 2]
