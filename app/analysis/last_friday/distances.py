"""How far apart things are, in steps, on any board."""

from collections.abc import Iterable

from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.board.placement import shelters
from app.engine.last_friday.camper.legal_moves import may_shelter
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import KEY, ROUNDS, WELCOME
from app.engine.last_friday.state import AFOOT, WAITING, State

FAR = 30  # steps, where no trail leads
KEY_TO_DOOR = 10  # steps, as a guess, from a key that is yet to be found


def his_steps(layout: Layout, circle: int, dot: str) -> int:
    """The maniac's steps from `circle` until he has passed over `dot`."""
    distances = layout.circle_distances(circle)
    return 1 + min((distances.get(near, FAR) for near in layout.circles_of.get(dot, ())), default=FAR)


def camper_steps(layout: Layout, dot: str, circle: int) -> int:
    """A camper's steps from `dot` until they have passed over `circle`."""
    return 1 + steps_to(layout, dot, layout.dots_of.get(circle, ()))


def steps_to(layout: Layout, dot: str, goals: Iterable[str]) -> int:
    distances = layout.dot_distances(dot)
    return min((distances.get(goal, FAR) for goal in goals), default=FAR)


def whereabouts(state: State, colour: str) -> str:
    """The camper's dot, or the entrance for one who has yet to come in."""
    return state.campers[colour].dot or state.layout.board.survey.entrance.dot


def doors(state: State, colour: str) -> list[str]:
    """Where this camper can be safe in the first chapter: a shelter, or the door that their key fits."""
    key = state.campers[colour].key
    open_to_them = sorted(dot for dot in shelters(state) if may_shelter(state, colour, dot))
    return open_to_them or ([state.layout.board.survey.cabins[key].door] if key else [])


def possible_keys(state: State) -> list[str]:
    """The dots where, for all that the campers know, a key lies."""
    return state.dots_with(KEY) + state.dots_with(WELCOME)


def steps_to_safety(state: State, colour: str, dot: str) -> int:
    goals = doors(state, colour)
    return steps_to(state.layout, dot, goals or possible_keys(state)) + (0 if goals else KEY_TO_DOOR)


def steps_left(state: State) -> int:
    """The steps that a camper has in this round and those to come."""
    return (ROUNDS + 1 - state.round) * PACE


def is_hunted(state: State) -> bool:
    """Whether the campers hunt the maniac in this chapter, rather than he them."""
    return state.chapter in (2, 4)


def principals(state: State) -> list[str]:
    """The campers whose clash with him counts towards the chapter: the Predestined if there is one."""
    alive = state.those(AFOOT, WAITING)
    return [c for c in alive if c == state.predestined] if state.chapter > 2 else alive
