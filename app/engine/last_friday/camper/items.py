"""What campers pick up, carry, use and drop."""

from functools import lru_cache

from app.engine.game import Action
from app.engine.last_friday.board.geometry import Layout, mask_of
from app.engine.last_friday.board.placement import spots_beside
from app.engine.last_friday.deaths import put_down
from app.engine.last_friday.maniac.sightings import is_on, shine
from app.engine.last_friday.pieces import (
    CLOSED,
    CLUE,
    COLOURS,
    CORPSE,
    HEARING,
    KEY,
    LANTERN,
    OWNER,
    PORTABLE,
    SHOVEL,
    SNEAKERS,
    TRAP,
    WELCOME,
    called,
)
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.state import EVERYONE, State, Task, Token


def can_take(state: State, colour: str) -> bool:
    dot = state.campers[colour].dot
    if dot not in state.tokens or dot in state.walking.dropped or dot in state.pawns(but=colour):
        return False
    return state.tokens[dot].kind in PORTABLE


def take_action(state: State, colour: str) -> Action:
    dot = state.dot(colour)
    kind, face, known_to = state.tokens[dot]
    if kind == WELCOME:
        label = "Turn over the Welcome token"
    else:
        # A peeked face stays out of the label, which a shared screen shows to the maniac too.
        label = f"Pick up {'the Clue' if kind == CLUE and known_to != EVERYONE else called(face)}"
    return Action(colour, "take", "take", label, {"dot": dot, "kind": kind})


def take(scene: Scene, colour: str) -> None:
    state = scene.state
    camper, dot = state.campers[colour], state.dot(colour)
    face, finds = state.tokens.pop(dot).face, f"{state.name(colour)} finds"
    where = state.layout.whereabouts(dot)
    if face == OWNER:  # R52
        state.tokens[dot] = Token(CORPSE, OWNER)
        state.walking.stopped = state.walking.moved = True
        text = f"{finds} one of the camp’s owners {where}, dead for days."
        scene.tell("find", text, "A body", colour=colour, token=face, dot=dot)
        scene.then(Task("stand", colour, "aside"))
        return
    void = face in COLOURS and state.layout.side(face) != CLOSED
    text = f"{finds} {called(face)} {where}" + (", but that door is already in splinters." if void else ".")
    scene.tell("find", text, colour=colour, token=face, dot=dot)
    if face in camper.tokens:
        scene.then(Task("spare", colour, face))
    elif face not in COLOURS:
        camper.gain(face)
    elif not void:
        if camper.key:  # R53
            scene.then(Task("key", colour, camper.key, dot))
        camper.key = face


def use_actions(state: State, colour: str, face: str, spare: bool = False) -> list[Action]:
    """The ways to play a token now. The Shovel has none of its own: it is part of a `move`."""
    if face == HEARING:
        circles = heard_circles(state, colour)
        return [Action(colour, HEARING, HEARING, "Use Acute Hearing", {"circles": circles})]
    if face == SNEAKERS and (not state.walking.stopped or (spare and state.revised)):  # † R44
        steps = state.ability(colour).sneaker_steps
        label = f"Use Sneakers for {'an extra step' if steps == 1 else f'{steps} extra steps'}"
        return [Action(colour, SNEAKERS, SNEAKERS, label, {"steps": steps})]
    if face in (TRAP, LANTERN):
        ability, layout = state.ability(colour), state.layout
        reach = ability.trap_reach if face == TRAP else ability.lantern_reach
        return [_setting(layout, colour, face, dot) for dot in spots_beside(state, state.dot(colour), reach)]
    return []


def drop_actions(state: State, colour: str, faces: tuple[str, ...]) -> list[Action]:
    layout, spots = state.layout, spots_beside(state, state.dot(colour)) if faces else []
    return [_dropping(layout, colour, face, dot) for face in faces for dot in spots]


def heard_circles(state: State, colour: str) -> list[int]:
    layout, dot, reach = state.layout, state.dot(colour), state.ability(colour).hearing_reach
    if not reach:
        return list(layout.circles_of[dot])
    return sorted({circle for near in layout.dots_within(dot, reach) for circle in layout.circles_of[near]})


def use(scene: Scene, action: Action) -> None:
    """The effect of one of `use_actions`. The caller pays for it."""
    state, colour = scene.state, action.seat
    name = state.name(colour)
    if action.kind == SNEAKERS:
        walk = state.walking
        walk.steps_left = action.detail["steps"] + (0 if walk.stopped else walk.steps_left)
        walk.stopped = False
        scene.tell("sneakers", f"{name} laces up the Sneakers.", colour=colour)
    elif action.kind == HEARING:
        circles = action.detail["circles"]
        heard = is_on(scene, mask_of(circles))
        answer = "Someone is breathing, very close." if heard else "Only crickets."
        text = f"{name} stops to listen {state.layout.whereabouts(state.dot(colour))}. {answer}"
        scene.tell(
            "hearing", text, "He is close" if heard else "", colour=colour, circles=circles, heard=heard
        )
    else:
        dot = action.detail["dot"]
        state.tokens[dot] = Token(action.kind)
        text = f"{name} sets {called(action.kind)} {state.layout.whereabouts(dot)}."
        scene.tell("set", text, colour=colour, token=action.kind, dot=dot)
        if action.kind == LANTERN:
            shine(scene, state.layout.circles_of[dot])


def drop(scene: Scene, action: Action) -> None:
    """Everybody saw the token on the card, so its face stays known though it lies face down."""
    face = action.detail["token"]
    token = Token(KEY, face) if face in COLOURS else Token(CLUE, face, EVERYONE)
    put_down(scene, action.seat, token, action.detail["dot"])


def bury(scene: Scene, colour: str, dot: str, spare: bool) -> None:
    state = scene.state
    del state.tokens[dot]
    if not spare:
        state.walking.uses_left -= 1
        if not state.ability(colour).keeps_shovel:
            state.campers[colour].lose(SHOVEL)
    scene.tell(
        "bury",
        f"{state.name(colour)} buries the body {state.layout.whereabouts(dot)}.",
        colour=colour,
        dot=dot,
    )


@lru_cache(maxsize=8192)
def _setting(layout: Layout, colour: str, face: str, dot: str) -> Action:
    label = f"Set {called(face)} on {layout.name(dot)}"
    return Action(colour, face, f"{face}:{dot}", label, {"dot": dot, "circles": list(layout.circles_of[dot])})


@lru_cache(maxsize=8192)
def _dropping(layout: Layout, colour: str, face: str, dot: str) -> Action:
    label = f"Drop {called(face)} on {layout.name(dot)}"
    return Action(colour, "drop", f"drop:{face}:{dot}", label, {"token": face, "dot": dot})
