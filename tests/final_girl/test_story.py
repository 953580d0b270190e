"""What the player is told: each consequence beside its cause, and card text that does not mislead."""

from app.engine.final_girl import GAME
from app.engine.final_girl.effects import Health, Time
from tests.final_girl.position import position


def test_the_cost_of_a_walk_is_not_blamed_on_the_elves():
    game = position(elves={"pond": 2}, dice=[1, 1]).play("play:walk", "choose:0", "step:pond:0")
    assert game.story[-1].text.endswith("a word. Time −2. For the Walk: Health −1. Time −2.")


def test_a_walk_that_is_cut_short_names_its_cost_and_a_reward_move_has_none():
    assert position().play("play:walk", "stop").story[-1].text.endswith("For the Walk: Time −1.")
    game = position(girl="bridge", elves={"bridge": 1}).play("save:elf:3", "step:pond:0")
    assert game.story[-1].text == "Mrs. Claus goes to the Skating Pond."


def test_a_gain_that_does_not_fit_is_told_as_it_was():
    assert position(time=11).resolve(Time(2)).told == "Time +1: 12 is the most."
    assert position(time=12).resolve(Time(2)).told == "Time is already at 12."
    assert position().resolve(Health(1)).told == "Her health is already full."


def test_an_attack_on_her_says_that_it_may_hit_a_victim():
    text = GAME.components(position().view).card_text("naughty-list")
    assert text == ["He moves twice toward you.", "He attacks (you before any victim)."]


def test_a_finale_says_that_it_acts_each_turn():
    text = GAME.components(position().view).card_text("down-the-chimney")
    assert text[0] == "His new standing action:"
