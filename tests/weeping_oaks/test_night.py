"""The Night, sanity and the key."""

import pytest

from app.engine.game import IllegalAction
from app.engine.weeping_oaks.state import Finding, Phase
from tests.weeping_oaks.position import HIDDEN, QUIET, position


def test_a_seat_takes_one_night_card_and_the_last_placer_has_one_choice():
    game = position().nightfall(*QUIET).play("p1", "place:p3")
    with pytest.raises(IllegalAction):
        game.play("p2", "place:p3")
    assert game.play("p2", "place:p2").keys("p3") == ["place:p1"]


def test_only_its_placer_knows_a_face_down_card():
    game = position().nightfall("bella", "cicadas")
    assert [game.view(seat).hands[0].night_card for seat in ("p1", "p2")] == ["bella", None]
    game.play("p1", "place:p3")
    assert [game.view(seat).players[2].night_card.card for seat in ("p1", "p2", "p3")] == [
        "bella",
        None,
        None,
    ]
    assert game.view().players[2].night_card.by == "p1"
    assert "bella" not in game.told("p3").lower()


def test_cards_are_turned_over_clockwise_from_the_dealer():
    game = position()
    game.state.dealer = "p2"
    assert [event.data["seat"] for event in game.night().events if event.kind == "reveal"] == [
        "p2",
        "p3",
        "p1",
    ]


def test_a_nightmare_costs_one_more_with_its_phobia_which_is_shown():
    game = position(p1={"sanity": 4}, p2={"sanity": 4}).night(p1="crows", p2="hatching")
    assert (game["p1"].sanity, game["p2"].sanity) == (2, 3)
    assert [player.known_phobias for player in game.view().players] == [("birds",), (), ()]


def test_the_worst_nightmares_cost_anyone_two():
    assert position().night(p1="bella")["p1"].sanity == 4


@pytest.mark.parametrize(
    ("artifact", "card", "sanity"), [("lantern", "last-candle", 6), ("doll", "tea-party", 4)]
)
def test_an_artifact_that_changes_a_nightmare_is_shown_to_all_and_kept(artifact, card, sanity):
    game = position(p1={"artifacts": [artifact, "mirror"]}).night(p1=card)
    assert (game["p1"].sanity, game["p1"].artifacts) == (sanity, {artifact, "mirror"})
    assert game.findings("p3") == {artifact: Finding.SEEN}


def test_a_ward_waits_for_a_nightmare_and_is_spent_on_it():
    game = position().day_turn("p1", "salt").night()
    assert game["p1"].wards == 1
    assert (game.night(p1="bella")["p1"].sanity, game["p1"].wards) == (5, 0)


def test_a_nightmare_never_heals():
    game = position(p1={"sanity": 3, "artifacts": ["lantern"]}).day_turn("p1", "salt").night(p1="last-candle")
    assert game["p1"].sanity == 3


def test_a_vision_shows_an_unseen_artifact_that_is_not_hidden():
    for seed in range(20):
        game = position(seed=seed, p1={"artifacts": ["watch"]}).night(p1="frost")
        assert len(game.findings("p1")) == 2
        assert not set(game.findings("p1")) & set(HIDDEN)
        assert (game.findings("p2"), game.view("p1").known_pile) == ({}, ())


def test_an_insane_player_skips_the_day_and_gives_their_night_card_away():
    game = position(p2={"sanity": 0}).day_turn("p1", "salt")
    assert (game.waiting, game.keys("p2")) == (("p3",), [])
    game.day_turn("p3", "bottle-tree").play("p1", "place:p1")
    assert game.keys("p2") == ["place:p3"]


def test_an_insane_player_keeps_a_night_card_when_no_other_seat_is_free():
    game = position(p3={"sanity": 0}).nightfall(*QUIET).play("p1", "place:p1").play("p2", "place:p2")
    assert game.keys("p3") == ["place:p3"]


def test_nightmares_pass_the_insane_by_and_a_recovery_revives_them():
    game = position(p2={"sanity": 0}, p3={"sanity": 0}).night(p2="crows", p3="lullaby")
    assert (game["p2"].sanity, game["p2"].shown_phobias, game["p3"].sanity) == (0, set(), 1)


def test_the_key_passes_to_the_right():
    game = position().night()
    assert (game.state.round, game.state.dealer, game.waiting) == (2, "p3", ("p3",))


def test_an_insane_dealers_day_starts_with_the_next_sane_player():
    game = position(p3={"sanity": 0}).night().all_ready()
    assert (game.state.dealer, game.waiting) == ("p3", ("p1",))


def test_from_round_twelve_every_night_costs_everyone_one_more():
    assert position(round=11).night()["p1"].sanity == 6
    assert [player.sanity for player in position(round=12).night(p1="bella").view().players] == [3, 5, 5]


def test_with_the_house_rule_off_there_is_no_extra_cost_and_no_last_round():
    game = position(round=20, round_limit="off").night()
    assert (game["p1"].sanity, game.state.round, game.state.phase) == (6, 21, Phase.DAY)
