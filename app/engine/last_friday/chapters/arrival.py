"""Chapter I: the campers look for keys and shelter, and every clash kills the camper."""

from app.engine.last_friday.board.geometry import CamperStep, Layout
from app.engine.last_friday.chapters.chapter import Briefing, Camp, Chapter
from app.engine.last_friday.deaths import campers_on, kill
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.pieces import CAMPERS, CLOSED, COLOURS, CORPSE, ITEM, KEY, MANIAC, OWNER, WELCOME
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.scoring import score
from app.engine.last_friday.state import AFOOT, DEAD, SHELTERED, Task, Token

MAJORITY = 3  # of the five, safe or dead, decides the chapter played alone (R77)


class Arrival(Chapter):
    briefing = Briefing(
        1,
        "I",
        "Arriving at the Camp",
        "The maniac hunts the campers. They must find keys and get into the cabins by round 15.",
        "A camper who crosses his path, or whose path he crosses, dies.",
        maniac_first=False,
        delayed=True,
    )
    maniac_kills = True

    def starts(self, layout: Layout) -> list[int]:
        return sorted(layout.board.survey.maniac_starts)

    def terrain(self, camp: Camp) -> Terrain:
        last_kill = min(len(camp.campers), MAJORITY - camp.dead) if camp.single else len(camp.campers)
        shut = camp.layout.camper_side_circles  # R56
        return Terrain(camp.layout, camp.traps, shut, camp.lanterns, camp.campers, last_kill)

    def dies_crossing(self, colour: str, predestined: str | None) -> bool:
        return True

    def camper_crosses(self, scene: Scene, colour: str, step: CamperStep) -> None:
        kill(scene, {colour: step.to}, "walk", step)
        end_if_decided(scene)

    def maniac_crosses(self, scene: Scene, dots: tuple[str, ...]) -> None:
        kill(scene, campers_on(scene.state, dots), "maniac")
        end_if_decided(scene)

    def time_up(self, scene: Scene) -> None:
        kill(scene, {colour: scene.state.dot(colour) for colour in scene.state.those(AFOOT)}, "night")
        end_if_decided(scene)


def end_if_decided(scene: Scene) -> None:
    state = scene.state
    safe, dead = len(state.those(SHELTERED)), len(state.those(DEAD))
    if dead == len(COLOURS):
        scene.finish(MANIAC, "Not one camper lives through the first night. The maniac wins.")
    elif state.single and dead >= MAJORITY:
        scene.finish(MANIAC, "Too few campers live to see the morning. The maniac wins.")
    elif state.single and safe >= MAJORITY:
        scene.finish(CAMPERS, "Three campers are safe behind locked doors. The campers win.")
    elif not state.those(AFOOT):
        scene.stop_play(Task("morning"))


def _morning(scene: Scene, task: Task) -> None:
    state = scene.state
    faces = {dot: state.tokens.pop(dot).face for dot in sorted(state.dots_with(WELCOME))}
    for dot, face in faces.items():
        if face not in COLOURS:
            state.tokens[dot] = Token(CORPSE if face == OWNER else ITEM, face)
        elif state.layout.side(face) == CLOSED:  # the key to an axed cabin is void (R37)
            state.tokens[dot] = Token(KEY, face)
    if faces:
        scene.tell("flip", "First light shows what the last Welcome tokens were hiding.", faces=faces)
    safe = len(state.those(SHELTERED))
    score(scene, "One camper sees the dawn." if safe == 1 else f"{safe} campers see the dawn.")


CHORES = {"morning": _morning}
