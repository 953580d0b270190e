"""The die, the spaces, and Freddy's own moves."""

import pytest

from app.engine.freddy.card import Deck
from tests.freddy.position import position, space


def test_the_path_is_a_loop():
    assert position(p1="crypt+2").roll("p1", 2).at("p1") == space("attic")


@pytest.mark.parametrize(
    ("room", "counts"),
    [("attic", (2, 1)), ("bathroom", (1, 2)), ("garage", (3, 1)), ("nursery", (1, 3)), ("kitchen", (2, 2))],
)
def test_a_take_space_adds_cards_that_only_the_taker_sees(room, counts):
    game = position(p1=room).roll("p1", 1)
    assert game.counts("p1") == counts
    assert [event.kind for event in game.seen_by("p2")] == ["roll"]


def test_a_deck_with_too_few_cards_deals_fewer():
    game = position(p1="garage")
    del game.state.decks[Deck.A][1:]
    assert game.roll("p1", 1).counts("p1") == (2, 1)


def test_roll_again_allows_nothing_but_a_roll():
    game = position(p1="nursery").roll("p1", 3)
    assert game.keys("p1") == ["roll"]
    assert game.roll("p1", 1).keys("p1") == ["end"]


def test_nobody_rolls_again_more_than_three_times_in_a_turn():
    game = position(p1="nursery")
    game.state.turn.rolls = (6, 6, 6)
    assert game.roll("p1", 3).keys("p1") == ["end"]


@pytest.mark.parametrize("hand", ["", "freddy"])
def test_while_freddy_is_hidden_a_trap_door_drops_anyone_into_the_boiler_room(hand):
    assert position(p1=f"gym: {hand}").roll("p1", 2).at("p1") == space("boiler-room")


@pytest.mark.parametrize(("lair", "landing"), [("study+2", "study"), ("study+3", "study+3")])
def test_once_freddy_is_exposed_a_trap_door_leads_to_him_and_starts_no_fight(lair, landing):
    game = position(exposed=True, p1="gym", p4=f"{lair}: freddy razor-fingers").roll("p1", 2)
    assert (game.at("p1"), game.waiting) == (space(landing), ("p1",))


def test_an_exposed_freddy_stays_on_a_trap_door():
    assert position(exposed=True, p1="gym: freddy").roll("p1", 2).at("p1") == space("gym+2")


def test_a_blind_choice_takes_one_card_from_the_chosen_rival_for_good():
    game = position(p1="library", p2="gym: axe knife eerie face").roll("p1", 1)
    assert game.keys("p1") == ["pick:p2", "pick:p3", "pick:p4"]
    game.play("p1", "pick:p2")
    assert (len(game.hand("p1")), len(game.hand("p2"))) == (3, 3)
    assert {"axe", "knife", "eerie", "face"} <= {*game.hand("p1"), *game.hand("p2")}


def test_a_great_blind_choice_takes_one_from_each_rival_who_then_draws_what_they_lack():
    game = position(p1="foyer").roll("p1", 1)
    assert len(game.hand("p1")) == 5
    assert [game.counts(seat) for seat in ("p2", "p3", "p4")] == [(1, 1)] * 3


def test_a_player_who_cannot_draw_gets_the_next_card_to_come_back():
    game = position(p1="gym: eerie face")
    game.state.decks[Deck.B].clear()
    game.hand("p2").pop()
    game.play("p1", "tale", cards=["face"])
    assert (game.hand("p2")[-1], game.counts("p1")) == ("face", (1, 1))


def test_freddy_may_go_straight_to_the_boiler_room_and_is_exposed_by_it():
    assert "boiler" not in position().keys("p1")
    game = position(p1="gym: freddy").play("p1", "boiler")
    assert (game.at("p1"), game.view().freddy, game.keys("p1")) == (space("boiler-room"), "p1", ["end"])


def test_through_the_wall_is_freddys_move_to_a_victim_and_nobody_elses():
    assert "jump:p2" not in position(p1="gym: through-the-wall").keys("p1")
    game = position(p1="gym: freddy through-the-wall axe", p2="study+1").play("p1", "jump:p2")
    assert (game.at("p1"), game.view().freddy) == (space("study+1"), "p1")
    assert game.keys("p1") == ["end", "weapon:p2"]
    assert "through-the-wall" not in game.hand("p1")
