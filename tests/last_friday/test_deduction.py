"""Where he could be: never too few circles, and never one too many."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import pytest

from app.engine.game import UNDO
from app.engine.last_friday import GAME
from app.engine.last_friday.agenda import advance
from app.engine.last_friday.board.geometry import CURRENT_BOARD, mask_of
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.deduction import NOT_DUE, Deduction
from app.engine.last_friday.pieces import MANIAC, MANIAC_TOKENS
from app.engine.last_friday.rounds import CAMPER_TURNS, MANIAC_TURN
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.state import Task
from tests.last_friday.positions import TRAP, crowded_position, lively_choice, new_game, position
from tests.last_friday.small_boards import tangle

ACTIONS_A_GAME = 70
THICKETS = 4


def history(state):
    return state.circle, state.due if CHAPTERS[state.chapter].briefing.delayed else NOT_DUE, state.spent


def public(outcome):
    """All that a spectator has after an action, but for the deduction."""
    events = [event for event in outcome.events if event.audience is None]
    return events, replace(GAME.view(outcome.state, frozenset()), possible=None)


def drafts(state, unplayed=()):
    """The state with each draft that the maniac could confirm without the tokens in `unplayed`."""
    for action in GAME.actions(state, MANIAC):
        if action.kind == "end":
            yield state
        elif action.kind != UNDO and action.kind not in unplayed:
            yield from drafts(GAME.apply(state, action, {}).state, unplayed)


def confirmed(state):
    return GAME.play(state, MANIAC, "end")


def imagined(state):
    """The states that the deduction says are possible at the start of a test, without a deduction."""
    worlds = []
    for circle in state.deduction.possible if state.circle else [None]:
        worlds.append(state.copy())
        worlds[-1].circle, worlds[-1].due, worlds[-1].deduction = circle, circle, None
    return worlds


def check_against_brute_force(state, rng, seen):
    worlds = imagined(state)
    for _ in range(ACTIONS_A_GAME):
        if state.verdict:
            break
        action = lively_choice(state, rng)
        outcome = GAME.apply(state, action, {})
        if outcome.witnesses is None:
            if state.agenda[0].kind == "prowl":
                unplayed = set(MANIAC_TOKENS) - {line.kind for line in state.draft}
                rivals = [confirmed(draft) for world in worlds for draft in drafts(world, unplayed)]
            else:
                rivals = [GAME.apply(world, action, {}) for world in worlds]
            events, view = public(outcome)
            alike = [r for r in rivals if [e for e in r.events if e.audience is None] == events]
            worlds = list({history(r.state): r.state for r in alike if public(r)[1] == view}.values())
            if outcome.state.circle and not outcome.state.verdict:
                assert set(outcome.state.deduction.each()) == set(map(history, worlds))
                if len(worlds) > 1:
                    seen.update(e.data.get("cause") or e.data.get("token") or e.kind for e in events)
        state = outcome.state
        if rng.random() < 0.03 and state.agenda and state.agenda[0].kind == "walk":
            for world in state, *worlds:  # one of each token would leave most of their meetings untried
                world.hand = MANIAC_TOKENS


def test_the_deduction_equals_a_brute_force_search_through_the_rules():
    seen = Counter()
    for seed in range(32):
        rng, chapter = Random(seed), seed % 4 + 1
        state = crowded_position(tangle(seed), chapter, rng, round=rng.choice([1, 2, 2, 14]))
        check_against_brute_force(state, rng, seen)
    tried = {*MANIAC_TOKENS, "reveal", "light", "trap", "hearing", "maniac", "walk", "bump", "push", "douse"}
    assert tried <= set(seen)


def thicket(seed, chapter):
    """His turn is about to begin among many traps, and he could be anywhere, with any moves spent."""
    rng = Random(seed)
    state = crowded_position(tangle(seed), chapter, rng, round=rng.choice([2, 3, 3]))
    for dot in sorted(state.layout.next_dots.keys() - state.tokens.keys()):
        if rng.random() < 0.3:
            state.tokens[dot] = TRAP
    for colour in ("yellow", "green") if chapter == 1 else ():  # so that two kills end the chapter
        state.campers[colour].status, state.campers[colour].dot = "dead", None
    circles = sorted(state.layout.next_circles.keys() - terrain_of(state).shut)
    dues = (3, 7) if CHAPTERS[chapter].briefing.delayed else (NOT_DUE,)
    histories = {c: 1 << rng.randrange(len(dues)) | 1 << rng.randrange(4 * len(dues)) for c in circles}
    state.deduction = Deduction(histories, dues, mask_of(circles))
    state.walk, state.agenda = None, (MANIAC_TURN, *CAMPER_TURNS, Task("round"))
    return state


def begun(state, history, deduction):
    scene = Scene(state.copy())
    scene.state.circle, scene.state.due, scene.state.spent = history
    scene.state.deduction = deduction
    advance(scene)
    return scene.state


@pytest.mark.parametrize("chapter", [1, 2, 3, 4])
def test_every_turn_that_he_could_take_is_deduced_as_brute_force_would(chapter):
    for seed in range(THICKETS):
        state, alike = thicket(seed, chapter), defaultdict(list)
        for start in state.deduction.each():
            for draft in drafts(begun(state, start, None)):
                outcome = confirmed(draft)
                story = repr([event for event in outcome.events if event.audience is None])
                if not outcome.state.verdict and outcome.state.circle:
                    alike[story].append((start, draft.draft, history(outcome.state)))
        assert alike
        for turns in alike.values():
            start, draft, _ = turns[0]
            real = replace(begun(state, start, state.deduction), draft=draft)
            assert set(confirmed(real).state.deduction.each()) == {end for _, _, end in turns}


@pytest.mark.parametrize("chapter", [1, 2, 3, 4])
def test_the_true_circle_is_always_possible_on_the_real_board(chapter):
    for seed in range(4):
        rng = Random(seed)
        state = crowded_position(CURRENT_BOARD, chapter, rng) if seed else new_game(chapters=chapter).state
        while state.verdict is None:
            if state.circle:
                assert state.circle in GAME.view(state, frozenset()).possible
                assert not state.walk or state.walk.moved or history(state) in set(state.deduction.each())
            state = GAME.apply(state, lively_choice(state, rng), {}).state


def test_before_he_arrives_his_starts_are_possible_and_no_step_is_risky():
    game = position(red="d2")
    assert game.view().possible == (2, 6)
    assert not any(action.detail["risky"] for action in game.actions("red", "move"))
    assert game.move("red", "d3").view().possible == (2, 6)


def test_a_step_that_could_cross_him_is_risky_and_crossing_unharmed_clears_the_circle():
    game = position(1, 9, could_be=[3], red="d3")
    assert {a.key for a in game.actions("red", "move") if a.detail["risky"]} == {"move:d4", "move:d4:d5"}
    assert game.move("red", "d4").view().possible == (9,)


def test_a_delayed_reveal_keeps_only_the_paths_from_the_circle_shown():
    game = position(1, 9, could_be=[5], round=3, turn="maniac", red="d1").prowl(10)
    assert game.view().possible == (8, 10)


def test_he_may_have_stayed_only_where_he_is_blocked():
    game = position(2, 5, could_be=[9], turn="maniac", tokens={"d5": TRAP, "d6": TRAP}, red="d1").prowl()
    assert game.view().possible == (5, 8, 10)


def test_he_is_not_where_he_would_have_been_trapped():
    game = position(4, 9, could_be=[5], tokens={"d5": TRAP}, red="d7", turn="maniac")
    assert game.view().possible == (5, 9)
    game = position(4, 9, could_be=[5], tokens={"d5": TRAP}, red="d6", turn="maniac")
    assert game.view().possible == (9,)


def test_with_the_help_off_only_bots_get_the_deduction():
    game = position(1, 9, could_be=[3], help=False, red="d3")
    assert "possible" not in GAME.show(game.view("red"))
    assert not any("risky" in action.detail or "could" in action.label for action in game.actions("red"))
    assert GAME.bot_view(game.state, "red").possible == (3, 9)


def test_a_bot_can_step_the_deduction_from_its_view():
    game = position(2, 9, could_be=[3], turn="maniac", red="d3")
    view = GAME.bot_view(game.state, "red")
    assert view.deduction.after(view.terrain()).possible == game.prowl(10).view().possible == (4, 8, 10)
