"""The trade window."""

import json

import pytest

from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.state import Finding, Phase
from tests.weeping_oaks.position import WRONG, position

BUYER = {"sanity": 0, "artifacts": ["watch", "doll"]}
SELLER = {"card": "laudanum"}


def test_a_trade_swaps_an_artifact_for_sanity_and_the_seller_draws_again():
    game = position(p1=BUYER, p2=SELLER).night().play("p1", "offer:p2:watch")
    drawn = game.state.day_deck.cards[0]
    game.play("p2", "accept:p1")
    assert (game["p1"].sanity, game["p1"].artifacts, game["p2"].artifacts) == (2, {"doll"}, {"watch"})
    assert (game["p2"].day_cards, game.findings("p2")) == ([drawn], {"watch": Finding.SEEN})
    assert "trades an artifact" in game.told("p3")
    assert "watch" not in game.told("p3").lower()


def test_an_offer_is_known_to_its_two_parties_and_its_artifact_to_the_buyer():
    game = position(p1=BUYER, p2=SELLER).night().play("p1", "offer:p2:watch")
    assert game.witnesses == {"p1", "p2"}
    offers = [[offer.artifact for offer in game.view(seat).offers] for seat in ("p1", "p2", "p3")]
    assert offers == [["watch"], [None], []]
    assert "watch" not in game.told("p2").lower()


def test_a_declined_offer_looks_like_an_impossible_one():
    def buyers_sight(seller):
        game = position(p1=BUYER, p2=seller).night().play("p1", "offer:p2:watch").play("p2", "ready")
        return game.view("p1"), game.keys("p1"), game.told("p1")

    assert buyers_sight(SELLER) == buyers_sight({"card": "attic"})


def test_a_seller_may_agree_in_advance_and_it_looks_like_being_ready():
    ready, selling = (position(p1=BUYER, p2=SELLER).night().play("p2", key) for key in ("ready", "sell"))
    assert ready.view("p1") == selling.view("p1")
    assert selling.play("p1", "offer:p2:doll")["p2"].artifacts == {"doll"}
    assert not selling.view("p2").hands[0].selling


def test_a_ready_player_may_still_accept():
    game = position(p1=BUYER, p2=SELLER).night().play("p2", "ready").play("p1", "offer:p2:watch")
    assert game.keys("p2") == ["accept:p1", "decline", "ready"]


@pytest.mark.parametrize("answer", ["accept:p1", "decline", "ready"])
def test_an_offer_waits_for_a_seller_who_was_ready_and_outlasts_its_buyers_ready(answer):
    game = position(p1=BUYER, p2=SELLER).night().play("p2", "ready").play("p3", "ready")
    clock = GAME.turn(game.state).key
    game.play("p1", "offer:p2:watch").play("p1", "ready")
    game.state = GAME.load(GAME.save(game.state))
    assert (game.waiting, len(game.view("p1").offers)) == (("p2",), 1)
    assert GAME.turn(game.state).key != clock
    game.play("p2", answer)
    assert (game.state.phase, game["p1"].sanity) == (Phase.DAY, 2 if answer == "accept:p1" else 0)


def test_declining_ends_the_offer_and_leaves_an_insane_seller_free_to_recover():
    game = position(p1=BUYER, p2=SELLER | {"sanity": 0}).night().play("p1", "offer:p2:watch")
    game.play("p2", "decline")
    assert (game.view("p1").offers, game.witnesses) == ((), {"p1", "p2"})
    assert "does not sell" in game.told("p1")
    assert not any(key.startswith("offer:p2") for key in game.keys("p1"))
    assert game.play("p2", "recover")["p2"].sanity == 2


def test_a_recalled_seller_with_nothing_to_sell_looks_like_one_who_will_not():
    def sights(seller):
        game = position(p1=BUYER, p2=seller).night().play("p2", "ready")
        for seat, key in (("p1", "offer:p2:watch"), ("p2", "decline")):
            game.play(seat, key)
            yield [(game.view(each), game.keys(each), game.told(each)) for each in ("p1", "p3")]

    assert list(sights(SELLER)) == list(sights({"card": "attic"}))


def test_nobody_waits_for_the_answer_to_an_offer_that_has_lapsed():
    game = position(p1=BUYER, p2=SELLER).night().play("p3", "ready")
    game.play("p1", "offer:p3:watch").play("p1", "offer:p2:watch").play("p2", "accept:p1")
    assert game.waiting == ("p1", "p2")


def test_a_window_saved_by_release_1_0_plays_on():
    game = position(p1=BUYER, p2=SELLER).night().play("p1", "offer:p2:watch")
    game.state.market.ready.add("p2")
    added = {"declined", "recalled", "dread", "lesson"}
    saved = json.loads(
        GAME.save(game.state), object_hook=lambda part: {k: part[k] for k in part if k not in added}
    )
    game.state = GAME.load(json.dumps(saved))
    assert game.play("p2", "accept:p1").all_ready().state.phase is Phase.DAY


def test_a_buyer_completes_one_trade_a_window():
    game = position(p1=BUYER, p2=SELLER, p3={"card": "brandy"}).night()
    game.play("p1", "offer:p2:watch").play("p1", "offer:p3:watch").play("p2", "accept:p1")
    assert (game.keys("p1"), game.keys("p3"), game.view("p3").offers) == (["ready"], ["ready"], ())


def test_a_player_makes_at_most_three_offers_a_window():
    game = position(6, p1=BUYER).night()
    for seller in ("p2", "p3", "p4"):
        game.play("p1", f"offer:{seller}:watch")
    assert game.keys("p1") == ["ready"]


def test_a_player_of_sound_mind_cannot_buy():
    assert position(p1=BUYER, p2={"artifacts": ["bell"]}).night().keys("p2") == ["ready"]


def test_only_an_insane_player_may_play_their_own_recovery_in_the_window():
    game = position(p1={"sanity": 0, "card": "brandy"}, p2={"sanity": 1, "card": "laudanum"}).night()
    assert "recover" not in game.keys("p2")
    game.play("p1", "recover")
    assert (game["p1"].sanity, len(game["p1"].day_cards), game.state.day_deck.discards) == (1, 1, ["brandy"])


def test_the_window_waits_for_everyone_whatever_they_hold_and_offers_die_with_it():
    game = position(p1=BUYER).night().play("p1", "offer:p2:watch")
    assert game.waiting == ("p1", "p2", "p3")
    game.all_ready()
    assert (game.state.phase, game.view("p1").offers) == (Phase.DAY, ())


def test_the_window_stays_shut_when_all_can_see_that_nobody_could_buy():
    assert position(p1={"sanity": 2}, p2=SELLER | {"artifacts": ["bell"]}).night().state.phase is Phase.DAY


def test_a_spoiler_neither_buys_nor_sells():
    game = (
        position(p1=SELLER | {"artifacts": ["bell"]}, p2=BUYER).play("p1", "guess", artifacts=WRONG).night()
    )
    assert (game.waiting, game.keys("p1")) == (("p2", "p3"), [])
    assert game.keys("p2") == ["ready", "offer:p3:doll", "offer:p3:watch"]
