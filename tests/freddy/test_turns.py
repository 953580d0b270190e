"""The deal, the order of play and the house rules."""

from collections import Counter

import pytest

from app.engine.freddy import GAME
from app.engine.freddy.card import Deck
from app.engine.freddy.house import Sign
from app.engine.game import IllegalAction
from tests.conformance.play import random_game
from tests.freddy.position import HOUSE, Position, dealt, position


@pytest.mark.parametrize("players", range(3, 7))
def test_each_player_is_dealt_four_of_each_deck_and_only_freddy_knows_who_he_is(players):
    game = dealt(players=players)
    seats = list(game.state.players)
    assert [game.counts(seat) for seat in seats] == [(4, 4)] * players
    assert sum("freddy" in game.hand(seat) for seat in seats) == 1
    for seat in seats:
        assert game.view(seat).freddy == (seat if "freddy" in game.hand(seat) else None)
        assert [hand.seat for hand in game.view(seat).hands] == [seat]
    assert (game.view().freddy, game.view().hands) == (None, ())


def test_any_seat_may_be_freddy_and_any_may_go_first():
    games = [dealt(seed) for seed in range(30)]
    assert (
        {game.state.freddy for game in games}
        == {game.state.first for game in games}
        == {"p1", "p2", "p3", "p4"}
    )


def test_everyone_picks_a_room_at_once_before_any_card_is_dealt():
    game = Position(GAME.setup(GAME.settle({}), 0).state).play("p3", "start:study")
    assert game.waiting == ("p1", "p2", "p4")
    assert (game.at("p3"), game.keys("p3"), game.hand("p3")) == (HOUSE.rooms["study"].door, [], [])
    assert len(game.keys("p1")) == 17


def test_the_lowest_roll_goes_first_and_a_tie_is_rolled_again():
    ties = 0
    for game in map(dealt, range(20)):
        throws = [event.data["rolls"] for event in game.events if event.kind == "order"]
        lowest = [[seat for seat, roll in rolls.items() if roll == min(rolls.values())] for rolls in throws]
        assert lowest == [*map(list, throws[1:]), [game.state.first]]
        ties += len(throws) > 1
    assert ties


def test_only_the_fears_of_seated_characters_are_in_the_deck():
    deck = GAME.setup(GAME.settle({"players": 3}), 0).state.decks[Deck.A]
    assert (deck.count("fire"), deck.count("spiders"), deck.count("mirror")) == (1, 0, 1)


def test_the_house_has_17_rooms_and_every_kind_of_space():
    assert (len(HOUSE.rooms), len(HOUSE.spaces), HOUSE.rooms["boiler-room"].number) == (17, 68, 15)
    assert {space.sign for space in HOUSE.spaces} == set(Sign)
    assert not HOUSE.rooms["boiler-room"].has_trap_door


@pytest.mark.parametrize("key", ["tale", "razor:p2", "fear:p2", "mirror:p2", "boiler", "end"])
def test_a_first_turn_must_be_a_roll(key):
    game = position(round=1, p1="gym: freddy razor-fingers lightning mirror", p2="gym")
    before = GAME.save(game.state)
    with pytest.raises(IllegalAction):
        game.play("p1", key)
    assert game.keys("p1") == ["roll"]
    assert GAME.save(game.state) == before


def test_everyone_ends_a_turn_by_hand_and_play_passes_left():
    game = position(p1="attic").roll("p1", 3)
    assert (game.waiting, game.keys("p1")) == (("p1",), ["end"])
    assert game.play("p1", "end").waiting == ("p2",)


def test_the_dead_are_passed_over_and_their_chair_still_marks_the_round():
    game = (
        position(turn="p4", p4="attic: freddy rodents").play("p4", "fear:p1").roll("p4", 3).play("p4", "end")
    )
    assert (game.waiting, game.view().round, game.keys("p1")) == (("p2",), 3, [])


def end_of_round(round, **options):
    return position(round=round, turn="p4", p4="attic", options=options).roll("p4", 3).play("p4", "end")


def test_freddy_is_exposed_when_round_15_starts():
    assert not end_of_round(13).view().exposed
    assert end_of_round(14).view().freddy == "p4"


def test_the_game_is_drawn_when_round_40_ends():
    assert end_of_round(39).result is None
    assert end_of_round(40).result.winners == ()


def test_each_house_rule_can_be_switched_off():
    assert not end_of_round(14, exposure_round="off").view().exposed
    assert end_of_round(40, round_limit="off").view().round == 41


@pytest.mark.parametrize("players", range(3, 7))
def test_no_card_is_made_or_lost_and_the_living_always_hold_both_decks(players):
    def everything(state):
        piles = [*state.decks.values(), *(player.hand for player in state.players.values())]
        return Counter(card for pile in piles for card in pile if card != "freddy")

    steps = random_game(GAME, GAME.settle({"players": players}), 0)
    for step in steps:
        game = Position(step.outcome.state)
        assert everything(game.state) == everything(steps[0].before)
        if game.state.go:
            assert all(min(game.counts(seat)) >= 1 for seat in game.state.living())


def test_whoever_is_out_of_time_makes_the_plainest_move_and_a_bot_answers_attacks():
    game = position(p1="study: freddy razor-fingers lightning", p2="study")
    assert GAME.when_late(game.state, "p1").key == "roll"
    assert GAME.when_late(game.roll("p1", 1).state, "p1").key == "tale"
    assert GAME.when_late(game.play("p1", "tale").state, "p1").key == "end"
    assert GAME.when_late(game.play("p1", "razor:p2").state, "p2") is None
