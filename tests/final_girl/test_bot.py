"""The `normal` bot."""

from random import Random

from app.bots.final_girl import LEVELS
from app.bots.simulation import play_one
from app.engine.final_girl import GAME
from app.engine.final_girl.effects import Attack
from tests.final_girl.position import position


def hint(game):
    return LEVELS["normal"](game.view, GAME.actions(game.state, "girl"), Random(0))


def test_it_wins_some_games_and_loses_some_while_random_play_wins_none():
    def wins(level):
        return sum(
            bool(play_one(GAME.id, GAME.settle({}), {"girl": level}, seed).result.winners)
            for seed in range(24)
        )

    assert 5 <= wins("normal") <= 19
    assert wins("random") == 0


def test_it_leads_elves_toward_an_exit_and_says_why():
    decision = hint(position(girl="pond", elves={"pond": 2}).play("play:walk"))
    assert decision.action.key == "step:bridge:2"
    assert "Ice Bridge" in decision.reason


def test_it_pays_for_a_die_with_the_cards_it_would_miss_least():
    hand = ["furious-strike", "critical-blow", "short-rest", "search"]
    decision = hint(position(krampus="center", hand=hand, dice=[5, 3]).play("play:furious-strike"))
    assert (decision.action.key, sorted(decision.args["cards"])) == ("convert", ["search", "short-rest"])


def test_it_guards_against_an_attack():
    assert hint(position(krampus="center", hand=["guard"]).resolve(Attack())).action.key == "react:guard"


def test_it_does_not_pay_for_a_success_that_cindy_gets_free():
    game = position(
        options={"girl": "cindy"}, in_play=["light-on-the-snow"], hand=["sprint", "walk", "walk"], dice=[1, 3]
    )
    assert hint(game.play("play:sprint")).action.key == "accept"
