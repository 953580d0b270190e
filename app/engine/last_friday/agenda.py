"""Works through `State.agenda` until somebody has a decision to make."""

from app.engine.last_friday import deaths, rounds, scoring
from app.engine.last_friday.camper import any_order
from app.engine.last_friday.camper import turn as camper_turn
from app.engine.last_friday.chapters import arrival, chase, final, massacre
from app.engine.last_friday.maniac import sightings
from app.engine.last_friday.maniac import turn as maniac_turn
from app.engine.last_friday.pieces import CAMPERS, COLOURS, MANIAC
from app.engine.last_friday.scene import Chore, Question, Scene
from app.engine.last_friday.setup import choose_campers, place_pieces
from app.engine.last_friday.state import AFOOT, WAITING, State

CHORES: dict[str, Chore] = {
    **rounds.CHORES,
    **camper_turn.CHORES,
    **any_order.CHORES,
    **maniac_turn.CHORES,
    **arrival.CHORES,
    **chase.CHORES,
    **final.CHORES,
}
QUESTIONS: dict[str, Question] = {
    **choose_campers.QUESTIONS,
    **place_pieces.QUESTIONS,
    **camper_turn.QUESTIONS,
    **any_order.QUESTIONS,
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
    state.agenda, state.walk, state.walks, state.draft = (), None, {}, ()


def asked(state: State) -> tuple[str, ...]:
    """The seats that may answer the question at the top of the agenda."""
    if not state.agenda:
        return ()
    task = state.agenda[0]
    if task.kind == "cards":
        return choose_campers.uncast(state)
    if task == any_order.ANY_WALK:
        return any_order.walkers(state)
    return COLOURS if task.seat == CAMPERS else (task.seat,)


def turn_key(state: State) -> str:
    """In free order the campers share one turn, which a question to the one who moved does not interrupt."""
    if not state.agenda:
        return "over"
    seat = state.agenda[0].seat
    shared = state.free_order and state.walk is not None and state.walk.colour == seat
    return f"{state.turns}:{CAMPERS if shared else seat}"


def yet_to_move(state: State) -> tuple[str, ...]:
    """The seats whose turn of this round is in progress or still to come."""
    seats = {*state.walks, state.walk and state.walk.colour}
    for task in state.agenda:
        if task.kind == "camper_turn":
            seats.add(task.subject)
        elif task == any_order.ALL_TURNS:
            seats.update(COLOURS)
        elif task.kind in ("maniac_turn", "prowl"):
            seats.add(MANIAC)
    return tuple([seat for seat in (MANIAC, *state.those(AFOOT, WAITING)) if seat in seats])
