"""Chapter IV: the campers wall him in, and only the Predestined can kill him."""

from app.engine.last_friday.board.geometry import CamperStep
from app.engine.last_friday.chapters.chapter import Briefing, Camp, Chapter, Scatter
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.maniac.sightings import expose, show_now
from app.engine.last_friday.pieces import AXE, CAMPERS, COLOURS, MANIAC
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.state import State, Task


class Final(Chapter):
    briefing = Briefing(
        4,
        "IV",
        "The Final Chapter",
        "The Predestined hunts the maniac, and the others wall him in. He must last until round 15.",
        "He cannot cross a camper. One who crosses him raises the alarm, but the Predestined kills him.",
        maniac_first=True,
        delayed=False,
    )
    scatter = Scatter(corpses=8, clues=15)
    keeps_circle = True
    has_predestined = True

    def terrain(self, camp: Camp) -> Terrain:
        return Terrain(camp.layout, camp.traps | camp.campers, lanterns=camp.lanterns, may_stay=False)

    def allows_twist(self, state: State) -> bool:
        return False  # R39

    def camper_crosses(self, scene: Scene, colour: str, step: CamperStep) -> None:
        state = scene.state
        if colour == state.predestined:
            show_now(scene, "caught")
            scene.finish(CAMPERS, f"{state.name(colour)} ends the maniac for good. The campers win.")
        elif not state.alarmed:  # ★ R72: one alarm a turn. He has not moved since it showed him.
            expose(scene, "alarm", colour)

    def maniac_crosses(self, scene: Scene, dots: tuple[str, ...]) -> None:
        raise AssertionError("The terrain bars every camper's dot.")

    def time_up(self, scene: Scene) -> None:
        if not end_if_trapped(scene):
            scene.finish(MANIAC, "Night falls on the camp again, and the maniac is still in it. He wins.")


def end_if_trapped(scene: Scene) -> bool:
    """The campers have all moved. Returns whether they have left him no way out (★ R71)."""
    state = scene.state
    terrain = Final().terrain(Camp.of(state))
    if state.circle is None or not terrain.traps(state.circle, state.spent, AXE in state.hand):
        return False
    show_now(scene, "caught")
    scene.finish(CAMPERS, "The maniac is cornered, with no way out. The campers win.")
    return True


def _rally(scene: Scene, task: Task) -> None:
    """Everyone but the finder takes a step, the Predestined first."""
    state = scene.state
    state.alarmed = True
    runners = sorted((c for c in COLOURS if c != task.subject), key=lambda c: c != state.predestined)
    scene.tell(
        "alarm",
        f"{state.name(task.subject)} raises the alarm, and the others come running.",
        colour=task.subject,
    )
    scene.then(*(Task("dash", colour, "alarm") for colour in runners))


CHORES = {"rally": _rally}
