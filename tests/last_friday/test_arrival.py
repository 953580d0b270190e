"""Chapter I."""

import pytest

from app.engine.last_friday.state import Token
from tests.last_friday.positions import CORPSE, at, position

CLUE = Token("clue", "lantern")
FOUR_SAFE = {"red": "red-a", "yellow": "yellow-a", "green": "green-a", "blue": "blue-a"}
FOUR_CABINS = dict.fromkeys(FOUR_SAFE, "camper")


def welcome(face):
    return Token("welcome", face)


def test_s8_each_third_round_shows_where_he_was_three_rounds_before():
    game = position(red="d20")
    for round, lines in enumerate([["start:2", 3], [4], [5], [6], [7], [8]], start=1):
        game.move("red", "d21" if round % 2 else "d20").prowl(*lines)
        if round == 3:
            assert game.keys("maniac") == ["clue:d2", "clue:d3"]
            game.play("maniac", "clue:d2")
    assert [(s.circle, s.round, s.seen) for s in game.view().sightings] == [(2, 0, 3), (5, 3, 6)]
    assert [(token.dot, token.kind, token.face) for token in game.view("maniac").tokens] == [
        ("d2", "clue", None)
    ]


def test_s9_a_victim_leaves_a_corpse_and_a_key_and_he_stays_hidden():
    game = position(1, 4, turn="maniac", red=at("d5", "lantern", key="blue"), blue="d20").prowl(5)
    assert game.keys("red") == ["key:d4", "key:d6"]
    game.play("red", "key:d6")
    assert (game.corpses, game.face("d6"), game.camper("red").tokens) == ({"d5"}, "blue", ())
    assert game.sightings == []


def test_s10_each_killing_step_earns_another_and_the_round_advances_once():
    game = position(1, 4, turn="maniac", red="d5", yellow="d6", blue="d20").play("maniac", "step:5", "step:6")
    assert game.keys("maniac") == ["step:5", "step:7", "end", "undo"]
    assert game.play("maniac", "step:7").keys("maniac") == ["end", "undo"]
    assert (game.prowl().corpses, game.view().round) == ({"d5", "d6"}, 2)


def test_two_victims_of_one_step_earn_only_one_extra_step():
    game = position(1, 22, turn="maniac", red="d23", yellow="e23", blue="d5").play(
        "maniac", "step:23", "step:24"
    )
    assert game.keys("maniac", "step") == []
    assert game.prowl().corpses == {"d23", "e23"}


def test_a_kill_does_not_cancel_the_scheduled_reveal():
    game = position(1, 4, due=1, round=3, turn="maniac", red="d5", blue="d20").prowl(5)
    assert game.sightings == [(1, "reveal")]


def test_a_camper_who_walks_into_him_dies_on_the_far_dot_and_goes_no_further():
    game = position(1, 3, red="d3", blue="d20").move("red", "d4", "d5")
    assert (game.corpses, game.sightings, game.waiting) == ({"d4"}, [], ("blue",))


def test_he_moves_a_corpse_off_a_taken_dot_and_away_from_doors():
    game = position(1, 12, red="d12", blue="d20", tokens={"d13": CLUE}).move("red", "d13")
    assert set(game.keys("maniac")) == {"corpse:d12", "corpse:d14"}


def test_a_camper_who_dies_on_the_way_to_a_corpse_buries_nothing():
    game = position(1, 3, red=at("d3", "shovel"), blue="d20", tokens={"d4": CORPSE}).move("red", "d4")
    assert game.play("maniac", "corpse:d5").corpses == {"d4", "d5"}


def test_s11_an_owners_corpse_stays_and_its_finder_is_put_beside_it_without_a_clash():
    game = position(1, 4, red="d3", tokens={"d4": welcome("owner")}).move("red", "d4").play("red", "take")
    assert game.keys("red") == ["stand:d3", "stand:d5"]
    game.play("red", "stand:d5")
    assert (game.face("d4"), game.camper("red").status, game.keys("red")) == ("owner", "afoot", ["end"])


def test_a_second_key_is_kept_and_the_first_is_dropped():
    game = position(1, 10, red=at("d3", key="red"), tokens={"d4": welcome("blue")}).move("red", "d4")
    game.play("red", "take", "key:d5").move("red", "d5", end=False)
    assert (game.camper("red").key, game.face("d5"), game.keys("red", "take")) == ("blue", "red", [])


def test_s12_a_cabin_shelters_its_opener_from_the_next_turn_and_its_own_colour_at_once():
    game = position(1, 5, red=at("d14", key="yellow"), yellow="d15", green="d13", tokens={"d1": CLUE})
    game.move("red", "yellow-door").play("red", "open")
    assert game.camper("red").dot == "yellow-door"
    assert [action.shared for action in game.actions("green")] == [True]
    game.play("green", "peek:d1").move("yellow", "yellow-door", "yellow-a")
    assert game.camper("yellow").status == "sheltered"
    game.move("green", "d14").prowl(6).move("red", "yellow-a")
    assert (game.camper("red").status, game.camper("red").dot) == ("sheltered", "yellow-b")
    assert "move:yellow-door" in game.keys("green")
    assert "move:yellow-door:yellow-a" not in game.keys("green")


def test_s13_the_chapter_ends_the_moment_that_nobody_is_outside():
    game = position(1, 13, round=3, turn="maniac", cabins={"red": "camper"}, red="red-a", blue="d14")
    assert game.keys("maniac") == ["step:12", "step:14"]
    assert game.play("maniac", "step:14").keys("maniac") == ["end", "undo"]
    assert (game.prowl().view().chapter, game.told("sighting")) == (2, [])


def test_s14_he_wins_when_the_fifth_camper_dies_or_the_night_ends_with_nobody_safe():
    assert position(1, 4, turn="maniac", red="d5").prowl(5).winner == "maniac"
    game = position(1, 4, round=15, turn="maniac", red="d9", blue="d10").prowl(5).answer("clue")
    assert (game.winner, game.corpses) == ("maniac", {"d9", "d10"})


def test_in_round_15_entering_saves_a_camper_and_opening_does_not():
    game = position(1, 5, round=15, cabins={"red": "camper"}, red="red-door", yellow=at("d14", key="yellow"))
    game.move("red", "red-a").move("yellow", "yellow-door").play("yellow", "open").prowl(6).answer("clue")
    assert (game.corpses, game.view().scores[0].salvation) == ({"yellow-door"}, 1)


def ended_with(tokens, hand=()):
    """Four campers survive, and one corpse is added to `tokens`."""
    game = position(
        1, 4, turn="maniac", cabins=FOUR_CABINS, tokens=tokens, hand=hand, brown="d5", **FOUR_SAFE
    )
    return game.prowl(5)


def test_s15_salvation_over_terror_buys_peeks_that_he_does_not_share():
    game = ended_with({"d1": welcome("owner"), "d2": welcome("owner"), "d9": CLUE, "d10": CLUE})
    assert [(score.salvation, score.terror) for score in game.view().scores] == [(4, 3)]
    game.play("red", "peek:d9")
    assert (game.face("d9", "blue"), game.face("d9", "maniac"), game.face("d9")) == ("lantern", None, None)
    assert (game.state.tokens["d9"].kind, game.asking) == ("clue", "cards")


def test_s15_equal_points_gain_nobody_anything():
    assert ended_with({"d1": CORPSE, "d2": CORPSE, "d3": CORPSE, "d9": CLUE}).asking == "cards"


def test_terror_buys_tokens_that_he_lacks_and_never_invisible():
    game = ended_with({f"d{n}": CORPSE for n in range(6, 13)}, hand=["axe", "twist"])
    assert game.keys("maniac") == ["reward:shadow", "reward:speed"]
    assert game.play("maniac", "reward:speed", "reward:shadow").asking == "cards"


def test_the_last_welcome_tokens_are_turned_over_and_stay_collectable():
    game = ended_with({"d1": welcome("brown"), "d2": welcome("shovel")})
    assert [(t.kind, t.face) for t in game.view().tokens[:2]] == [("key", "brown"), ("item", "shovel")]


def test_s35_alone_three_safe_campers_win_at_once():
    game = position(
        1, 5, single=True, cabins=FOUR_CABINS, **FOUR_SAFE | {"green": "green-door", "blue": "d1"}
    )
    assert game.move("green", "green-a").winner == "campers"


@pytest.mark.parametrize(("round", "step"), [(15, 3), (1, 5)])
def test_s35_alone_he_wins_if_only_two_can_be_safe(round, step):
    campers = {"red": "red-a", "yellow": "yellow-a", "green": "d5"}
    game = position(1, 4, single=True, round=round, turn="maniac", cabins=FOUR_CABINS, **campers)
    assert game.prowl(step).answer("clue").winner == "maniac"
