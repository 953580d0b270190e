"""Choosing characters, and the deck that goes with them."""

import json

import pytest

from app.engine.freddy import GAME
from app.engine.freddy.card import Deck, Kind
from app.engine.freddy.cards import CARDS
from app.engine.game import IllegalAction, MalformedAction
from tests.freddy.position import Position


def nightfall():
    return Position(GAME.setup(GAME.settle({"players": 3}), 0).state)


def test_a_player_takes_any_free_character_even_after_the_others_have_started_without_one():
    game = nightfall().play("p2", "start:gym").play("p3", "start:gym", character="nurse")
    assert [each.name for each in game.view().cast.values()] == ["Sleeper 1", "Sleeper 2", "Nurse"]
    game.play("p1", "start:attic", character="mailman")
    assert [each.name for each in game.view().cast.values()] == ["Mailman", "Mom", "Nurse"]
    assert [event.text for event in game.events[:2]] == [
        "Mailman nods off in the Attic.",
        "Sleeper 2 is Mom.",
    ]
    cards = [*game.state.decks[Deck.A], *(card for seat in game.state.players for card in game.hand(seat))]
    assert sorted(c for c in cards if CARDS[c].kind is Kind.FEAR) == ["drowning", "lightning", "rodents"]


def test_a_taken_or_unknown_character_is_refused():
    game = nightfall().play("p1", "start:gym", character="jock")
    with pytest.raises(IllegalAction, match="Jock has just been taken"):
        game.play("p2", "start:gym", character="jock")
    with pytest.raises(MalformedAction, match="mom, mailman"):
        game.play("p2", "start:gym", character="freddy")


def test_a_game_saved_by_the_first_release_keeps_its_deck_and_characters():
    saved = json.loads(GAME.save(nightfall().state))
    for added in ("deck", "cast", "uncast", "earlier_tales", "throw", "lesson"):
        del saved["state"][added]
    game = Position(GAME.load(json.dumps(saved)))
    assert (GAME.components(game.view()).copies["fire"], game.view().cast["p3"].name) == (2, "Babysitter")
    assert not any(action.args for action in GAME.actions(game.state, "p1"))
