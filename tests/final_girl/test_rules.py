"""The core rules."""

import pytest

from app.engine.final_girl import GAME
from app.engine.final_girl.effects import (
    AddElves,
    Attack,
    Bloodlust,
    Chase,
    Health,
    Horror,
    KillerHealth,
    Prey,
    TakeCard,
    Time,
)
from app.engine.final_girl.state import Phase
from app.engine.game import IllegalAction, MalformedAction
from tests.final_girl.position import BOX, position


@pytest.mark.parametrize(
    ("difficulty", "dice"), [("normal", [3, 3, 2, 2, 2, 2, 2, 1]), ("hard", [3, 2, 2, 2, 2, 1, 1, 1])]
)
def test_horror_sets_the_dice(difficulty, dice):
    games = [position(horror=horror, options={"difficulty": difficulty}) for horror in range(8)]
    assert [len(game.play("play:focus").roll.dice) for game in games] == dice


def test_hard_mode_resets_time_to_five():
    assert position(options={"difficulty": "hard"}, time=9).end_turn().time == 5


def test_each_side_at_one_health_adds_a_die():
    assert [position(health=1).view.dice, position(health=1, killer_health=1).view.dice] == [3, 4]


def test_horror_below_its_track_gives_time_and_above_it_bloodlust():
    assert position(horror=1).resolve(Horror(-3)).time == 8
    game = position(horror=7).resolve(Horror(1))
    assert (game.horror, game.bloodlust) == (7, 1)


def test_time_tops_out_at_twelve():
    assert position(time=11).resolve(Time(2)).time == 12


def test_a_discard_gives_one_time_and_an_empty_hand_ends_the_phase():
    game = position(hand=["walk"]).play("discard:walk")
    assert (game.time, game.asked) == (7, "buying")


def test_the_phase_goes_on_at_no_time_and_ends_below_it():
    game = position(time=1, dice=[5, 1, 5, 1]).play("play:focus")
    assert (game.time, game.asked) == (0, "acting")
    assert game.play("play:focus").asked == "buying"


def test_free_cards_can_be_taken_at_negative_time():
    game = position(time=0, hand=["focus"], dice=[1, 1]).play("play:focus")
    assert {key for key in game.keys if key.startswith("buy")} == {
        "buy:walk",
        "buy:focus",
        "buy:weak-attack",
        "buy:short-rest",
    }
    assert sorted(game.play("end:planning").hand) == ["focus", "short-rest", "walk", "walk", "weak-attack"]


def test_negative_time_after_his_turn_skips_her_action_phase():
    assert position(time=-1).upkeep().play("continue:turn").asked == "buying"


def test_a_card_reward_is_lost_to_a_full_hand():
    assert "guard" not in position(hand=["walk"] * 10).resolve(TakeCard("guard")).hand


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("play:weak-attack", "out of reach"),
        ("play:search", "nothing to search"),
        ("play:guard", "when he attacks"),
        ("play:close-call", "after a roll"),
        ("play:sprint", "not in your hand"),
        ("undo", "past a roll"),
    ],
)
def test_a_refusal_names_the_rule(key, reason):
    with pytest.raises(IllegalAction, match=reason):
        position(hand=["weak-attack", "search", "guard", "close-call"]).play(key)


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        (["walk", "walk"], IllegalAction),
        (["focus"], IllegalAction),
        ("walk", MalformedAction),
        ([1, 2], MalformedAction),
    ],
)
def test_a_conversion_must_be_paid_with_two_cards_from_her_hand(cards, error):
    game = position(dice=[3, 1]).play("play:walk")
    saved = GAME.save(game.state)
    with pytest.raises(error):
        game.play("convert", cards=cards)
    assert GAME.save(game.state) == saved


def test_at_most_two_victims_follow_and_none_into_his_space():
    keys = position(krampus="post", elves={"center": 3}).play("play:walk").keys
    assert [key for key in keys if "pond" in key] == ["step:pond:0", "step:pond:1", "step:pond:2"]
    assert [key for key in keys if "post" in key] == ["step:post:0"]


def test_she_walks_through_him():
    assert position(krampus="post").play("play:walk", "step:post:0", "step:tower:0").girl_at == "tower"


def test_she_saves_in_passing_and_each_reward_only_once():
    game = position(girl="pond", elves={"pond": 2}).play("play:walk", "step:bridge:2", "save:elf:0")
    assert (game.horror, game.saved) == (3, 1)
    assert [key for key in game.keys if key.startswith("save")] == ["save:elf:1", "save:elf:2", "save:elf:3"]
    assert game.play("step:yard:1").elves == {"yard": 1}


def test_a_reward_move_pays_the_toll():
    game = position(girl="bridge", elves={"bridge": 1, "yard": 2}).play("save:elf:3", "step:yard:0")
    assert (game.time, game.asked) == (4, "acting")


def test_victims_never_save_themselves():
    assert position(elves={"runway": 1}).upkeep().elves == {"runway": 1}


def test_mrs_claus_unlocks_a_full_heal_with_no_cap_and_later_saves_heal():
    game = position(girl="bridge", elves={"bridge": 2}, health=2, rewards_taken=[1, 2, 3]).play("save:elf:0")
    assert game.health == 6
    assert game.play("save:elf:later").health == 7


def test_cindy_unlocks_sure_feet_and_later_saves_give_time():
    game = position(
        girl="bridge", elves={"bridge": 2}, rewards_taken=[1, 2, 3], dice=[1, 1], options={"girl": "cindy"}
    )
    game.play("save:elf:0", "save:elf:later", "play:walk")
    assert (game.health, game.time, game.view.question.steps_left) == (5, 7, 1)


def test_healing_stops_at_starting_health():
    assert position(health=5).resolve(Health(3)).health == 6


def test_a_search_does_not_turn_up_the_next_card():
    game = position(girl="workshop", hand=["search", "walk"], pile=["axe", "cocoa"], dice=[5, 1]).play(
        "play:search"
    )
    assert (game.held, game.view.piles[2].top, game.view.piles[2].cards) == (["axe"], None, 1)


@pytest.mark.parametrize(("side", "top", "next_found"), [("top", "axe", "axe"), ("under", None, "bells")])
def test_a_rejected_item_goes_on_top_or_underneath(side, top, next_found):
    game = position(girl="workshop", hand=["search"] * 2, pile=["axe", "cocoa", "bells"], dice=[5, 5, 5, 1])
    assert game.play("play:search", f"keep:cocoa:{side}").view.piles[2].top == top
    assert list(game.play("play:search").items) == ["cocoa", next_found]


def test_she_chooses_what_to_hold_on_gaining_an_item_and_once_in_upkeep():
    game = position(girl="workshop", hand=["search", "walk"], items=["hammer"], pile=["axe"]).play(
        "play:search"
    )
    assert game.keys[:2] == ["hold:axe", "hold:hammer"]
    assert game.play("hold:axe").view.girl.items[0].ready is False
    assert game.upkeep().play("hold:hammer").held == ["hammer"]
    assert game.keys == ["continue:turn", "undo"]


def test_only_one_weapon_adds_its_bonus_and_she_picks_it():
    game = position(krampus="center", items=["candy-cane", "icicle"]).play(
        "play:weak-attack", "strike:candy-cane"
    )
    assert (BOX.killer.health - game.killer_health, game.items["icicle"]) == (2, 1)


def test_he_stops_only_at_his_target():
    game = position(girl="stables", elves={"house": 3}).resolve(Chase(Prey.GIRL, 3))
    assert game.trail == ["house", "bakery", "center"]
    assert game.elves == {"house": 3}


def test_a_tie_between_equal_groups_goes_to_the_one_nearer_her():
    elves = {"house": 1, "lane": 1}
    assert position(girl="station", elves=elves).resolve(Chase(Prey.VICTIM)).killer_at == "lane"
    assert position(girl="garden", elves=elves).resolve(Chase(Prey.VICTIM)).killer_at == "house"


def test_with_no_victims_left_he_goes_for_her():
    assert position(girl="station").resolve(Chase(Prey.VICTIM, 2)).killer_at == "station"


def test_he_attacks_a_victim_first_unless_she_is_named():
    game = position(krampus="center", elves={"center": 1}).resolve(Attack(Prey.GIRL))
    assert (game.health, game.dead) == (5, 0)
    game.resolve(Attack())
    assert (game.health, game.dead) == (5, 1)


def test_falling_short_of_her_he_attacks_whoever_is_there():
    assert position(elves={"pines": 1}).resolve(Attack(Prey.GIRL)).dead == 1


def test_a_kill_raises_his_attack_before_his_next_blow():
    game = position(krampus="center", elves={"center": 1}).resolve(Attack(), Attack())
    assert game.health == 4


def test_direct_health_loss_cannot_be_guarded():
    game = position(hand=["guard"]).resolve(Health(-2))
    assert (game.health, game.asked) == (4, "acting")


def test_planning_and_improvise_do_nothing_for_a_reaction():
    game = position(krampus="center", hand=["guard"], extra_dice=3, improvising="phase", dice=[3, 3])
    game.resolve(Attack()).play("react:guard")
    assert (len(game.roll.dice), game.roll.successes) == (2, 0)


def test_unused_bonuses_lapse_with_the_action_phase():
    game = position(extra_dice=3, improvising="phase").play("end:action")
    assert (game.view.dice, game.view.improvising) == (2, False)


def test_nobody_panics_in_a_turn_without_a_death():
    game = position(elves={"house": 2}, dice=[6, 6, 1, 1]).end_turn()
    game.secrets.decks["terror"][0] = "wicker-basket"
    assert game.play("continue:terror").elves == {"house": 2}


def test_bloodlust_reveals_the_dark_power_and_past_its_top_costs_health():
    assert position(bloodlust=3).resolve(Bloodlust()).dark_power == "barbed-ribbon"
    assert position(bloodlust=9).resolve(Bloodlust(), Bloodlust()).health == 4


def test_minor_dark_powers_take_damage_first_and_the_rest_reaches_him():
    game = position(killer_health=5).draw("terror", "rusted-chains").resolve(KillerHealth(-1))
    assert (game.minor_powers, game.killer_health) == ({"rusted-chains": 1}, 5)
    game.resolve(KillerHealth(-3))
    assert (game.minor_powers, game.killer_health, game.view.killer.attack) == ({}, 3, 1)


def test_a_blank_final_token_is_death():
    result = GAME.result(position(health=1).resolve(Health(-1)).state)
    assert (result.winners, result.sides) == ((), ("krampus",))


def test_a_numbered_final_token_revives_once_and_ends_the_phase():
    game = position(krampus="center", health=1, bloodlust=5, tokens=(2, 0)).end_turn()
    assert (game.health, game.asked, game.view.terror_left) == (2, "resting", 2)
    assert game.play("continue:turn").end_turn().ending == "killed"


def test_his_final_token_ends_her_action_phase():
    game = position(krampus="center", killer_health=1, tokens=(0, 3)).play("play:weak-attack")
    assert (game.killer_health, game.asked) == (3, "buying")


def test_killing_him_wins_though_the_same_card_would_kill_her():
    game = position(krampus="center", killer_health=2, health=2, hand=["critical-blow"], dice=[1, 1])
    result = GAME.result(game.play("play:critical-blow").state)
    assert (result.winners, result.sides) == (("girl",), ("girl",))


def test_a_dark_power_revealed_with_the_finale_acts_in_that_upkeep():
    game = position(terror=[], dice=[1, 3, 5])
    game.secrets.decks["dark-power"] = ["bottomless-sack"]
    assert (game.upkeep().presents, game.bloodlust) == ({"house", "lane", "pines"}, 0)


def test_each_upkeep_after_the_finale_began_raises_bloodlust():
    assert position(terror=[], finale="krampusnacht").upkeep().bloodlust == 1


@pytest.mark.parametrize(("limit", "ending"), [(30, "out-of-turns"), ("off", None)])
def test_the_turn_limit_is_a_house_rule_that_can_be_switched_off(limit, ending):
    assert position(turn=30, options={"turn_limit": limit}).upkeep().play("continue:turn").ending == ending


def test_there_are_never_more_than_21_elves():
    assert position(elves={"mine": 20}).resolve(AddElves("yard", 3)).elves == {"mine": 20, "yard": 1}


def test_epic_cards_are_dealt_only_by_choice():
    def epics(option):
        decks = [GAME.setup(GAME.settle({"epic": option}), seed).state.secrets.decks for seed in range(12)]
        return {BOX.cards[each[deck][0]].epic for each in decks for deck in ("finale", "dark-power")}

    assert (epics("off"), epics("on")) == ({False}, {True})


def test_undo_goes_back_one_action_at_a_time_as_far_as_the_roll():
    game = position(dice=[5, 3], elves={"pond": 1}).play("play:walk")
    states = [game.state]
    states.append(game.play("convert", cards=["focus", "focus"]).state)
    states += [
        game.play(key).state
        for key in ("step:pond:0", "step:bridge:1", "save:elf:1", "end:action", "buy:guard")
    ]
    for earlier in reversed(states[:-1]):
        assert game.play("undo").state == earlier
    assert "undo" not in game.keys


@pytest.mark.parametrize("keys", [["open"], ["play:focus"], ["end:action", "end:planning"]])
def test_nothing_is_taken_back_past_a_roll_or_a_reveal(keys):
    game = position(presents={"center": "gain-time"}).play("discard:walk")
    assert "undo" in game.keys
    assert "undo" not in game.play(*keys).keys


def test_with_no_victims_left_a_leap_at_the_crowd_lands_on_her():
    assert position().draw("terror", "on-the-rooftop").killer_at == "center"


def test_a_dark_power_revealed_with_the_finale_acts_before_the_lasting_cards():
    game = position(terror=[], in_play=["wicker-basket"])
    game.secrets.decks["dark-power"] = ["fed-on-fear"]
    assert "Fed on Fear. Horror +1. The Wicker Basket takes effect." in game.upkeep().told


def test_a_death_during_setup_is_not_a_death_in_the_first_turn():
    game = position(turn=0, phase=Phase.SETUP, stack=[], deaths=["mine"], elves={"pines": 1}).resolve()
    assert (game.turn, game.deaths) == (1, [])


def test_cindy_is_shown_that_a_failed_walk_already_counts_as_one_success():
    game = position(options={"girl": "cindy"}, in_play=["light-on-the-snow"], dice=[1, 3]).play("play:walk")
    assert (game.roll.successes, game.view.question.row) == (0, 1)
