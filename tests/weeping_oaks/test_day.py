"""The deal and the Day."""

import json
from collections import Counter

import pytest

from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.decks import BOXES
from app.engine.weeping_oaks.state import Finding, Phase
from tests.weeping_oaks.position import Position, position


def test_the_box_holds_the_cards_that_the_docs_list():
    box = BOXES[1]
    assert (len(box.artifacts), len(box.phobias) * box.phobia_copies, len(box.scale)) == (12, 36, 7)
    assert sorted(artifact.change for artifact in box.artifacts.values() if artifact.phobia) == [-1, -1, 1, 1]
    day = Counter(card.effect for card in box.day.values())
    assert day == {
        "search": 12,
        "look": 8,
        "peek": 4,
        "ask": 4,
        "steal": 4,
        "pass": 2,
        "recovery": 10,
        "ward": 4,
    }
    night = Counter(card.effect for card in box.night.values())
    assert night == {"nightmare": 28, "quiet": 5, "recovery": 7, "vision": 8}
    fears = Counter(card.phobia.id for card in box.night.values() if card.phobia)
    assert fears == dict.fromkeys(box.phobias, 2)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal_hides_three_artifacts_and_gives_each_player_four_phobias_and_a_day_card(players):
    for seed in range(10):
        game = Position(GAME.setup(GAME.settle({"players": players}), seed).state)
        assert (len(game.state.hidden), len(game.state.pile)) == (3, 9)
        for seat, player in game.state.players.items():
            assert (len(set(player.phobias)), len(player.day_cards), player.sanity) == (4, 1, 6)
            shown = json.dumps(GAME.show(game.view(seat)))
            assert not any(f'"{artifact}"' in shown for artifact in game.state.hidden)
        assert game.waiting == (game.state.dealer,)


def test_any_seat_may_be_the_first_dealer():
    dealers = {GAME.setup(GAME.settle({}), seed).state.dealer for seed in range(20)}
    assert dealers == {"p1", "p2", "p3", "p4"}


def test_rivals_see_only_the_count_rise_when_an_artifact_is_drawn():
    game = position(pile=["watch", "doll"]).day_turn("p1", "attic")
    assert (game["p1"].day_cards, game["p1"].artifacts) == (["horseshoe"], {"watch"})
    assert (game.view("p2").players[0].artifacts, game.view("p2").players[0].known_artifacts) == (1, ())
    assert "watch" in game.told("p1")
    assert "watch" not in game.told("p2").lower()
    assert game.view().day_deck.top_discard == "attic"


def test_the_held_card_may_be_played_in_place_of_the_drawn_one():
    game = position().play("p1", "draw")
    drawn = game["p1"].day_cards[1]
    game.play("p1", "play:horseshoe")
    assert (game["p1"].day_cards, game["p1"].wards, game.waiting) == ([drawn], 1, ("p2",))


def test_a_draw_from_an_empty_pile_is_a_look_at_a_chosen_rival():
    game = position(pile=[], p3={"artifacts": ["watch"]}).day_turn("p1", "attic", "p3")
    assert game.findings("p1") == {"watch": Finding.SEEN}
    assert game["p3"].artifacts == {"watch"}


def test_the_owner_learns_which_artifact_was_seen_and_nobody_else_does():
    game = position(p2={"artifacts": ["watch"]}).day_turn("p1", "keyhole", "p2")
    assert ["Watch" in game.told(seat) for seat in ("p1", "p2", "p3")] == [True, True, False]


@pytest.mark.parametrize("card", ["attic", "keyhole", "inventory", "blown-fuse", "poltergeist"])
def test_a_card_with_no_target_does_nothing(card):
    game = position(pile=[]).day_turn("p1", card)
    assert "comes to nothing" in game.told()
    assert (game.findings("p1"), game.waiting) == ({}, ("p2",))


def test_whoever_peeked_at_the_pile_knows_who_draws_those_artifacts():
    game = position(pile=["watch", "doll", "bell"]).day_turn("p1", "inventory").day_turn("p2", "attic")
    assert (game.view("p1").players[1].known_artifacts, game.view("p1").known_pile) == (("watch",), ("doll",))
    assert game.view("p3").known_pile == ()


def test_asking_tells_only_the_asker_who_holds_an_artifact():
    game = position(p3={"artifacts": ["watch"]}).day_turn("p1", "seance", "watch")
    assert "the Doctor holds the Stopped Watch" in game.told("p1")
    assert "watch" not in game.told("p3").lower()


def test_an_artifact_that_nobody_holds_may_be_in_the_pile_or_hidden():
    assert position().day_turn("p1", "seance", "coin").findings("p1") == {"coin": Finding.UNHELD}
    assert position().day_turn("p1", "seance", "watch").findings("p1") == {"watch": Finding.UNHELD}


def test_an_artifact_that_nobody_holds_is_hidden_once_the_pile_is_gone():
    assert position(pile=[]).day_turn("p1", "seance", "coin").findings("p1") == {"coin": Finding.HIDDEN}


def test_an_insane_player_can_be_robbed_and_keeps_their_note_of_it():
    game = position(p2={"sanity": 0, "artifacts": ["watch"]}).day_turn("p1", "blown-fuse", "p2")
    assert (game["p1"].artifacts, game["p2"].artifacts) == ({"watch"}, set())
    assert game.findings("p2") == {"watch": Finding.SEEN}
    assert "watch" not in game.told("p3").lower()


def test_an_onlooker_cannot_tell_which_artifact_was_stolen():
    loot, sights = set(), set()
    for seed in range(8):
        game = position(seed=seed, p3={"artifacts": ["watch", "doll"]}).day_turn("p1", "seance", "watch")
        game.day_turn("p2", "blown-fuse", "p3")
        loot |= game["p2"].artifacts
        sights.add(tuple(player.known_artifacts for player in game.view("p1").players))
    assert (loot, sights) == ({"watch", "doll"}, {((), (), ())})


def test_artifacts_pass_to_the_left_all_at_once():
    game = position(p1={"artifacts": ["watch"]}, p2={"artifacts": ["doll"]}).day_turn("p1", "poltergeist")
    assert [game[seat].artifacts for seat in ("p1", "p2", "p3")] == [set(), {"watch"}, {"doll"}]
    assert "doll" not in game.told("p1").lower()


def test_a_recovery_stops_at_sound_mind():
    assert position(p1={"sanity": 5}).day_turn("p1", "laudanum", "p1")["p1"].sanity == 6


def test_a_revived_player_takes_their_turn_in_the_same_day():
    game = position(p2={"sanity": 0}).day_turn("p1", "laudanum", "p2")
    assert (game["p2"].sanity, game.waiting) == (2, ("p2",))


def test_an_empty_day_deck_is_made_again_from_its_discards():
    game = position()
    game.state.day_deck.cards, game.state.day_deck.discards = [], ["attic", "well"]
    game.play("p1", "draw")
    assert {game["p1"].day_cards[1], *game.state.day_deck.cards} == {"attic", "well"}
    assert game.state.day_deck.discards == []


def test_night_falls_after_the_last_sane_player():
    game = position(p3={"sanity": 0}).day_turn("p1", "salt").day_turn("p2", "bottle-tree")
    assert (game.state.phase, game.waiting) == (Phase.NIGHT, ("p1",))
