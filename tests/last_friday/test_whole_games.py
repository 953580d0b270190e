"""Random campers never live through chapter I, so these games begin with one already safe."""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from random import Random

import pytest

from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD
from app.engine.last_friday.pieces import CAMPER_SEATS, MANIAC_SEAT
from tests.last_friday.positions import crowded_position, lively_choice
from tests.last_friday.twins import redraw

VIEWERS = (frozenset(), MANIAC_SEAT, CAMPER_SEATS)


@cache
def whole_game(seed):
    """Each state, with the action taken in it and its outcome."""
    rng, steps = Random(seed), []
    state = crowded_position(CURRENT_BOARD, 1, rng)
    while not GAME.result(state):
        action = lively_choice(state, rng)
        steps.append((state, action, GAME.apply(state, action, {})))
        state = steps[-1][2].state
    return steps


def sight(state, seats):
    actions = [asdict(action) for seat in sorted(seats) for action in GAME.actions(state, seat)]
    return GAME.view(state, seats), actions, GAME.turn(state)


def test_games_run_through_all_four_chapters():
    endings = [whole_game(seed)[-1][2].state for seed in range(3)]
    assert [1, 2, 3] in [[score.chapter for score in state.scores] for state in endings]


def test_the_state_survives_saving_in_every_chapter():
    for state, action, outcome in whole_game(0):
        assert GAME.apply(GAME.load(GAME.save(state)), action, {}) == outcome


def test_a_saved_state_stays_small():
    sizes = sorted(len(GAME.save(state)) for state, _, _ in whole_game(1))
    assert sizes[len(sizes) // 2] < 4500


@pytest.mark.parametrize("seats", VIEWERS, ids=["spectator", "maniac", "campers"])
def test_twins_look_the_same_in_every_chapter(seats):
    rng = Random(0)
    for state, _, _ in whole_game(2)[::3]:
        assert sight(state, seats) == sight(redraw(state, seats, rng), seats)


def test_no_two_actions_on_offer_read_the_same():
    for state, action, _ in whole_game(0):
        labels = [offered.label for offered in GAME.actions(state, action.seat)]
        assert len(set(labels)) == len(labels), sorted(labels)


def test_the_docs_name_every_action_and_event():
    page = (Path(__file__).parents[2] / "docs" / "last-friday-api.md").read_text("utf-8")
    cells = [line.split("|")[1] for line in page.splitlines() if line.startswith("|")]
    documented = {name.split()[0] for cell in cells for name in cell.split(",")}
    steps = [step for seed in range(3) for step in whole_game(seed)]
    assert {action.kind for _, action, _ in steps} <= documented
    assert {event.kind for _, _, outcome in steps for event in outcome.events} <= documented
