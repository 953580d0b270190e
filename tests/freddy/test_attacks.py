"""Attacks, defences, Who Is Freddy?, and the ends of the game."""

import pytest

from app.engine.freddy import GAME
from app.engine.freddy.card import Deck
from app.engine.game import IllegalAction
from tests.freddy.position import position, space

TRIO = "mind-over-freddy i-dont-believe knife"


def attacked(key, hand):
    return position(p1="gym: freddy razor-fingers axe", p2=f"gym+1: {hand}").play("p1", f"{key}:p2")


def test_a_fear_kills_from_anywhere_with_no_reply_and_exposes_freddy():
    game = position(p1="attic: freddy lightning", p2="crypt: mirror its-a-dream").play("p1", "fear:p2")
    assert (game.state.living(), game.waiting, game.view().freddy) == (["p1", "p3", "p4"], ("p1",), "p1")
    assert set(game.state.decks[Deck.A][-2:]) == {"mirror", "its-a-dream"}
    assert "mirror" not in repr(game.seen_by("p3")).lower()


def test_only_freddy_can_use_a_fear_razor_fingers_or_a_lone_weapon():
    assert position(p1="gym: lightning razor-fingers axe", p2="gym", p4="gym").keys("p1") == ["roll", "tale"]


@pytest.mark.parametrize(
    ("here", "there", "allowed"),
    [("gym", "gym+2", True), ("gym+2", "gym+3", False), ("gym+3", "gym+3", True)],
)
def test_other_attacks_need_a_shared_room_or_hallway_space(here, there, allowed):
    keys = position(p1=f"{here}: freddy razor-fingers axe mirror", p2=there).keys("p1")
    assert [key in keys for key in ("razor:p2", "weapon:p2", "mirror:p2")] == [allowed] * 3


def test_a_turn_has_one_attack_before_or_after_its_move():
    game = position(p1="attic: freddy lightning fire").play("p1", "fear:p2")
    assert "fear:p3" not in game.keys("p1") + game.roll("p1", 3).keys("p1")
    assert "fear:p2" in position(p1="attic: freddy lightning").roll("p1", 3).keys("p1")


@pytest.mark.parametrize(
    ("hand", "to_razor", "to_weapon"),
    [
        ("mirror", ["mirror"], ["mirror"]),
        (TRIO, ["trio", "block"], ["trio", "block"]),
        ("its-a-dream", ["dream"], ["dream"]),
        ("through-the-wall", ["wall"], ["wall"]),
        ("i-dont-believe", ["block"], []),
        ("mind-over-freddy", [], ["block"]),
        ("knife", [], []),
    ],
)
def test_each_attack_has_its_own_defences(hand, to_razor, to_weapon):
    for key, replies in (("razor", to_razor), ("weapon", to_weapon)):
        assert attacked(key, hand).keys("p2") == [*(f"defend:{reply}" for reply in replies), "succumb"]


def test_a_target_with_no_defence_is_asked_like_any_other():
    helpless, ready = attacked("razor", "study"), attacked("razor", "mirror")
    assert (helpless.waiting, helpless.keys("p1")) == (("p2",), [])
    assert (helpless.view("p1"), helpless.seen_by("p1")) == (ready.view("p1"), ready.seen_by("p1"))
    assert helpless.play("p2", "succumb").state.living() == ["p1", "p3", "p4"]


def test_a_block_spends_both_cards_and_leaves_freddy_where_he_is():
    game = attacked("razor", "i-dont-believe").play("p2", "defend:block")
    assert (game.at("p1"), game.waiting, len(game.state.living())) == (space("gym"), ("p1",), 4)
    assert game.state.decks[Deck.A][-2:] == ["razor-fingers", "i-dont-believe"]


def test_its_a_dream_sends_freddy_to_the_boiler_room():
    assert attacked("weapon", "its-a-dream").play("p2", "defend:dream").at("p1") == space("boiler-room")


def test_through_the_wall_escapes_to_any_other_space_which_does_nothing():
    game = attacked("razor", "through-the-wall")
    with pytest.raises(IllegalAction):
        game.play("p2", "defend:wall", space=space("gym+1"))
    assert game.play("p2", "defend:wall", space=space("foyer+2")).at("p2") == space("foyer+2")


@pytest.mark.parametrize(("hand", "means"), [("mirror", "mirror"), (TRIO, "trio")])
def test_the_mirror_or_the_trio_kills_freddy_in_attack_or_in_reply(hand, means):
    struck = position(turn="p2", p1="gym: freddy its-a-dream", p2=f"gym: {hand}").play("p2", f"{means}:p1")
    for game in (struck, attacked("razor", hand).play("p2", f"defend:{means}")):
        assert (game.result.winners, game.result.sides) == (("p2",), ("p2",))
        assert "Babysitter and Jock also survived" in game.result.summary
        assert len(game.view().hands) == 4


@pytest.mark.parametrize(
    ("hand", "means"), [("mirror", "mirror"), (TRIO, "trio"), ("freddy mirror", "mirror")]
)
def test_aimed_at_an_innocent_they_are_spent_and_harm_nobody(hand, means):
    game = position(p1=f"gym: study {hand}", p2="gym").play("p1", f"{means}:p2")
    assert (len(game.state.living()), game.view().exposed, game.view().players[1].odds) == (4, False, 0)
    assert not set(game.hand("p1")) & {"mirror", *TRIO.split()}


def massacre(p2="", p3=""):
    return position(p1="gym: freddy razor-fingers", p2=f"gym: {p2}", p3=f"gym: {p3}", p4="gym")


def test_razor_fingers_kill_several_in_the_order_named_and_are_spent_once():
    game = massacre().play("p1", "razor", targets=["p4", "p2"]).play("p4", "succumb").play("p2", "succumb")
    assert (game.state.living(), game.waiting) == (["p1", "p3"], ("p1",))
    assert game.state.decks[Deck.A].count("razor-fingers") == 3


@pytest.mark.parametrize("targets", [[], ["p2", "p2"], ["p1"], ["p9"]])
def test_razor_fingers_need_room_mates_each_named_once(targets):
    with pytest.raises(IllegalAction):
        massacre().play("p1", "razor", targets=targets)


def test_a_dream_stops_the_rest_of_the_razor_and_a_block_does_not():
    game = massacre("i-dont-believe", "its-a-dream").play("p1", "razor").play("p2", "defend:block")
    assert game.waiting == ("p3",)
    assert game.play("p3", "defend:dream").waiting == ("p1",)


def test_freddy_wins_once_he_has_killed_everyone():
    game = massacre().play("p1", "razor").play("p2", "succumb").play("p3", "succumb").play("p4", "succumb")
    assert (game.result.winners, game.result.sides) == (("p1",), ("p1", "freddy"))


def test_who_is_freddy_interrupts_any_turn_which_resumes_after_his_chance_to_reply():
    game = position(p1="library", p2="gym: who-is-freddy", p4="gym: freddy axe fire").roll("p1", 1)
    game.play("p2", "who")
    assert (game.view().freddy, game.waiting, game.keys("p1")) == ("p4", ("p4",), [])
    assert game.keys("p4") == ["weapon:p2", "spare"]
    game.play("p4", "weapon:p2").play("p2", "succumb")
    assert (game.keys("p1"), game.view().attacked) == (["pick:p3", "pick:p4"], False)


def test_who_is_freddy_may_be_asked_even_in_round_one_at_the_askers_risk():
    game = position(round=1, p2="gym: who-is-freddy", p4="crypt: freddy lightning").play("p2", "who")
    assert (game.keys("p4"), game.play("p4", "spare").keys("p1")) == (["fear:p2", "spare"], ["roll"])


def test_freddy_is_asked_even_when_he_has_no_attack():
    game = position(p2="gym: who-is-freddy", p4="crypt: freddy axe").play("p2", "who")
    assert (game.keys("p4"), game.play("p4", "spare").waiting) == (["spare"], ("p1",))


def test_a_player_killed_for_asking_in_their_own_turn_loses_the_rest_of_it():
    game = position(p1="study: who-is-freddy", p4="crypt: freddy rodents").roll("p1", 1).play("p1", "who")
    game.play("p4", "fear:p1")
    assert (game.waiting, game.keys("p2")) == (("p2",), ["roll", "tale"])


def test_freddy_may_expose_himself_and_then_the_card_is_only_a_word():
    game = position(p2="gym: who-is-freddy", p4="gym: freddy who-is-freddy").play("p4", "who")
    assert (game.view().freddy, game.waiting, game.keys("p2")) == ("p4", ("p1",), [])


def test_the_exposed_role_leaves_the_hand_and_is_replaced_only_if_it_was_the_last_a_card():
    assert position(p1="gym: freddy axe study").play("p1", "boiler").hand("p1")[:-1] == ["axe", "study"]
    assert position(p1="gym: freddy").play("p1", "boiler").hand("p1")[:-1] == ["hallway"]


def test_each_reply_has_a_clock_of_its_own():
    game = massacre()
    keys = [GAME.turn(game.state).key, GAME.turn(game.play("p1", "razor").state).key]
    assert len({*keys, GAME.turn(game.play("p2", "succumb").state).key}) == 3
