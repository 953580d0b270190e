"""The maniac's turn: beginning it, drafting it, and publishing it as one batch."""

from app.engine.game import UNDO, Action, Args
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.chapters.final import end_if_trapped
from app.engine.last_friday.deduction import PAST, Report
from app.engine.last_friday.maniac.draft import Draft
from app.engine.last_friday.maniac.sightings import douse, show, show_in_light, tell_near_miss, tell_vanishing
from app.engine.last_friday.pieces import (
    AXE,
    INVISIBLE,
    KEY,
    MANIAC,
    MANIAC_SEAT,
    MANIAC_SIDE,
    REVEAL_EVERY,
    SHADOW,
    SPEED,
    TWIST,
)
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import AFOOT, Leg, Pencilled, State, Task, Token

TOKEN_STORIES = {
    AXE: "The maniac plays the Axe.",
    SHADOW: "The maniac plays Shadow.",
    SPEED: "Branches snap, far too fast: the maniac plays Supernatural Speed.",
    TWIST: "It is not over: the maniac plays Plot Twist.",
}


def begin_turn(scene: Scene, task: Task) -> None:
    state = scene.state
    state.turns += 1
    state.alarmed = False
    terrain, has_axe = terrain_of(state), AXE in state.hand
    if not terrain.may_stay and state.circle is not None:
        if end_if_trapped(scene):
            return
        if state.deduction:
            state.deduction = state.deduction.untrapped(terrain, has_axe)
    scene.then(Task("prowl", MANIAC, task.subject))


def draft_of(state: State, task: Task) -> Draft:
    return Draft.of(state, encore=task.subject == TWIST)


def _answer(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state = scene.state
    if action.kind != "end":
        line = Pencilled(action.kind, action.key.partition(":")[2])
        state.draft = state.draft[:-1] if action.kind == UNDO else (*state.draft, line)
        scene.witnesses = MANIAC_SEAT
        scene.then(task)
    elif state.draft or task.subject != TWIST:
        _publish(scene, draft_of(state, task))


def _publish(scene: Scene, draft: Draft) -> None:
    """The public story is told from the report alone, in an order that does not follow his route."""
    state, report = scene.state, draft.report()
    assert draft.prowl
    if state.deduction:
        state.deduction = state.deduction.after(terrain_of(state), report)
    _record(scene, draft)
    if report.trap:
        scene.then(*(Task("dash", c, "trap") for c in state.those(AFOOT) if state.ability(c).flees_traps))
    if report.revealed:
        scene.then(Task("clue", MANIAC, str(report.revealed)))
    _tell(scene, report)
    if report.crossed:
        CHAPTERS[state.chapter].maniac_crosses(scene, draft.prowl.crossed)
    else:
        tell_near_miss(scene, state.those(AFOOT))
    if report.revealed:
        cause = SHADOW if report.token == SHADOW else "reveal"
        show(scene, report.revealed, cause, REVEAL_EVERY if report.reveal == PAST else 0)


def _record(scene: Scene, draft: Draft) -> None:
    state, origin, prowl = scene.state, draft.origin, draft.prowl
    assert origin
    assert prowl
    if state.circle is None:
        state.trail += (Leg(state.chapter, 0, "start", origin),)
        state.due = origin
    if draft.reveal == PAST:
        state.due = prowl.circle
    keys = tuple(step.key for step in draft.steps)
    state.trail += (Leg(state.chapter, state.round, TWIST if draft.encore else "move", origin, keys),)
    state.circle, state.spent, state.draft = prowl.circle, prowl.spent, ()
    circles = [origin, *(step.to for step in draft.steps)]
    place = draft.terrain.layout.name(prowl.circle)
    way = "".join(f"{circle} to " for circle in circles[:-1])
    text = f"The maniac goes from {way}{place}." if keys else f"Blocked, the maniac waits at {place}."
    scene.tell("route", text, audience=MANIAC_SEAT, circles=circles)


def _tell(scene: Scene, report: Report) -> None:
    state = scene.state
    scene.tell("prowl", "Somewhere in the camp, the maniac takes his turn.")
    if report.token:
        scene.spend(report.token)
        if report.token == INVISIBLE:
            tell_vanishing(scene)
        else:
            scene.tell("token", TOKEN_STORIES[report.token], token=report.token)
    if report.axed:
        _break_in(scene, report.axed)
    show_in_light(scene, report.shown, report.stopped_in_light)
    douse(scene, report.doused)
    if report.trap:
        del state.tokens[report.trap]
        scene.tell(
            "disarm",
            f"The Bear Trap {state.layout.whereabouts(report.trap)} snaps shut on nothing.",
            dot=report.trap,
        )
    if report.at_trap:
        show(scene, report.at_trap, "trap")


def _break_in(scene: Scene, cabin: str) -> None:
    """A face-down key stays until it is turned over, since removing it would show where it was (R37)."""
    state = scene.state
    state.sides = state.layout.opened(cabin, MANIAC_SIDE).sides
    state.tokens = {dot: token for dot, token in state.tokens.items() if token != Token(KEY, cabin)}
    for camper in state.campers.values():
        if camper.key == cabin:
            camper.key = None
    text = f"The {cabin} cabin’s door bursts into splinters. Its key is useless now."
    scene.tell("open", text, "The Axe", colour=None, cabin=cabin, side=MANIAC_SIDE)


def _prompt(state: State, task: Task) -> str:
    return (
        "Round 15 is over. The maniac may play Plot Twist." if task.subject == TWIST else "The maniac’s turn."
    )


CHORES = {"maniac_turn": begin_turn}
QUESTIONS = {"prowl": Question(_prompt, lambda state, task, seat: draft_of(state, task).actions(), _answer)}
