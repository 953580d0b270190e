"""The order of things: a game's set-up, a chapter's start, and its fifteen rounds."""

from collections import Counter

from app.engine.last_friday.camper.any_order import ALL_TURNS
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.deduction import Deduction
from app.engine.last_friday.maniac.sightings import shine
from app.engine.last_friday.pieces import (
    AXE,
    CAMPER_SIDE,
    CAMPERS,
    CLUES,
    CLUES_OF_A_KIND,
    COLOURS,
    MANIAC,
    ROUNDS,
    SHADOW,
    SPEED,
    TWIST,
    called,
)
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.setup.handicap import HANDICAPS, apply_handicap
from app.engine.last_friday.state import AFOOT, DEAD, SHELTERED, Camper, Leg, Task

CAMPER_TURNS = tuple(Task("camper_turn", subject=colour) for colour in COLOURS)
MANIAC_TURN = Task("maniac_turn")


def set_up(scene: Scene) -> None:
    state = scene.state
    barred = HANDICAPS[state.handicap].maniac_lacks
    scene.give_maniac(*(token for token in (TWIST, SHADOW, SPEED) if token not in barred))
    if state.chapter == 1:
        scene.give_maniac(AXE)
        for colour, dot in state.layout.board.survey.camper_starts.items():
            state.campers[colour].status, state.campers[colour].dot = AFOOT, dot
        tasks = [Task("welcome", MANIAC)]
    else:  # R74
        tasks = [Task("cabin", side) for side in (CAMPERS, MANIAC, CAMPERS, MANIAC, CAMPERS)]
        if CHAPTERS[state.chapter].has_predestined:
            tasks.append(Task("predestined", MANIAC))
        tasks += [Task("house"), Task("scatter", MANIAC)]
    scene.then(Task("cards", CAMPERS), Task("shuffle"), Task("boat", MANIAC), *tasks, Task("curtain"))


def _shuffle(scene: Scene, task: Task) -> None:
    state = scene.state
    supply = Counter(dict.fromkeys(CLUES, CLUES_OF_A_KIND))
    supply.subtract(token for camper in state.campers.values() for token in camper.tokens)
    state.pile = tuple(state.chance.shuffled(supply.elements()))


def _house(scene: Scene, task: Task) -> None:
    """Before a single chapter, each unlocked cabin gets the camper of its colour."""
    state = scene.state
    housed = [c for c in COLOURS if state.layout.side(c) == CAMPER_SIDE and c != state.predestined]
    if state.predestined:
        state.campers[state.predestined].tokens = CLUES
        scene.then(Task("stand", state.predestined, "refuge"))
    scene.then(*(Task("stand", colour, "home") for colour in housed))


def _next_chapter(scene: Scene, task: Task) -> None:
    state = scene.state
    state.chapter, state.round, state.turns = state.chapter + 1, 0, state.turns + 1
    state.played, state.sightings, state.spent, state.due = (), (), 0, None
    chapter = CHAPTERS[state.chapter]
    if not chapter.keeps_circle:
        state.circle = None
    _reset_deduction(scene)
    for colour in state.those(SHELTERED):
        state.campers[colour].status = AFOOT
    for colour in state.those(DEAD):
        state.retired += (state.campers[colour].card,)
        state.campers[colour] = Camper(colour)
    scene.then(Task("curtain"))
    if state.predestined:
        scene.then(Task("stand", state.predestined, "refuge"))
        if not CHAPTERS[state.chapter - 1].has_predestined:  # R64
            state.campers[state.predestined].tokens = CLUES
    scene.then(Task("cards", CAMPERS))


def _reset_deduction(scene: Scene) -> None:
    state, chapter = scene.state, CHAPTERS[scene.state.chapter]
    if state.deduction:
        arrived = state.circle is not None
        circles = state.deduction.possible if arrived else chapter.starts(state.layout)
        state.deduction = Deduction.of(circles, chapter.briefing.delayed, arrived)


def _curtain(scene: Scene, task: Task) -> None:
    """The set-up is done."""
    state, briefing = scene.state, CHAPTERS[scene.state.chapter].briefing
    _reset_deduction(scene)
    state.turns += 1
    mark = f"Chapter {briefing.numeral}: {briefing.title}"
    scene.tell("chapter", f"{briefing.hunt} {briefing.clash}", mark, chapter=state.chapter)
    apply_handicap(scene)
    scene.then(Task("round"))
    if state.circle is not None:
        state.trail += (Leg(state.chapter, 0, "start", state.circle),)
        shine(scene, terrain_of(state).lit())  # R73


def _round(scene: Scene, task: Task) -> None:
    state, chapter = scene.state, CHAPTERS[scene.state.chapter]
    if state.round == ROUNDS:
        scene.then(Task("time_up"))
        if TWIST in state.hand and chapter.allows_twist(state):
            scene.then(Task("maniac_turn", subject=TWIST))
        return
    state.round += 1
    scene.tell("round", f"Round {state.round}.", chapter=state.chapter, round=state.round)
    for colour in state.those(AFOOT):
        card, camper = state.card(colour), state.campers[colour]
        if state.round in card.ability.restock_rounds and card.token not in camper.tokens:
            camper.gain(card.token)
            text = f"{card.name} digs deep and has {called(card.token)} again."
            scene.tell("restock", text, colour=colour, token=card.token)
    campers = (ALL_TURNS,) if state.free_order else CAMPER_TURNS
    turns = (MANIAC_TURN, *campers) if chapter.briefing.maniac_first else (*campers, MANIAC_TURN)
    scene.then(*turns, task)


def _time_up(scene: Scene, task: Task) -> None:
    CHAPTERS[scene.state.chapter].time_up(scene)


CHORES = {
    "shuffle": _shuffle,
    "house": _house,
    "next_chapter": _next_chapter,
    "curtain": _curtain,
    "round": _round,
    "time_up": _time_up,
}
