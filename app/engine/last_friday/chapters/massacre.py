"""Chapter III: he hunts the Predestined. He kills those he crosses; those who cross him push him."""

from app.engine.game import Action, Args
from app.engine.last_friday.board.geometry import TRAIL, CamperStep, ManiacStep
from app.engine.last_friday.chapters.chapter import Briefing, Camp, Chapter, Scatter
from app.engine.last_friday.deaths import campers_on, kill
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.maniac.sightings import douse, expose, show
from app.engine.last_friday.pieces import CAMPERS, LANTERN, MANIAC
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.scoring import score
from app.engine.last_friday.state import DEAD, Leg, State, Task
from app.engine.narration import listed


class Massacre(Chapter):
    briefing = Briefing(
        3,
        "III",
        "The Massacre",
        "The maniac is back, and hunts the Predestined, who must live through round 15.",
        "He kills whoever he crosses. A camper who crosses him pushes him back, but the Predestined dies.",
        maniac_first=False,
        delayed=True,
    )
    scatter = Scatter(corpses=4, clues=10)
    has_predestined = True
    maniac_kills = True

    def terrain(self, camp: Camp) -> Terrain:
        return Terrain(camp.layout, camp.traps, frozenset(), camp.lanterns, camp.campers, 0, camp.predestined)

    def dies_crossing(self, colour: str, predestined: str | None) -> bool:
        return colour == predestined

    def camper_crosses(self, scene: Scene, colour: str, step: CamperStep) -> None:
        if self.crossing_kills(scene.state, colour):
            _kill(scene, {colour: step.to}, "walk", step)
        else:
            expose(scene, "bump", colour)

    def maniac_crosses(self, scene: Scene, dots: tuple[str, ...]) -> None:
        _kill(scene, campers_on(scene.state, dots), "maniac")

    def time_up(self, scene: Scene) -> None:
        state = scene.state
        assert state.predestined
        story = f"{state.name(state.predestined)} lives through the storm."
        if state.single:
            scene.finish(CAMPERS, f"{story} The campers win.")
        else:
            scene.stop_play()
            score(scene, story)


def _kill(scene: Scene, victims: dict[str, str], cause: str, step: CamperStep | None = None) -> None:
    state = scene.state
    kill(scene, victims, cause, step)
    if state.predestined and state.campers[state.predestined].status == DEAD:
        scene.finish(MANIAC, f"The maniac has his revenge on {state.name(state.predestined)}. He wins.")


def _pushes(state: State) -> list[ManiacStep]:
    """Ordinary steps from where he was just shown, but none across the Predestined (R67, ★ R68)."""
    terrain = Massacre().terrain(Camp.of(state))
    steps = terrain.steps(state.sightings[-1].circle)
    return [step for step in steps if step.way == TRAIL and terrain.quarry not in step.crosses]


def _offer_push(state: State, task: Task, seat: str) -> list[Action]:
    actions = []
    for step in _pushes(state):
        victims = list(campers_on(state, step.crosses))
        label = f"Push him to {state.layout.name(step.to)}"
        label += ", by the other trail" if step.key != str(step.to) else ""
        if victims:
            label += f", killing {listed([state.name(colour) for colour in victims])}"
        detail = {"circle": step.to, "via": list(step.via), "victims": victims}
        actions.append(Action(seat, "push", f"push:{step.key}", label, detail))
    return actions


def _answer_push(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, origin = scene.state, scene.state.sightings[-1].circle
    step = next(step for step in _pushes(state) if action.key == f"push:{step.key}")
    state.circle = step.to
    state.trail += (Leg(state.chapter, state.round, "push", origin, (step.key,)),)
    if state.deduction:
        state.deduction = state.deduction.pushed(origin, step.to)
    show(scene, step.to, "push")
    douse(scene, [dot for dot in step.crosses if state.has(dot, LANTERN)])
    _kill(scene, campers_on(state, step.crosses), "push")


def _settle_push(scene: Scene, task: Task) -> bool:
    if _pushes(scene.state):
        return False
    scene.forgo("push", f"{scene.state.name(task.seat)} cannot push him: every trail from there is blocked.")
    return True


QUESTIONS = {
    "push": Question(
        lambda state, task: f"{state.name(task.seat)} pushes the maniac one circle.",
        _offer_push,
        _answer_push,
        _settle_push,
    ),
}
