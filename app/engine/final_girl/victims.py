"""Victims dying, panicking and being placed, and the markers that wander among them."""

from app.engine.final_girl.components import Moment
from app.engine.final_girl.effects import GIRL, AddElves, Bloodlust, Fleeing, Harm, Health, Lure, credited
from app.engine.final_girl.scene import Scene
from app.engine.final_girl.wording import count

ELVES = tuple(f"elf{number:02}" for number in range(1, 22))


def kill(scene: Scene, victim: str, by: str = "") -> None:
    now = scene.now
    space = now.victims.pop(victim)
    now.dead += 1
    now.deaths.append(space)
    deed = f"{by} kills {scene.name(victim)}" if by else f"{scene.name(victim)} dies"
    deed, death = deed if by else scene.sourced(deed), f"{scene.name(victim)}’s death"
    scene.tell("kill", f"{deed} at {scene.place(space)}.", mark="Kill", space=space)
    scene.trigger(Moment.DEATH)
    if not scene.is_elf(victim) and (figure := scene.box.cards[victim].figure):
        now.in_play.remove(victim)
        scene.push(*credited(death, *figure.killed))
    scene.push(Bloodlust(source=death))


def harm(scene: Scene, effect: Harm) -> None:
    space = scene.locate(effect.at)
    if effect.at in scene.now.victims:
        kill(scene, effect.at)
    elif effect.at != GIRL and (there := scene.victims_at(space)):
        kill(scene, there[0])
    elif space == scene.now.girl_at:
        if effect.at != GIRL:
            scene.change(f"{scene.girl.name} is caught at {scene.place(scene.now.girl_at)}.")
        scene.push(Health(-effect.amount, source=effect.source))
    elif space:
        scene.change(f"Nobody is at {scene.place(space)} to be hurt.")


def panic(scene: Scene, space: str | None) -> None:
    """R10: one at a time."""
    scene.push(*map(Fleeing, scene.victims_at(space)))


def flee(scene: Scene, victim: str) -> None:
    if (start := scene.now.victims.get(victim)) is None:
        return
    face = scene.secrets.chance.roll()
    to = scene.spaces[start].panic[face - 1]
    scene.now.victims[victim] = to or start
    result = f"runs to {scene.place(to)}" if to else f"freezes at {scene.place(start)}"
    scene.tell("panic", f"{scene.name(victim)} panics, rolls {face} and {result}.")


def lure(scene: Scene, effect: Lure) -> None:
    victims, goal = scene.now.victims, scene.locate(effect.at)
    if goal is None:
        return
    drawn = {victim: at for victim, at in victims.items() if 0 < scene.distance[at][goal] <= effect.reach}
    victims.update({victim: scene.step_toward(at, goal) for victim, at in drawn.items()})
    who = count(len(drawn), "victim is", "victims are") if drawn else "Nobody is near enough to be"
    scene.tell("panic", f"{who} drawn toward {scene.place(goal)}.")


def add_elves(scene: Scene, effect: AddElves) -> None:
    victims, space = scene.now.victims, scene.locate(effect.at)
    spare = [elf for elf in ELVES if elf not in victims][: effect.count]
    if space and spare:
        victims.update(dict.fromkeys(spare, space))
        scene.tell("elves", f"{count(len(spare), 'elf turns', 'elves turn')} up at {scene.place(space)}.")


def roam(scene: Scene, marker: str) -> None:
    start, face = scene.now.markers[marker], scene.secrets.chance.roll()
    to = scene.spaces[start].panic[face - 1]
    scene.now.markers[marker] = to or start
    scene.note(f"It rolls {face} and {'moves to' if to else 'stays at'} {scene.place(to or start)}.")
