"""What the screen says, against what the rules then do."""

from dataclasses import asdict
from random import Random
from types import SimpleNamespace

import pytest

from app.bots.bot import levels
from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.decks import BOXES
from app.presenters import weeping_oaks as present
from app.presenters.weeping_oaks.people import suspects, with_names
from tests.weeping_oaks.position import long_game, position

BOX = BOXES[1]
NAMES = {"p1": "Ann", "p2": "Ben", "p3": "Cat", "p4": "Bot 4", "p5": "Eve", "p6": "Fay"}
BUYER = {"sanity": 2, "artifacts": ["watch"]}


def screen(state, seat):
    offers = [SimpleNamespace(id=action.key, **asdict(action)) for action in GAME.actions(state, seat)]
    return GAME.view(state, frozenset({seat})), offers, [seat]


def prompt(state, seat):
    return present.prompt(*screen(state, seat), NAMES, BOX)


def buttons(game, seat):
    return {each.label: each.action.key for each in prompt(game.state, seat).buttons}


def preview(state, action):
    return next(
        each for each in prompt(state, action.seat).pairings if each.button.action.key == action.key
    ).preview


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_night_card_leaves_its_sleeper_where_the_preview_said(players):
    kept = dreadful = 0
    for seed in range(8):
        promised = {}
        for before, action, outcome in long_game(players, seed):
            if action.kind != "place":
                continue
            target = action.detail["target"]
            promised[target] = preview(before, action)
            if target == action.seat:
                kept += 1
                assert len(promised[target].sanity) == 1
            if len(promised) == players:
                dreadful += before.round >= 12
                for seat, said in promised.items():
                    now, was = outcome.state.players[seat], before.players[seat]
                    assert now.sanity in said.sanity
                    assert str(now.sanity) in said.text
                    assert now.night_card.change + now.night_card.dread == now.sanity - was.sanity
                    if now.night_card.by == seat:
                        assert said.warning == (now.insane and not was.insane)
                promised = {}
    assert kept
    assert dreadful


@pytest.mark.parametrize("players", [2, 5])
def test_every_day_card_does_what_its_preview_said(players):
    for before, action, _ in (step for seed in range(3) for step in long_game(players, seed)):
        if action.kind != "play":
            continue
        seat = action.seat
        for pairing in prompt(before, seat).pairings:
            said, outcome = pairing.preview, GAME.play(before, seat, pairing.button.action.key)
            was, now = before.players[seat], outcome.state.players[seat]
            clues = [
                e.data["artifacts"] for e in outcome.events if e.kind == "clue" and e.data["seat"] == seat
            ]
            learned = {each for clue in clues for each in clue} - set(was.notebook)
            assert ("does nothing" in said.text) == ("comes to nothing" in outcome.events[0].text)
            assert ("wasted" in said.text) == ("wasted" in outcome.events[0].text)
            assert (
                said.text.startswith(("You draw", "You take")) == (len(now.artifacts) > len(was.artifacts))
                or "move left" in said.text
            )
            if said.sanity:
                assert said.sanity == (outcome.state.players[pairing.target].sanity,)
            if said.warning or "nothing new" in said.text or "as you know" in said.text:
                assert not learned
            if "as you know" in said.text:
                assert all(BOX.artifacts[each].mention in said.text for each in clues[0])
            if "You see the top" in said.text:
                assert f"top {len(clues[0])} " in said.text
            if "next nightmare" in said.text:
                assert f"costs {now.wards} less" in said.text
            if "move left" in said.text:
                assert ("get none" in said.text) == (not clues)
                assert ("give none" in said.text) == (was.artifacts <= now.artifacts)


def test_every_kind_of_action_has_a_button_and_the_sheet_warns_only_of_wrong_guesses():
    for state, action, _ in long_game(4, 1):
        shown = prompt(state, action.seat)
        keys = {each.action.key for each in [*shown.buttons, *(pairing.button for pairing in shown.pairings)]}
        assert action.key in keys or action.kind in ("abstain", "decline", "ready")
        sheet = present.artifact_sheet(GAME.view(state, frozenset({action.seat})), [action.seat], BOX)
        assert not set(sheet.warnings) & set(state.hidden)
        assert all("your own hand" in sheet.warnings[each] for each in state.players[action.seat].artifacts)
        assert sorted(sheet.solved) in ([], list(state.hidden))


def test_decline_and_ready_are_each_called_what_they_do():
    game = position(p1=BUYER, p2={"card": "brandy", "sanity": 0}).night().play("p1", "offer:p2:watch")
    assert buttons(game, "p2") == {
        "Sell to Ann": "accept:p1",
        "Decline": "decline",
        "Play it on yourself": "recover",
    }
    assert "stands until Ben the Sceptic" in prompt(game.play("p1", "ready").state, "p1").text
    assert buttons(game.play("p2", "decline"), "p2") == {
        "Stay, and will sell": "sell",
        "Stay insane": "ready",
        "Play it on yourself": "recover",
    }


def test_the_page_answers_by_itself_only_where_that_tells_no_secret():
    def automatic(game, seat):
        shown = prompt(game.state, seat)
        return any(each.automatic for each in [*shown.buttons, *(each.button for each in shown.pairings)])

    assert not automatic(position(p1=BUYER).night(), "p2")
    for card in ("brandy", "attic"):
        assert automatic(position(p1={"sanity": 0}, p2={"card": card}).night(), "p2")
    game = position().nightfall("cicadas").play("p1", "place:p1")
    assert not automatic(game, "p2")
    assert automatic(game.play("p2", "place:p2"), "p3")


@pytest.mark.parametrize("p2", [{}, BUYER])
def test_no_night_is_called_quiet_while_the_house_takes_sanity(p2):
    game = position(round=12, p2=p2).night()
    first, *_ = present.narration(game.view("p1"), game.events, ["p1"], NAMES, BOX)
    assert first.endswith("Ann the Medium has no nightmare. The house takes 1 sanity.")
    assert "quiet" not in game.told("p1")


def test_a_name_that_looks_like_a_role_is_left_as_typed():
    names = {"p1": "the Sceptic", "p2": r"\1 <b>"}
    assert (
        with_names("The Medium robs the Sceptic.", names, BOX)
        == r"the Sceptic the Medium robs \1 <b> the Sceptic."
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_lesson_begins_with_the_aim_is_won_in_four_rounds_and_ends_with_the_game(seed):
    start = next(each for each in GAME.quick_starts if each.key == "lesson")
    state, rng, steps = GAME.setup(GAME.settle(start.options), seed).state, Random(seed), []
    while not GAME.result(state):
        card = present.lesson(*screen(state, "p1"), BOX)
        steps.append(card.step)
        assert len(card.title + card.text) <= 160
        seat = GAME.turn(state).seats[0]
        view, actions = GAME.view(state, frozenset({seat})), GAME.actions(state, seat)
        if seat != "p1":
            decision = levels(GAME)[start.level](view, actions, rng)
            key, args = decision.action.key, decision.args
        elif card.title == "Name them." and actions[-1].kind == "guess":
            key, args = "guess", {"artifacts": suspects(view.hands[0], BOX)}
        else:
            key, args = rng.choice([each.key for each in actions if each.kind != "guess"]), {}
        state = GAME.play(state, seat, key, args).state
    assert (steps[0], steps[-1], state.winners) == (1, 6, ("p1",))
    assert {2, 3, 4} < set(steps)
    assert state.round <= 4
    assert present.lesson(*screen(state, "p1"), BOX) is None


def test_a_learner_who_never_guesses_reaches_the_end_after_six_rounds():
    state, rng = GAME.setup(GAME.settle({"players": 3, "lesson": "on"}), 0).state, Random(0)
    while not GAME.result(state):
        seat = GAME.turn(state).seats[0]
        keys = [each.key for each in GAME.actions(state, seat) if each.kind != "guess"]
        state = GAME.play(state, seat, rng.choice(keys)).state
    assert state.round == 6


def test_an_ordinary_game_has_no_lesson():
    assert present.lesson(*screen(position().state, "p1"), BOX) is None
