"""Chapter II: the campers hunt, and every clash kills the maniac. It decides who is the Predestined."""

from app.engine.game import Action, Args
from app.engine.last_friday.board.geometry import CamperStep
from app.engine.last_friday.chapters.chapter import Briefing, Camp, Chapter, Scatter
from app.engine.last_friday.deaths import campers_on, part_with_key
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.maniac.sightings import show_now
from app.engine.last_friday.pieces import CAMPERS, COLOURS, INVISIBLE, MANIAC
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.scoring import score
from app.engine.last_friday.state import AFOOT, State, Task


class Chase(Chapter):
    briefing = Briefing(
        2,
        "II",
        "The Chase",
        "The campers hunt the maniac. He must stay out of their way until round 15.",
        "If any camper crosses his path, or he crosses theirs, he is struck down.",
        maniac_first=True,
        delayed=False,
    )
    scatter = Scatter(corpses=4, clues=5)
    keeps_circle = True
    maniac_dies_crossing = True

    def terrain(self, camp: Camp) -> Terrain:
        return Terrain(camp.layout, camp.traps, frozenset(), camp.lanterns, camp.campers, last_kill=1)

    def allows_twist(self, state: State) -> bool:
        return not state.single  # R39

    def camper_crosses(self, scene: Scene, colour: str, step: CamperStep) -> None:
        _caught_by(scene, colour)

    def maniac_crosses(self, scene: Scene, dots: tuple[str, ...]) -> None:
        _caught_by(scene, next(iter(campers_on(scene.state, dots))))  # R61

    def time_up(self, scene: Scene) -> None:
        state = scene.state
        if state.single:
            scene.finish(MANIAC, "The maniac outlasts the hunt. He wins.")
            return
        show_now(scene, "escape")
        scene.give_maniac(INVISIBLE)
        text = "He gains Invisible, and the weary campers lose what they carried."
        scene.tell("escape", text, token=INVISIBLE)
        scene.stop_play(Task("predestined", MANIAC, "nearest"), Task("noon", subject="escaped"))
        for colour in COLOURS:  # R63
            state.campers[colour].tokens = ()
        for colour in state.those(AFOOT):
            part_with_key(scene, colour, state.dot(colour))


def _caught_by(scene: Scene, colour: str) -> None:
    state = scene.state
    show_now(scene, "caught")
    scene.tell("caught", f"{state.name(colour)} strikes the maniac down.", "Caught", colour=colour)
    if state.single:
        scene.finish(CAMPERS, f"{state.name(colour)} catches the maniac. The campers win.")
    else:
        _predestine(scene, colour)
        scene.stop_play(Task("noon", subject="caught"))


def _predestine(scene: Scene, colour: str) -> None:
    scene.state.predestined = colour
    text = f"{scene.state.name(colour)} is the Predestined. He will not forget that face."
    scene.tell("predestined", text, "The Predestined", colour=colour)


def _noon(scene: Scene, task: Task) -> None:
    score(
        scene, "The maniac is thrown into the lake." if task.subject == "caught" else "The maniac gets away."
    )


def _candidates(state: State, task: Task) -> list[str]:
    """Any camper before a single chapter, and otherwise those nearest to where he was last shown (R62)."""
    if task.subject != "nearest":
        return list(COLOURS)
    layout, circle = state.layout, state.sightings[-1].circle
    goals = layout.dots_crossing(circle) or layout.dots_of[circle]

    def steps(colour: str) -> int:
        dot = state.campers[colour].dot
        distances = layout.dot_distances(dot or layout.board.survey.entrance.dot)
        return min(distances[goal] for goal in goals) + (dot is None)

    fewest = min(map(steps, COLOURS))
    return [colour for colour in COLOURS if steps(colour) == fewest]


def _offer_predestined(state: State, task: Task, seat: str) -> list[Action]:
    return [
        Action(seat, "predestined", f"predestined:{c}", f"Mark {state.name(c)} ({c})", {"colour": c})
        for c in _candidates(state, task)
    ]


def _answer_predestined(scene: Scene, task: Task, action: Action, args: Args) -> None:
    _predestine(scene, action.detail["colour"])


def _settle_predestined(scene: Scene, task: Task) -> bool:
    first, *tied = _candidates(scene.state, task)
    if not tied:
        _predestine(scene, first)
    return not tied


CHORES = {"noon": _noon}
QUESTIONS = {
    "predestined": Question(
        lambda state, task: "The maniac chooses the Predestined.",
        _offer_predestined,
        _answer_predestined,
        _settle_predestined,
    ),
}
