"""Killings, corpses, and the keys that the dead leave behind."""

from collections.abc import Mapping

from app.engine.game import Action, Args
from app.engine.last_friday.board.geometry import CamperStep
from app.engine.last_friday.board.placement import choices_of_dot, spots_beside, token_spots
from app.engine.last_friday.pieces import COLOURS, CORPSE, KEY, MANIAC, ROUNDS, SPEED, called
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import DEAD, State, Task, Token
from app.engine.narration import listed

STORIES = {
    "maniac": "The maniac finds {name} {where}. There is one scream.",
    "walk": "{name} walks straight into the maniac {where}.",
    "push": "The maniac stumbles into {name} {where}, and does not waste the chance.",
    "night": "{name} is still outside {where} when the night closes in.",
}


def kill(scene: Scene, victims: Mapping[str, str], cause: str, step: CamperStep | None = None) -> None:
    """Kill campers, each on a dot. They are told in colour order, which hides the way that he came.

    `step` is the one with which a camper walked into him.
    """
    state = scene.state
    corpses = [Task("corpse", MANIAC, colour, victims[colour]) for colour in COLOURS if colour in victims]
    for _, _, colour, dot in corpses:
        camper = state.campers[colour]
        camper.status, camper.dot, camper.tokens, camper.afloat = DEAD, None, (), False
        text = STORIES[cause].format(name=state.name(colour), where=state.layout.whereabouts(dot))
        how, circles = _how(scene, dot, cause, step)
        told = {"colour": colour, "card": camper.card, "dot": dot, "cause": cause}
        scene.tell("kill", text, "Kill", None, **told, how=how, circles=circles)
    scene.then(*[task for task in corpses if not _falls_in_place(scene, task)])


def _how(scene: Scene, dot: str, cause: str, step: CamperStep | None) -> tuple[str, list[int]]:
    """A sentence, and the circles in it. Both follow from the board and from what everybody has seen."""
    state = scene.state
    if cause == "night":
        return f"Round {ROUNDS} is over, and only those in a cabin live.", []
    if step:
        where = "there" if len(step.crosses) == 1 else "on one of them"
        circles = sorted(step.crosses)
        return f"That step crossed {listed(circles)}, and he was standing {where}.", circles
    if cause == "push":
        origin, to = (sighting.circle for sighting in state.sightings[-2:])
        return f"The push from {origin} to {to} took him over that dot.", [origin, to]
    steps = [(origin, way) for origin, ways in state.layout.maniac_steps.items() for way in ways]
    circles = sorted({end for origin, way in steps if dot in way.crosses for end in (origin, way.to)})
    between = listed(circles) if len(circles) == 2 else f"two of {listed(circles)}"
    hurried = any(event.kind == "token" and event.data["token"] == SPEED for event in scene.events)
    speed = ", with Supernatural Speed" if hurried else ""
    return f"He passed over that dot, between {between}{speed}.", circles


def campers_on(state: State, dots: tuple[str, ...]) -> dict[str, str]:
    """Colour to dot, for the campers on `dots`, in the order of the dots."""
    return {colour: dot for dot in dots for colour, camper in state.campers.items() if camper.dot == dot}


def lay_last_corpses(scene: Scene) -> None:
    """The game is over, so nobody is asked where."""
    for task in scene.state.agenda:
        if task.kind == "corpse":
            for dot in _corpse_spots(scene.state, task)[:1]:
                _lay(scene, task, dot)


def part_with_key(scene: Scene, colour: str, dot: str) -> None:
    """The camper's key, if any, will be left beside `dot` when the turn is over (R23)."""
    camper = scene.state.campers[colour]
    if camper.key:
        scene.after_turn(Task("key", colour, camper.key, dot))
        camper.key = None


def put_down(scene: Scene, colour: str, token: Token, dot: str) -> None:
    state = scene.state
    state.tokens[dot] = token
    if state.walk and state.walk.colour == colour:
        state.walk.dropped += (dot,)
    verb = "lets fall" if state.campers[colour].status == DEAD else "drops"
    text = f"{state.name(colour)} {verb} {called(token.face)} {state.layout.whereabouts(dot)}."
    scene.tell("drop", text, colour=colour, token=token.face, dot=dot)


def _lay(scene: Scene, task: Task, dot: str) -> None:
    scene.state.tokens[dot] = Token(CORPSE, scene.state.campers[task.subject].card)
    part_with_key(scene, task.subject, dot)


def _falls_in_place(scene: Scene, task: Task) -> bool:
    """A corpse lies where it fell if the dot is free, even at a door (★ R21)."""
    spots = _corpse_spots(scene.state, task)
    if spots == [task.dot]:
        _lay(scene, task, task.dot)
    return spots in ([task.dot], [])


def _corpse_spots(state: State, task: Task) -> list[str]:
    spots = token_spots(state, [task.dot])
    return [dot for dot in spots if dot not in state.layout.board.landmarks] or spots  # R20


def _offer_corpse(state: State, task: Task, seat: str) -> list[Action]:
    verb = f"Leave {state.name(task.subject)}’s body on"
    return choices_of_dot(state, seat, "corpse", verb, _corpse_spots(state, task))


def _answer_corpse(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, dot = scene.state, action.detail["dot"]
    _lay(scene, task, dot)
    text = f"{state.name(task.subject)}’s body is dragged aside, and left {state.layout.whereabouts(dot)}."
    scene.tell("corpse", text, colour=task.subject, dot=dot)


def _key_spots(state: State, task: Task) -> list[str]:
    return spots_beside(state, task.dot)


def _offer_key(state: State, task: Task, seat: str) -> list[Action]:
    return choices_of_dot(state, seat, "key", f"Leave {called(task.subject)} on", _key_spots(state, task))


def _answer_key(scene: Scene, task: Task, action: Action, args: Args) -> None:
    put_down(scene, task.seat, Token(KEY, task.subject), action.detail["dot"])


def _settle_key(scene: Scene, task: Task) -> bool:
    spots = _key_spots(scene.state, task)
    if len(spots) == 1:
        put_down(scene, task.seat, Token(KEY, task.subject), spots[0])
    return len(spots) <= 1


QUESTIONS = {
    "corpse": Question(
        lambda state, task: f"The maniac chooses where {state.name(task.subject)}’s body lies.",
        _offer_corpse,
        _answer_corpse,
        _falls_in_place,
    ),
    "key": Question(
        lambda state, task: f"{state.name(task.seat)} must leave {called(task.subject)} on a dot nearby.",
        _offer_key,
        _answer_key,
        _settle_key,
    ),
}
