"""Each preview, warning and promise is compared with what then happens."""

import re
from collections import Counter
from random import Random

import pytest

from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD
from app.engine.last_friday.pieces import COLOURS, MANIAC, REWARDS
from app.engine.last_friday.state import Token
from app.presenters import last_friday as present
from tests.last_friday.positions import CORPSE, TRAP, Playing, at, crowded_position, lively_choice, position
from tests.last_friday.small_boards import RING
from tests.last_friday.test_presenters import group, offered, offers, page


def prompt(game, seat):
    view = game.view(seat)
    legends = GAME.components(view).legends
    return present.your_turn(
        offers(game, seat), view.asking, view.campers, view.walk, view.draft, view.sheet, view.chapter,
        legends, view.single,
    )  # fmt: skip


def killed(after):
    return {kill["colour"] for kill in after.told("kill")}


def check_move(game, action, after, seen):
    moves = group(game, action.seat, "move")
    choice = next(each for each in moves["choices"] if each["id"] == action.key)
    walked, clash = after.told("move")[0], game.state.circle in action.detail["circles"]
    numbers = re.findall(r"\d+", re.search(r"(?:past ([\d, and]+))?(?:, b|\. |$)", action.label)[1] or "")
    assert len(numbers) == len(set(numbers)), action.label
    seen["same circle twice"] += len(set(action.detail["circles"])) < len(action.detail["circles"])
    assert choice.get("risky") or not clash
    if str(game.state.circle) in walked["nodes"]:
        assert (action.seat in killed(after)) == moves["deadly"]
        seen["clash"] += 1
        return
    assert walked["to"] == choice.get("pauses", choice["nodes"])[0 if "pauses" in choice else -1]
    if "pauses" in choice:
        assert after.actions(action.seat, "take")
        seen["pause"] += 1
    else:
        assert bool(after.told("bury")) == choice.get("buries", False)


def check_confirmation(game, after, seen):
    draft, warning = game.view(MANIAC).draft, prompt(game, MANIAC).warning
    assert ("You will be struck down" in warning) == bool(after.told("caught"))
    if after.told("caught"):
        return
    assert set(draft.victims) == {kill["colour"] for kill in after.told("kill") if kill["cause"] == "maniac"}
    if game.state.round < 15 and not draft.decisive:
        assert set(draft.shown) == {
            each["circle"] for each in after.told("sighting") if each["cause"] != "caught"
        }
        seen["shown"] += bool(draft.shown)
    if draft.decisive:
        assert ("wins the game" in warning) == (after.winner == MANIAC)


def test_every_preview_is_what_then_happens():
    seen = Counter()
    for seed in range(48):
        rng = Random(seed)
        game = Playing(crowded_position(CURRENT_BOARD if seed % 3 == 0 else RING, seed % 4 + 1, rng))
        for dot in rng.sample(sorted(game.state.layout.next_dots), 12):
            game.state.tokens.setdefault(dot, Token("clue", rng.choice(["shovel", "trap", "sneakers"])))
        for _ in range(70):
            if not game.waiting:
                break
            action = lively_choice(game.state, rng)
            after = Playing(game.state).play(action.seat, action.key)
            if action.kind == "move":
                check_move(game, action, after, seen)
            elif action.kind == "push":
                assert killed(after) == set(action.detail["victims"])
                seen["push"] += 1
            elif (game.asking, action.kind) == ("prowl", "end") and game.view(MANIAC).draft.complete:
                check_confirmation(game, after, seen)
            if game.asking == "spare":
                playable = any(each.kind != "drop" for each in game.actions(action.seat))
                assert ("Play it now" in prompt(game, action.seat).ask) == playable
                assert ("play this one" in game.view().asking.text) == playable
                seen["spare", playable] += 1
            game = after
    wanted = {"same circle twice", "clash", "pause", "shown", "push", ("spare", True), ("spare", False)}
    assert set(+seen) == wanted


def test_killing_the_last_camper_outside_ends_the_chapter_and_not_the_game():
    game = position(1, 4, turn=MANIAC, cabins={"red": "camper"}, red="red-c", blue="d5").play(
        MANIAC, "step:5"
    )
    assert prompt(game, MANIAC).warning == "That ends the chapter."
    assert game.play(MANIAC, "end").winner is None


@pytest.mark.parametrize("clues", range(4))
def test_a_score_promises_as_many_peeks_as_are_then_offered(clues):
    tokens = {f"d{9 + n}": Token("clue", "trap") for n in range(clues)}
    game = position(2, 1, turn="red", tokens=tokens, red="d1", blue="d6").move("red", "d2")
    gain = game.told("score")[0]["gain"]
    peeks = len(game.answer("peek").told("peek"))
    assert peeks == min(clues, 2)
    assert (f"peek at {peeks} Clue" if peeks else "no unseen Clue") in gain


@pytest.mark.parametrize("lacks", range(4))
def test_a_score_promises_as_many_tokens_as_he_then_takes(lacks):
    tokens = dict.fromkeys(("d9", "d10", "d11"), CORPSE)
    game = position(2, 1, turn="red", tokens=tokens, hand=REWARDS[lacks:], red="d1").move("red", "d2")
    gain = game.told("score")[0]["gain"]
    taken = len(game.answer("reward").told("reward"))
    assert taken == min(lacks, 2)
    assert (f"takes back {taken} token" if taken else "no token") in gain


def test_a_peek_or_a_push_that_cannot_be_had_says_why():
    game = position(1, 5, red=at("d13", key="red"), blue="d1").move("red", "red-door").play("red", "open")
    assert game.told("forgone") == [{"question": "peek"}]
    game = position(3, 5, tokens={"d5": TRAP, "d6": TRAP}, predestined="blue", red="d5", blue="d1")
    assert game.move("red", "d6").told("forgone") == [{"question": "push"}]


def test_a_spare_shovel_with_no_corpse_says_why_and_its_dots_glow_at_once():
    game = position(1, 9, tokens={"d3": Token("clue", "shovel")}, red=at("d2", "shovel"), blue="d12")
    game.move("red", "d3").play("red", "take")
    assert "no corpse one step away" in prompt(game, "red").ask
    assert all("token" not in choice for choice in group(game, "red", "drop")["choices"])


def test_the_track_sheet_tells_a_push_and_a_plot_twist_from_speed():
    game = position(3, 5, round=15, single=True, hand=["twist"], predestined="blue", red="d5", blue="d1")
    game.move("red", "d6").play("red", "push:4").play("red", "end").move("blue", "d24")
    game.prowl(3).answer("clue").prowl("twist", 2)
    last = re.findall(r"<li.*?</li>", page(game, MANIAC)["sheet"])[-1]
    assert re.sub(r"<.*?>", "", last) == "pushed 4 3 Twist 2"


def test_a_fatal_push_is_marked_and_named():
    game = position(3, 5, predestined="blue", red="d5", blue="d1").move("red", "d6")
    [pushes] = offered(game, "red")["groups"]
    assert pushes["deadly"]
    assert prompt(game, "red").warning == "A push across Marcie kills them."


def test_a_fatal_turn_of_his_is_not_confirmed_where_a_safe_one_is():
    game = position(2, 4, turn=MANIAC, red="d5").play(MANIAC, "step:5")
    buttons = [(each.id, each.primary, each.fatal) for each in prompt(game, MANIAC).buttons]
    assert buttons == [("end", False, True), ("undo", True, False)]


def only(game, seat):
    view = game.view(seat)
    answer = present.only_answer(offers(game, seat), view.asking, view.walks)
    return answer and answer.key


def test_an_only_answer_is_given_unless_that_would_tell_a_secret_or_kill():
    game = position(1, 9, red="d2", blue="d12")
    assert only(game, "red") is None
    assert only(game.move("red", "d3", "d4", end=False), "red") == "end"
    game = position(1, 5, turn=MANIAC, tokens={"d5": TRAP}, red="d12")
    assert (game.keys(MANIAC), only(game, MANIAC)) == (["step:6"], None)
    game = position(3, 5, tokens={"d5": TRAP}, predestined="blue", red="d5", blue="d1").move("red", "d6")
    assert (game.keys("red"), only(game, "red")) == (["push:6"], None)


@pytest.mark.parametrize("order", ["printed", "free"])
@pytest.mark.parametrize(
    ("seat", "aim", "rule"),
    [("red", "Get three campers", "Crossing him kills you."), (MANIAC, "Kill three", "Crossing kills.")],
)
def test_a_lesson_begins_with_the_aim_teaches_what_kills_in_time_and_ends_with_the_game(
    seat, aim, rule, order
):
    mine = set(COLOURS) if seat == "red" else {MANIAC}
    for seed in range(2):
        game, rng = (
            Playing(GAME.setup(GAME.settle({"lesson": "on", "order": order}), seed).state),
            Random(seed),
        )
        read = []
        while game.waiting:
            card = present.lesson(game.view(seat))
            assert len(card.title + card.text) <= 160
            if not mine.isdisjoint(game.waiting):
                read.append(card)
                if "lf-token" in card.points_at:
                    assert "lf-token" in page(game, game.waiting[0])["prompt"]
            action = lively_choice(game.state, rng)
            game.play(action.seat, action.key)
            assert not game.told("kill") or rule in [card.title for card in read]
        steps = [card.step for card in read]
        assert read[0].title.startswith(aim)
        assert any("Drag the map" in card.text for card in read)
        assert steps == sorted(steps)
        assert set(steps) == set(range(1, read[0].steps + 1))
        assert present.lesson(game.view(seat)) is None
