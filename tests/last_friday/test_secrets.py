"""The ways that a secret could reach the wrong side. The conformance suite's twins cover the rest."""

import json
from dataclasses import asdict
from random import Random

import pytest

from app.engine.game import UNDO, IllegalAction
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.pieces import COLOURS, WELCOME_FACES
from app.engine.last_friday.state import FIRST_RULES, Token
from tests.last_friday.positions import LANTERN, TRAP, at, lively_choice, new_game, position

EVERYBODY = ("maniac", *COLOURS)


def received(game, *seats):
    """Everything that the holder of `seats` has been sent, as text."""
    seats = seats or COLOURS
    events = [(e.kind, e.text, e.mark, e.data) for e in game.events if e.reaches(frozenset(seats))]
    actions = [asdict(action) for seat in seats for action in game.actions(seat)]
    return json.dumps([GAME.show(game.view(*seats)), events, actions, asdict(GAME.turn(game.state))])


def pair(chapter, one, other, **rest):
    """Two games that differ only in where he is."""
    return [position(chapter, circle, could_be=[one, other], **rest) for circle in (one, other)]


def test_s39_two_unrevealed_routes_send_the_campers_the_same_bytes():
    one, other = position(red="d20"), position(red="d20")
    for round, (these, those) in enumerate(
        [(["start:6", 7], ["start:6", 5]), ([8], [4]), ([9], [5]), ([10], [6])]
    ):
        for game, lines in (one, these), (other, those):
            game.move("red", "d20" if round % 2 else "d21").prowl(*lines).answer("clue")
        assert received(one) == received(other)
    assert received(one, "maniac") != received(other, "maniac")


def test_l1_the_fatal_step_is_offered_like_any_other():
    fatal, harmless = pair(1, 3, 9, red="d3")
    assert "move:d4" in fatal.keys("red")
    assert received(fatal) == received(harmless)


def test_l2_a_refusal_is_the_same_wherever_he_is_and_a_fatal_step_is_accepted():
    messages = set()
    for game in pair(1, 3, 9, red="d3", blue="d20"):
        for seat, key in ("red", "move:d4:d5:d6"), ("blue", "move:d21"), ("red", "step:4"):
            with pytest.raises(IllegalAction) as refusal:
                game.play(seat, key)
            messages.add(str(refusal.value))
    assert len(messages) == 1
    assert position(1, 3, red="d3", blue="d20").move("red", "d4").corpses == {"d4"}


def test_l3_l4_l5_nobody_can_tell_that_he_is_drafting():
    game = position(1, 13, round=3, turn="maniac", hand=["axe", "speed"], red="d14", blue="d1")
    before = received(game)
    for key in "speed", "undo", "axe:red", "step:14", "step:15", "undo":
        game.play("maniac", key)
        assert (game.outcome.witnesses, list(game.outcome.events)) == ({"maniac"}, [])
        assert received(game) == before


def test_taking_back_the_whole_draft_restores_the_state():
    game = position(1, 4, turn="maniac", hand=["speed"], red="d5", blue="d1")
    before = game.state
    assert game.play("maniac", "step:5", "speed", "undo", "undo").state == before


def test_l4_l17_the_campers_cannot_tell_whether_he_used_his_rage():
    stopped, raged = pair(1, 4, 5, turn="maniac", red="d5", blue="d20")
    assert received(stopped.prowl(5)) == received(raged.prowl(4, 3))


def test_l6_he_is_asked_only_when_either_answer_becomes_public():
    near = position(4, 3, hand=["invisible"], red=at("d3", "hearing")).play("red", "hearing")
    missed = position(4, 9, hand=["invisible"], red=at("d3", "lantern")).play("red", "lantern:d4")
    assert near.waiting == missed.waiting == ("red",)
    for answer in "invisible", "show":
        game = position(4, 4, hand=["invisible"], red=at("d3", "lantern")).play("red", "lantern:d4")
        assert [event.audience for event in game.play("maniac", answer).outcome.events] == [None]


def test_l7_l17_a_cornered_maniac_confirms_his_turn_like_a_free_one():
    stuck, free = pair(1, 5, 9, tokens={"d5": TRAP, "d6": TRAP}, red="d20")
    assert stuck.move("red", "d21").waiting == free.move("red", "d21").waiting == ("maniac",)
    assert received(stuck.prowl()) == received(free.prowl(10))


def test_l8_l24_his_fields_are_absent_from_other_views_not_blank():
    game = position(1, 4, turn="maniac", red="d20")
    secrets = {"position", "sheet", "draft", "trail"}
    assert secrets <= set(GAME.show(game.view("maniac")))
    for view in game.view("red"), game.view(), GAME.bot_view(game.state, "red"):
        assert not {*secrets, "deduction"} & set(GAME.show(view))


def test_l9_only_his_draft_can_be_taken_back():
    state, rng, takers = new_game(chapters="3").state, Random(0), set()
    while not state.verdict:
        takers |= {
            (a.seat, bool(state.draft)) for s in EVERYBODY for a in GAME.actions(state, s) if a.kind == UNDO
        }
        state = GAME.apply(state, lively_choice(state, rng), {}).state
    assert takers == {("maniac", True)}


def test_l10_l11_the_order_and_faces_of_the_welcome_tokens_do_not_show():
    dots = load_board().survey.welcome_dots
    layouts = [dict(zip(order, WELCOME_FACES, strict=True)) for order in (dots, dots[::-1])]
    one, other = (
        new_game().answer("cards", "boat").play("maniac", "welcome", layout=layout) for layout in layouts
    )
    assert received(one) == received(other)


def test_l12_l13_nothing_sent_depends_on_the_seed_or_the_pile():
    one, other = (new_game(seed).answer("cards") for seed in (1, 2))
    assert one.state.pile != other.state.pile
    assert received(one, *EVERYBODY) == received(other, *EVERYBODY)
    assert one.view().pile == 30


def test_l14_a_peek_reaches_every_camper_but_neither_him_nor_a_spectator():
    def peeked(face):
        game = position(1, 5, red=at("d13", key="red"), tokens={"d1": Token("clue", face)})
        return game.move("red", "red-door").play("red", "open").play("blue", "peek:d1")

    one, other = peeked("trap"), peeked("shovel")
    assert received(one, "maniac") == received(other, "maniac")
    assert received(one, "spectator") == received(other, "spectator")
    assert (one.face("d1", "brown"), one.view("maniac").tokens[0].peeked) == ("trap", True)


def test_l15_kills_are_told_in_colour_order_whichever_way_he_came():
    up, down = pair(1, 4, 6, turn="maniac", red="d6", yellow="d5", blue="d20")
    assert received(up.prowl(5, 6)) == received(down.prowl(5, 4))
    assert [kill["colour"] for kill in up.told("kill")] == ["red", "yellow"]


def test_l16_shadow_looks_the_same_when_he_tells_the_truth():
    true, false = pair(2, 4, 5, round=3, turn="maniac", hand=["shadow"], red="d20")
    assert received(true.prowl(5, "shadow:5")) == received(false.prowl(6, "shadow:5"))


def test_l17_the_swim_and_the_passage_do_not_show():
    swum, walked = pair(2, 18, 21, turn="maniac", red="d1")
    assert received(swum.prowl("step:20.swim")) == received(walked.prowl(20))
    assert [game.view("maniac").sheet.may_swim for game in (swum, walked)] == [False, True]


def test_l18_the_axe_leaves_a_face_down_key_until_it_is_turned_over():
    game = position(1, 12, turn="maniac", hand=["axe"], red="d3", tokens={"d4": Token("welcome", "red")})
    assert [token.dot for token in game.prowl(13, "axe:red").view("red").tokens] == ["d4"]
    assert (game.move("red", "d4").play("red", "take").camper("red").key, game.view().tokens) == (None, ())


def test_l19_a_bots_view_is_the_same_wherever_he_is():
    one, other = pair(1, 3, 9, help=False, red="d3")
    assert GAME.bot_view(one.state, "red") == GAME.bot_view(other.state, "red")


def test_l20_under_the_first_rules_a_sighting_in_the_light_does_not_say_whether_he_stopped_there():
    stayed, passed = pair(
        1, 2, 3, turn="maniac", hand=["speed"], tokens={"d5": LANTERN}, rules=FIRST_RULES, red="d20"
    )
    assert received(stayed.prowl("speed", 3, 4)) == received(passed.prowl("speed", 4, 3))


def test_l22_his_trail_stays_secret_across_chapters_until_the_game_is_over():
    game = (
        position(1, 4, turn="maniac", cabins={"red": "camper"}, red="red-a", blue="d5")
        .prowl(5)
        .answer("cards")
    )
    assert game.prowl(6).view("red").trail is None
    game.state = GAME.concede(game.state, "campers").state
    legs = [(leg.chapter, leg.round, leg.circles) for leg in game.view().trail]
    assert legs == [(1, 0, (4,)), (1, 1, (4, 5)), (2, 0, (5,)), (2, 1, (5, 6))]


def test_l23_a_near_miss_is_kept_for_the_replay():
    near, far = (game.move("red", "d4") for game in pair(1, 4, 9, red="d3"))
    assert [(e.audience, e.mark) for e in near.events if e.kind == "near_miss"] == [
        (frozenset(), "Near miss")
    ]
    assert received(near) == received(far)


def test_l24_the_directors_view_has_only_confirmed_moves_and_has_them_late():
    game = position(red="d20", tokens={"d1": Token("clue", "trap", "campers"), "d2": Token("welcome", "red")})
    game.move("red", "d21").prowl("start:6", 7).move("red", "d20").prowl(8).move("red", "d21")
    undrafted = GAME.directors_view(game.state, 0)
    assert GAME.directors_view(game.play("maniac", "step:9").state, 0) == undrafted
    assert [GAME.directors_view(game.state, delay).position for delay in (0, 1, 2)] == [8, 7, None]
    assert [token.face for token in undrafted.tokens] == [None, None]


def test_the_replays_view_knows_every_face():
    game = position(1, 4, red="d20", tokens={"d1": Token("clue", "trap"), "d2": Token("welcome", "red")})
    assert [token.face for token in game.view(*EVERYBODY).tokens] == ["trap", "red"]


def test_his_sheet_says_what_the_next_reveal_will_show():
    game = position(1, 8, due=5, round=3, turn="maniac", red="d20")
    assert (game.view("maniac").sheet.due, asdict(game.view().next_reveal)) == (5, {"round": 3, "shows": 0})
    assert game.play("maniac", "step:9").view("maniac").draft.shown == (5,)
    assert (game.prowl().view("maniac").sheet.due, asdict(game.view().next_reveal)) == (
        9,
        {"round": 6, "shows": 3},
    )


def test_the_turn_key_lasts_through_his_draft_and_his_clue():
    game = position(1, 8, round=3, turn="maniac", red="d20")
    key = GAME.turn(game.state).key
    assert GAME.turn(game.prowl(9).state).key == key
    assert GAME.turn(game.answer("clue").state).key != key
