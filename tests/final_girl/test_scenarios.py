"""The acceptance scenarios, and the leaflet's own rules."""

import json

import pytest

from app.engine.final_girl import GAME, phases
from app.engine.final_girl.effects import Gift, Panic
from app.engine.game import IllegalAction
from tests.final_girl.position import Play, position


def test_a_new_game_has_six_cards_six_time_horror_four_and_ten_terror_cards():
    scene = phases.lay_out(GAME.settle({}), seed=3)
    assert sorted(scene.now.hand) == ["focus", "focus", "short-rest", "walk", "walk", "weak-attack"]
    assert (scene.now.time, scene.now.horror, len(scene.secrets.decks["terror"])) == (6, 4, 10)
    assert [len(pile) for pile in scene.secrets.piles.values()] == [3, 3, 3]
    assert all(pile.top for pile in scene.now.piles.values())


@pytest.mark.parametrize("seed", range(10))
def test_a_new_game_shows_no_hidden_face(seed):
    outcome = GAME.setup(GAME.settle({}), seed)
    game = Play(outcome.state)
    shown = json.dumps([GAME.show(game.view), [event.data for event in outcome.events]])
    hidden = [*game.secrets.decks.values(), *game.secrets.piles.values(), game.secrets.supply]
    # "santa" is both an Event and a face of the Present tokens.
    assert not [name for pile in hidden for name in pile if f'"{name}"' in shown and name != "santa"]
    assert len(game.secrets.decks["event"]) == 9


def test_two_discards_turn_a_three_into_a_success():
    game = position(dice=[5, 3]).play("play:walk").play("convert", cards=["focus", "short-rest"])
    assert game.view.question.steps_left == 2
    assert game.hand == ["walk", "focus", "weak-attack"]


def test_one_spare_card_cannot_convert_a_die():
    game = position(dice=[5, 3], hand=["walk", "close-call"]).play("play:walk")
    with pytest.raises(IllegalAction, match="takes two cards"):
        game.play("convert")


def test_walking_in_on_three_elves_with_two_followers_leaves_two_time():
    game = position(elves={"center": 2, "pond": 3}, dice=[5, 1]).play("play:walk", "step:pond:2")
    assert (game.time, game.elves) == (2, {"pond": 5})


def test_a_card_played_this_turn_cannot_be_bought_until_the_next_planning():
    game = position(dice=[5, 1]).play("play:walk", "stop", "end:action")
    with pytest.raises(IllegalAction, match="returns after this Planning"):
        game.play("buy:walk")
    game.play("end:planning", "continue:terror", "continue:turn", "end:action", "buy:walk")
    assert game.hand.count("walk") == 2


def test_an_eleventh_card_is_refused():
    game = position(time=12).play("end:action", "buy:guard", "buy:guard", "buy:search", "buy:search")
    with pytest.raises(IllegalAction, match="full at 10"):
        game.play("buy:close-call")


def test_he_goes_for_the_larger_of_two_equally_near_groups_and_the_survivors_panic():
    game = position(elves={"house": 2, "lane": 3}, terror=["hoofbeats"], dice=[6, 2, 4]).end_turn()
    assert game.killer_at == "lane"
    assert "the largest of the nearest groups" in game.told
    game.secrets.chance.faces[:] = [2, 4]
    game.play("continue:terror")
    assert (game.bloodlust, game.elves) == (1, {"house": 2, "bakery": 1, "cottages": 1})


def test_a_gift_roll_that_points_to_a_present_uses_no_token():
    game = position(presents={"house": "santa"}, dice=[1]).resolve(Gift())
    assert (len(game.secrets.supply), game.secrets.presents) == (8, {"house": "santa"})


def test_a_gift_roll_that_points_to_an_elf_is_opened_at_once():
    game = position(elves={"house": 1}, dice=[1]).resolve(Gift())
    assert (len(game.secrets.supply), game.presents, game.time) == (7, set(), 7)


def test_a_distant_elf_who_panics_onto_a_trick_shortens_her_next_turn():
    game = position(
        krampus="mine",
        elves={"mine": 2},
        presents={"yard": "lose-time"},
        dice=[1, 3],
        terror=["silent-night"] * 2,
    )
    game.secrets.decks["event"].clear()
    game.end_turn().play("continue:terror", "continue:turn")
    assert (game.asked, game.time, game.elves) == ("acting", 5, {"yard": 1})


def test_after_a_guard_that_blocks_two_of_three_she_is_offered_her_second():
    game = position(krampus="center", bloodlust=5, hand=["guard", "guard"], dice=[5, 1])
    game.end_turn().play("react:guard")
    assert game.keys[:2] == ["react:guard", "suffer"]
    assert game.play("suffer").health == 5


def test_the_upkeep_after_the_last_terror_card_reveals_the_finale_and_the_dark_power():
    game = position(terror=["old-grudge"]).end_turn()
    game.secrets.decks["finale"] = ["christmas-dinner"]
    assert (game.finale, game.dark_power) == (None, None)
    game.play("continue:terror")
    assert (game.finale, game.dark_power) == ("christmas-dinner", "barbed-ribbon")
    assert game.play("continue:turn").end_turn().asked == "resting"


def test_the_toll_is_paid_in_every_space_entered_and_again_on_coming_back():
    game = position(elves={"center": 1, "pond": 2}).play("play:walk", "step:pond:0", "step:center:0")
    assert game.time == 6 - 2 - 1 - 1


def test_special_victims_and_elves_who_come_to_her_cost_no_toll():
    game = position(girl="garden", elves={"bakery": 2}, dice=[6, 1, 1, 1]).draw("event", "santa")
    game.play("play:walk", "step:house:0").resolve(Panic("bakery"))
    assert (game.time, game.elves) == (5, {"house": 3})


def test_she_finishes_the_card_when_the_toll_runs_her_out_of_time():
    game = position(time=1, elves={"pond": 2}).play(
        "play:walk", "step:pond:0", "step:bridge:2", "save:elf:1", "stop"
    )
    assert (game.saved, game.time, game.asked) == (1, -1, "buying")


def test_she_may_open_a_present_in_mid_move_and_go_on():
    game = position(presents={"pond": "less-horror"}).play("play:walk", "step:pond:0", "open")
    assert game.horror == 3
    assert game.play("step:bridge:0").girl_at == "bridge"


def test_she_may_walk_past_a_present():
    game = position(presents={"pond": "krampus"}).play("play:walk", "step:pond:0", "step:bridge:0")
    assert game.presents == {"pond"}


def test_a_follower_beats_her_to_a_present_and_keeps_what_santa_sent():
    game = position(elves={"center": 1}, presents={"pond": "santa"}, health=1)
    game.secrets.decks["santa-present"] = ["knitted-sweater", "music-box"]
    game.play("play:walk", "step:pond:1")
    assert (game.health, game.presents, game.secrets.decks["santa-present"]) == (1, set(), ["music-box"])


def test_a_gift_roll_that_matches_no_link_lands_in_his_own_space():
    assert position(dice=[5]).resolve(Gift()).presents == {"pines"}


def test_opened_tokens_return_in_upkeep_and_an_empty_supply_places_nothing():
    game = position(presents={"center": "lose-time"})
    game.secrets.supply.clear()
    assert game.play("open").resolve(Gift()).presents == set()
    assert game.upkeep().secrets.supply == ["lose-time"]


def test_an_empty_presents_deck_is_reshuffled():
    game = position(presents={"center": "santa"})
    game.secrets.decks["santa-present"].clear()
    assert len(game.play("open").secrets.decks["santa-present"]) == 3


def test_the_first_of_two_panicking_elves_opens_the_present():
    game = position(elves={"mine": 2}, presents={"yard": "krampus"}, dice=[3, 3])
    game.secrets.decks["krampus-present"] = ["jack-in-the-box"]
    assert game.resolve(Panic("mine")).victims == {"elf02": "yard"}
