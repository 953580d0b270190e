"""The option `handicap`."""

import pytest

from app.engine.game import BadOptions
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import CLUES, COLOURS
from app.engine.last_friday.setup.handicap import HANDICAPS
from tests.last_friday.positions import CORPSE, at, new_game, position


@pytest.mark.parametrize(
    ("handicap", "hand", "lost"),
    [
        (-2, (), ()),
        (-1, ("twist", "shadow"), ()),
        (0, ("twist", "shadow", "speed"), ()),
        (1, ("twist", "shadow", "speed"), ("lantern",)),
        (2, ("twist", "shadow", "speed"), ("sneakers", "lantern")),
    ],
)
def test_a_chapter_begins_with_the_tokens_that_the_step_allows(handicap, hand, lost):
    game = new_game(chapters="3", handicap=str(handicap)).set_up()
    assert game.view().hand == hand
    assert set(game.camper(game.state.predestined).tokens) == set(CLUES) - set(lost)
    assert all(set(lost).isdisjoint(camper.tokens) for camper in game.state.campers.values())
    assert game.told("handicap") == [{"handicap": handicap}] * bool(handicap)


def test_he_is_not_shown_a_barred_token_during_the_set_up():
    assert set(new_game(handicap="-2").view().hand).isdisjoint(HANDICAPS[-2].maniac_lacks)


def dawn(handicap, tokens):
    """The last camper gets inside, and the maniac has no tokens."""
    game = position(1, 5, cabins={"red": "camper"}, red=at("red-door", "sneakers", "trap"), tokens=tokens)
    game.state.handicap = handicap
    game.state = GAME.load(GAME.save(game.state))
    return game.move("red", "red-a")


def test_the_handicap_holds_in_later_chapters():
    game = dawn(2, {}).answer("cards")
    assert (game.view().chapter, game.view().hand, game.camper("red").tokens) == (2, ("speed",), ("trap",))


def test_two_steps_for_the_campers_give_everybody_sneakers_and_a_lantern_in_each_chapter():
    first, later = new_game(handicap="-2").set_up(), dawn(-2, {}).answer("cards", "peek")
    for game in first, later:
        assert all({"sneakers", "lantern"} <= set(game.camper(colour).tokens) for colour in COLOURS)


@pytest.mark.parametrize(("handicap", "prizes"), [(-1, ["axe", "twist", "shadow"]), (-2, ["axe"])])
def test_terror_cannot_win_a_token_that_he_must_go_without(handicap, prizes):
    game = dawn(handicap, {"d2": CORPSE, "d8": CORPSE})
    assert game.keys("maniac") == [f"reward:{token}" for token in prizes]


def test_there_are_only_two_steps_either_way():
    assert GAME.settle({})["handicap"] == 0
    with pytest.raises(BadOptions, match="-2, -1, 0, 1, 2"):
        GAME.settle({"handicap": 3})
