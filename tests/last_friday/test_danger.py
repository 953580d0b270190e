"""`detail.exposed` against what the maniac can then really do."""

from random import Random

import pytest

from app.engine.game import UNDO
from app.engine.last_friday import GAME
from app.engine.last_friday.agenda import advance
from app.engine.last_friday.deduction import NOT_DUE
from app.engine.last_friday.rounds import MANIAC_TURN
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.state import Task
from tests.last_friday.positions import TRAP, crowded_position, lively_choice, position
from tests.last_friday.small_boards import tangle


def exposed(game, colour="red"):
    return {move.detail["to"] for move in game.actions(colour, "move") if move.detail["exposed"]}


def test_the_dots_beside_him_are_exposed_and_with_speed_those_beyond():
    assert exposed(position(1, 6, red="d4")) == {"d6"}
    assert exposed(position(1, 6, red="d4", hand=["speed"])) == {"d5", "d6"}


def test_a_trap_protects_and_a_friend_in_his_way_gives_him_rage():
    assert exposed(position(1, 6, red="d3", hand=["speed"], tokens={"d6": TRAP})) == set()
    assert exposed(position(1, 6, red="d3", yellow="d6")) == {"d5"}


def test_with_speed_he_can_swim_and_kill():
    assert "d21" in exposed(position(1, 18, red="d22", hand=["speed"]))


def test_nothing_is_exposed_while_he_is_hunted_and_nothing_is_said_with_help_off():
    assert exposed(position(2, 6, red="d4", hand=["speed"])) == set()
    assert all("exposed" not in move.detail for move in position(1, 6, red="d4", help=False).actions("red"))


def test_in_the_last_round_plot_twist_gives_him_a_second_turn_and_a_trap_only_delays_him():
    def last_round(round=15, **more):
        return exposed(position(3, 6, round=round, red="d3", yellow="d20", predestined="yellow", **more))

    assert last_round() == last_round(14, hand=["twist"]) == set()
    assert last_round(hand=["twist"]) == {"d5"}
    assert last_round(hand=["twist", "speed"]) == {"d4", "d5"}
    assert last_round(hand=["twist"], tokens={"d6": TRAP}) == set()


def can_kill(state, colour, seen=None):
    """Whether anything that he could do from here, before a camper's next turn, passes over the camper."""
    seen = set() if seen is None else seen
    asking = state.agenda[0].kind if state.agenda and state.chapter % 2 else None
    if asking in ("clue", "corpse", "key"):  # where these lie is nothing to him
        action = GAME.actions(state, GAME.turn(state).seats[0])[0]
        return can_kill(GAME.apply(state, action, {}).state, colour, seen)
    if asking == "dash":  # the campers are taken to stay where they stand
        state.agenda = state.agenda[1:]
        advance(Scene(state))
        return can_kill(state, colour, seen)
    traps = frozenset(state.dots_with("trap"))
    key = state.circle, state.spent, state.draft, state.sides, state.agenda, traps, frozenset(state.pawns())
    if asking != "prowl" or key in seen:
        return False
    seen.add(key)
    for action in GAME.actions(state, "maniac"):
        if colour in action.detail.get("victims", ()):
            return True
        last = state.round < 15 or "twist" not in state.hand or state.agenda[0].subject == "twist"
        idle = action.kind in (UNDO, "shadow", "invisible") or (last and action.kind in ("end", "disarm"))
        if not idle and can_kill(GAME.apply(state, action, {}).state, colour, seen):
            return True
    return False


def his_turns(state, colour, dot):
    """The start of his next turn with the camper on `dot`, in each world that fits the public facts."""
    worlds = {(c, spent): due for c, due, spent in state.deduction.each()} if state.circle else {(None, 0): 0}
    moved = state.round == 15 and MANIAC_TURN not in state.agenda
    for (circle, spent), due in worlds.items():
        twin = state.copy()
        twin.circle, twin.spent, twin.due = circle, spent, None if due == NOT_DUE else due
        twin.campers[colour].dot, twin.walk, twin.deduction = dot, None, None
        twin.agenda = (Task("round"),) if moved else (MANIAC_TURN, Task("round"))
        advance(Scene(twin))
        yield twin


@pytest.mark.parametrize(("chapter", "round", "games"), [(1, 1, 10), (3, 1, 10), (1, 14, 4), (3, 14, 8)])
def test_a_move_is_exposed_exactly_when_some_turn_of_his_kills_there(chapter, round, games):
    verdicts = []
    for seed in range(games):
        rng = Random(seed)
        state = crowded_position(tangle(seed), chapter, rng, round)
        state.hand = tuple(token for token in state.hand if rng.random() < 0.6 or token == "twist")
        for _ in range(45):
            if state.verdict or state.chapter != chapter:
                break
            action = lively_choice(state, rng)
            if action.kind == "move":
                turns = his_turns(state, action.seat, action.detail["to"])
                verdicts.append(any(can_kill(turn, action.seat) for turn in turns))
                assert action.detail["exposed"] == verdicts[-1], (seed, action)
            state = GAME.apply(state, action, {}).state
    assert min(verdicts.count(True), verdicts.count(False)) > 10
