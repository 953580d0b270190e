"""A position as a few numbers. All are counts or steps, so they mean the same on every board."""

from math import log
from statistics import fmean

from app.analysis.last_friday.distances import (
    FAR,
    camper_steps,
    doors,
    his_steps,
    is_hunted,
    principals,
    steps_left,
    steps_to_safety,
    whereabouts,
)
from app.engine.last_friday.board.geometry import SWIM
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import terrain_of
from app.engine.last_friday.maniac.legal_steps import SPENDS
from app.engine.last_friday.pieces import CORPSE, MANIAC, MANIAC_SIDE, ROUNDS, SPEED
from app.engine.last_friday.state import AFOOT, DEAD, SHELTERED, State

UNPLACED = 6  # steps that he is taken to be from everybody until he is on the board

Features = dict[str, float]


def outlook(state: State) -> Features:
    """What a chapter of the whole story hands on to the next."""
    return {
        "constant": 1,
        "corpses": len(state.dots_with(CORPSE)) / 5,
        "axed cabins": state.sides.count(MANIAC_SIDE) / 3,
    }


def features(state: State) -> Features:
    """What bears on his winning the game in this chapter."""
    left = (ROUNDS - state.round) / ROUNDS
    gap = min((_gap(state, colour, state.circle) for colour in principals(state)), default=UNPLACED)
    possible = state.deduction.possible if state.deduction and state.circle else ()
    doubt = log(len(possible) or 1) / 3
    crowd = sum(1 / _gap(state, colour, state.circle) for colour in state.those(AFOOT)) / 2
    found: Features = {
        "constant": 1,
        "time left": left,
        "gap": min(gap, 12) / 6,
        "near": 1 / gap,
        "crowd": crowd,
        "doubt": doubt,
        "near and unseen": doubt / gap,
        "speed": SPEED in state.hand,
        "their tokens": sum(len(state.campers[colour].tokens) for colour in principals(state)) / 4,
    }
    if state.chapter == 1:
        return found | _race_for_shelter(state)
    spare = (ROUNDS + 1 - state.round) * (PACE if is_hunted(state) else 1) - gap
    supposed = [
        min((_gap(state, colour, circle) for colour in principals(state)), default=UNPLACED)
        for circle in possible[:: 1 + len(possible) // 8]
    ]
    found |= {
        "story": not state.single,
        "out of time": spare < 0,
        "time to close": log(1 + max(0, spare)) / 2,
        "supposed gap": min(12, fmean(supposed or [UNPLACED])) / 6,
    }
    if is_hunted(state):
        may_swim = not state.spent & SPENDS[SWIM]
        return found | _room(state) | {"crowd, early": 2 * crowd * left, "swim, early": may_swim * left}
    dot = whereabouts(state, state.predestined) if state.predestined else None
    to_boat = state.layout.dot_distances(dot).get(state.boat, FAR) if dot and state.boat else FAR
    his_turn = bool(state.agenda) and state.agenda[0].seat == MANIAC
    return found | {"boat": 2 / (1 + to_boat), "about to strike": his_turn and gap <= 1 + found["speed"]}


def _gap(state: State, colour: str, circle: int | None) -> int:
    """The hunter's steps to a clash between this camper and him, if he is on `circle`."""
    if circle is None:
        return UNPLACED
    dot = whereabouts(state, colour)
    return (
        camper_steps(state.layout, dot, circle) if is_hunted(state) else his_steps(state.layout, circle, dot)
    )


def _room(state: State) -> Features:
    """How many circles he can get to in three steps, and how many of them before a hunter."""
    if state.circle is None:
        return {"room": 3, "free room": 3}
    terrain, turns = terrain_of(state), {state.circle: 1}
    for turn in 1, 2, 3:
        turns = {step.to: turn for circle in turns for step in terrain.steps(circle, state.spent)} | turns
    hunters = principals(state)
    free = sum(all(_gap(state, c, circle) > PACE * turn for c in hunters) for circle, turn in turns.items())
    return {"room": log(len(turns)), "free room": log(1 + free)}


def _race_for_shelter(state: State) -> Features:
    afoot = state.those(AFOOT)
    needed = [steps_to_safety(state, colour, state.dot(colour)) for colour in afoot]
    return {
        "dead": len(state.those(DEAD)),
        "safe": len(state.those(SHELTERED)),
        "with a way in": sum(bool(doors(state, colour)) for colour in afoot) / 2,
        "too far": sum(steps > steps_left(state) for steps in needed) / 2,
        "close to safety": sum(max(0, 1 - steps / 16) for steps in needed),
    }
