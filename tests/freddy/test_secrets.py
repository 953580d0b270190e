"""Nothing shows who Freddy is, but what a sharp player could work out."""

from itertools import count
from random import Random

import pytest

from app.engine.chance import Chance
from app.engine.freddy import GAME
from tests.conformance.play import random_game
from tests.freddy.position import Position, position
from tests.freddy.twins import redraw


def theft_of(card, hand="freddy axe"):
    for seed in count():
        game = position(p1="library", p2=f"gym: {hand}").roll("p1", 1)
        game.state.chance = Chance(seed)
        if card in game.play("p1", "pick:p2").hand("p1"):
            return game
    return None


def test_whoever_takes_the_role_card_is_freddy_and_only_the_old_freddy_knows():
    game = theft_of("freddy")
    assert [game.view(seat).freddy for seat in ("p1", "p2", "p3", "p4")] == ["p1", "p1", None, None]
    assert "boiler" not in game.play("p1", "end").keys("p2")


@pytest.mark.parametrize("seats", [(), ("p3",), ("p4",)])
def test_to_the_others_a_stolen_role_looks_like_any_stolen_a_card(seats):
    role, axe = theft_of("freddy"), theft_of("axe")
    assert (role.view(*seats), role.seen_by(*seats)) == (axe.view(*seats), axe.seen_by(*seats))
    assert GAME.turn(role.state) == GAME.turn(axe.state)


def test_a_hand_does_not_show_the_order_in_which_its_cards_came():
    assert theft_of("freddy").hand("p1")[:2] == ["freddy", "hallway"]


def test_a_player_who_tells_every_a_card_is_seen_to_be_innocent():
    assert position(p1="gym: axe study").play("p1", "tale", cards=["axe"]).view().players[0].odds == 0.25
    assert (
        position(p1="gym: axe study").play("p1", "tale", cards=["axe", "study"]).view().players[0].odds == 0
    )


def test_suspicion_follows_a_stolen_a_card():
    assert [player.odds for player in theft_of("axe").view().players] == [0.375, 0.125, 0.25, 0.25]


@pytest.mark.parametrize("players", range(3, 7))
def test_no_viewer_ever_rules_out_the_real_freddy(players):
    for seed in range(3):
        for step in random_game(GAME, GAME.settle({"players": players}), seed)[players:]:
            game = Position(step.before)
            for seats in [(), *((seat,) for seat in game.state.players)]:
                odds = {player.seat: player.odds for player in game.view(*seats).players}
                assert odds[game.state.freddy] > 0
                assert sum(odds.values()) == pytest.approx(1)


@pytest.mark.parametrize("players", range(3, 7))
def test_a_quiet_turn_looks_the_same_to_a_spectator_whoever_is_freddy(players):
    rng, compared = Random(0), 0
    for seed in range(3):
        for step in random_game(GAME, GAME.settle({"players": players}), seed):
            if step.action.kind in ("roll", "end") and not step.outcome.state.exposed:
                real, twin = Position(step.before), Position(redraw(step.before, frozenset(), rng))
                twin.state.chance = step.before.chance.copy()
                compared += twin.state.freddy != real.state.freddy
                for game in (real, twin):
                    game.play(step.action.seat, step.action.key)
                assert (real.view(), real.seen_by(), real.waiting) == (
                    twin.view(),
                    twin.seen_by(),
                    twin.waiting,
                )
    assert compared
