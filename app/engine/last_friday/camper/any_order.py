"""Campers in any order (R80 to R82).

Their turns all begin together, and wait in `State.walks`. An action makes its camper's turn the one in
progress, and once its consequences are settled, whatever is left of that turn waits again.
"""

from dataclasses import replace

from app.engine.game import Action, Args
from app.engine.last_friday.board.geometry import BOAT
from app.engine.last_friday.camper import turn
from app.engine.last_friday.pieces import CAMPERS, COLOURS, CORPSE
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import AFOOT, WAITING, State, Task

ALL_TURNS = Task("camper_turns")
ANY_WALK = Task("any_walk", CAMPERS)
# A chore between two actions, since `Scene.after_turn` puts its question before the next chore.
_ASK_AGAIN = Task("ask_campers")


def walkers(state: State) -> tuple[str, ...]:
    """The campers whose turns are waiting, in colour order."""
    return tuple([colour for colour in COLOURS if colour in state.walks])


def as_turn_of(state: State, colour: str) -> State:
    """For reading only: the state with this camper’s turn in progress, if they may act now."""
    if colour not in state.walks or state.agenda[0] != ANY_WALK:
        return state
    return replace(state, walk=state.walks[colour], agenda=(Task("walk", colour),))


def overtaken(state: State, colour: str, key: str) -> str:
    """What a team-mate has done to put an action out of reach of a camper who still has a turn."""
    if colour not in state.walks or state.agenda[0].seat == colour:
        return ""
    if state.agenda[0] != ANY_WALK:
        return "Another camper’s move has to be settled first. Your turn is kept: choose again in a moment."
    kind, *dots = [part.partition(".")[0] for part in key.split(":")]
    for other, camper in state.campers.items():
        if other != colour and dots and camper.dot == dots[-1]:
            return f"{state.name(other)} got to that dot first. It is still your turn: choose another."
    if any(state.has(dot, CORPSE) if kind == "move" else dot in state.tokens for dot in dots):
        return "Something lies there now. It is still your turn: choose another dot."
    if kind == "move" and f".{BOAT}" in key and state.boat != state.campers[colour].dot:
        return "The boat is at another pier. It is still your turn: choose another way."
    return ""


def _begin_turns(scene: Scene, task: Task) -> None:
    state = scene.state
    state.turns += 1
    state.walks = {colour: turn.new_walk(state, colour) for colour in state.those(AFOOT, WAITING)}
    scene.then(_ASK_AGAIN)


def _ask_again(scene: Scene, task: Task) -> None:
    state = scene.state
    state.walks = {c: walk for c, walk in state.walks.items() if state.campers[c].status in (AFOOT, WAITING)}
    if state.walks:
        scene.then(ANY_WALK, _ASK_AGAIN)


def _prompt(state: State, task: Task) -> str:
    first, *others = walkers(state)
    return "The campers move, in any order." if others else f"{state.name(first)}’s turn."


def _offer(state: State, task: Task, colour: str) -> list[Action]:
    return turn.offer_walk(as_turn_of(state, colour), Task("walk", colour), colour)


def _answer(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state = scene.state
    state.walk = state.walks.pop(action.seat)
    state.alarmed = state.walk.alarmed
    turn.answer_walk(scene, Task("walk", action.seat), action, args)


CHORES = {ALL_TURNS.kind: _begin_turns, _ASK_AGAIN.kind: _ask_again}
QUESTIONS = {ANY_WALK.kind: Question(_prompt, _offer, _answer)}
