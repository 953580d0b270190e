"""Works through `State.agenda` until somebody has a decision to make."""

from app.engine.last_friday import deaths, rounds, scoring
from app.engine.last_friday.camper import turn as camper_turn
from app.engine.last_friday.chapters import arrival, chase, final, massacre
from app.engine.last_friday.maniac import sightings
from app.engine.last_friday.maniac import turn as maniac_turn
from app.engine.last_friday.pieces import CAMPERS, COLOURS
from app.engine.last_friday.scene import Chore, Question, Scene
from app.engine.last_friday.setup import choose_campers, place_pieces
from app.engine.last_friday.state import State

CHORES: dict[str, Chore] = {
    **rounds.CHORES,
    **camper_turn.CHORES,
    **maniac_turn.CHORES,
    **arrival.CHORES,
    **chase.CHORES,
    **final.CHORES,
}
QUESTIONS: dict[str, Question] = {
    **choose_campers.QUESTIONS,
    **place_pieces.QUESTIONS,
    **camper_turn.QUESTIONS,
    **maniac_turn.QUESTIONS,
    **sightings.QUESTIONS,
    **deaths.QUESTIONS,
    **scoring.QUESTIONS,
    **chase.QUESTIONS,
    **massacre.QUESTIONS,
}


def advance(scene: Scene) -> None:
    state = scene.state
    while state.verdict is None:
        agenda = state.agenda
        task, state.agenda = agenda[0], agenda[1:]
        if not task.seat:
            CHORES[task.kind](scene, task)
        elif not QUESTIONS[task.kind].settles(scene, task):
            state.agenda = agenda
            return
    deaths.lay_last_corpses(scene)
    state.agenda, state.walk, state.draft = (), None, ()


def asked(state: State) -> tuple[str, ...]:
    """The seats that may answer the question at the top of the agenda."""
    if not state.agenda:
        return ()
    task = state.agenda[0]
    if task.kind == "cards":
        return choose_campers.uncast(state)
    return COLOURS if task.seat == CAMPERS else (task.seat,)
