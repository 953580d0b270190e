"""A position as a few numbers. All are counts or steps, so they mean the same on every board."""

from math import log

from app.analysis.last_friday.distances import (
    camper_steps,
    doors,
    his_steps,
    is_hunted,
    possible_keys,
    principals,
    steps_to,
    whereabouts,
)
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import terrain_of
from app.engine.last_friday.pieces import CORPSE, MANIAC, ROUNDS, SPEED
from app.engine.last_friday.state import AFOOT, DEAD, SHELTERED, State

UNPLACED = 6  # steps that he is taken to be from everybody until he is on the board


def model_name(state: State) -> str:
    """The last chapter is won in the same way alone as in the whole story; the others are not."""
    return f"chapter {state.chapter}" + ("" if state.single or state.chapter == 4 else " of the story")


def features(state: State) -> dict[str, float]:
    left = (ROUNDS - state.round) / ROUNDS
    found = {"constant": 1.0, "time left": left, "his tokens": len(state.hand) / 3}
    if not state.single and state.chapter < 3:
        # What happens here reaches the result only through the tokens that Terror wins him.
        return found | {"dead": len(state.those(DEAD)) / 3, "corpses": len(state.dots_with(CORPSE)) / 5}
    gaps = sorted(_gap(state, colour) for colour in principals(state)) or [UNPLACED]
    near = 1 / gaps[0]
    doubt = log(len(state.deduction.histories) or 1) / 3 if state.deduction else 0
    his_turn = bool(state.agenda) and state.agenda[0].seat == MANIAC
    found |= {
        "near": near,
        "near, early": near * left,
        "near, on his turn": near * his_turn,
        "doubt": doubt,
        "doubt, near": doubt * near,
        "speed": float(SPEED in state.hand),
    }
    if state.chapter == 1:
        return found | _race_for_shelter(state, gaps)
    pace = PACE if is_hunted(state) else 1
    spare = (ROUNDS + 1 - state.round) * pace - gaps[0]
    found |= {"out of time": float(spare < 0), "time to close": max(0, min(spare, 8 * pace)) / (8 * pace)}
    found["gap"] = min(gaps[0], 12) / 6
    if is_hunted(state):
        crowd = sum(1 / _gap(state, colour) for colour in state.those(AFOOT))
        exits = len(terrain_of(state).steps(state.circle, state.spent)) if state.circle else 4
        return found | {"crowd": crowd / 2, "crowd, early": crowd * left / 2, "exits": min(exits, 6) / 4}
    return found | {"dead": len(state.those(DEAD)) / 3, "story": float(not state.single) * left}


def _gap(state: State, colour: str) -> int:
    """The hunter's steps to a clash between him and this camper."""
    if state.circle is None:
        return UNPLACED
    dot = whereabouts(state, colour)
    if is_hunted(state):
        return camper_steps(state.layout, dot, state.circle)
    return his_steps(state.layout, state.circle, dot)


def _race_for_shelter(state: State, gaps: list[int]) -> dict[str, float]:
    steps_left = (ROUNDS + 1 - state.round) * PACE
    keyed = late = closeness = 0.0
    for colour in state.those(AFOOT):
        goals, dot = doors(state, colour), state.dot(colour)
        # Somebody with no key has yet to find one, and then its door.
        needed = steps_to(state.layout, dot, goals or possible_keys(state)) + (0 if goals else 12)
        keyed += bool(goals)
        late += needed > steps_left
        closeness += max(0, 1 - needed / 16)
    return {
        "dead": len(state.those(DEAD)),
        "safe": len(state.those(SHELTERED)),
        "with a way in": keyed / 2,
        "too far": late / 2,
        "close to safety": closeness,
        "crowd": sum(1 / gap for gap in gaps) / 2,
    }
