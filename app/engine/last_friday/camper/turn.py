"""A camper's turn, and the single steps that the rules sometimes demand outside it."""

from app.engine.game import Action, Args, MalformedAction
from app.engine.last_friday.board.geometry import BOAT, CamperStep
from app.engine.last_friday.board.placement import shelters
from app.engine.last_friday.camper import items
from app.engine.last_friday.camper.legal_moves import Route, legal_routes, move_actions, steps_of
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.chapters.arrival import end_if_decided
from app.engine.last_friday.maniac.sightings import is_on, tell_near_miss
from app.engine.last_friday.pieces import CAMPER_SIDE, CAMPERS, COLOURS, CORPSE, SHOVEL, SNEAKERS, called
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import AFOOT, DEAD, SHELTERED, State, Task, Walk

PACE = 2
MOVES_ON = "moves on, still"


def begin_turn(scene: Scene, task: Task) -> None:
    state, colour = scene.state, task.subject
    if state.campers[colour].status in (DEAD, SHELTERED):
        return
    state.turns += 1
    state.alarmed = False
    state.walk = new_walk(state, colour)
    scene.then(Task("walk", colour))


def new_walk(state: State, colour: str) -> Walk:
    camper, ability = state.campers[colour], state.ability(colour)
    steps = PACE + (state.round in ability.spurt_rounds)
    if (
        ability.buddy_steps
        and camper.dot
        and not state.pawns().isdisjoint(state.layout.next_dots[camper.dot])
    ):
        steps += ability.buddy_steps
    return Walk(colour, steps, ability.tokens_per_turn, (camper.dot,) if camper.dot else ())


def why_not(state: State, colour: str, face: str) -> str | None:
    """Why a token that the camper carries cannot be used now, or None if it can."""
    walk = state.walk
    if not (walk and walk.colour == colour and state.agenda[0] == Task("walk", colour)):
        return "It can be used only on this camper’s turn."
    if state.campers[colour].dot is None:
        return "Tokens can be used only inside the camp."
    if not walk.uses_left:
        return "No more tokens can be used this turn."
    if face == SHOVEL:
        return None if any(grave for _, grave in _routes(state)) else "There is no corpse within reach."
    if _in_passing(state, colour):
        return "Move on to a free dot first."
    if face == SNEAKERS and walk.stopped:
        return "This turn’s move is over."
    return None if items.use_actions(state, colour, face) else "There is no free dot to set it on."


def _routes(state: State) -> list[tuple[Route, str | None]]:
    walk = state.walking
    if walk.stopped or not walk.steps_left:
        return []
    camper = state.campers[walk.colour]
    may_dig = SHOVEL in camper.tokens and walk.uses_left > 0 and camper.dot is not None
    return legal_routes(state, walk.colour, walk.steps_left, walk.visited, may_dig)


def _in_passing(state: State, colour: str) -> bool:
    """Whether a clash has halted the camper on a dot where nobody may stop."""
    dot = state.campers[colour].dot
    return dot in state.pawns(but=colour) or state.has(dot, CORPSE)


def _cabin_to_open(state: State, colour: str) -> str | None:
    camper = state.campers[colour]
    return (
        camper.key if camper.key and state.layout.board.survey.cabins[camper.key].door == camper.dot else None
    )


def offer_walk(state: State, task: Task, colour: str) -> list[Action]:
    walk, camper, routes = state.walking, state.campers[colour], _routes(state)
    actions = move_actions(state, colour, routes, may_end=True)
    if _in_passing(state, colour):
        return actions
    if camper.dot:
        if items.can_take(state, colour):
            actions.append(items.take_action(state, colour))
        for face in camper.tokens if walk.uses_left else ():
            actions += items.use_actions(state, colour, face)
        actions += items.drop_actions(
            state, colour, (*camper.tokens, camper.key) if camper.key else camper.tokens
        )
    if walk.moved or all(grave for _, grave in routes):  # R9
        if cabin := _cabin_to_open(state, colour):
            label = f"Unlock the {cabin} cabin and end the turn"
            actions.append(Action(colour, "open", "open", label, {"cabin": cabin}))
        actions.append(
            Action(colour, "end", "end", "End the turn" if walk.moved else "Stay put: there is no way on")
        )
    return actions


def answer_walk(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, colour = scene.state, task.seat
    walk, camper = state.walking, state.campers[colour]
    ending = args.get("end", False)
    if ending not in (True, False, "true", "false"):
        raise MalformedAction("The argument 'end' must be true or false.")
    scene.then(task)
    match action.kind:
        case "move":
            if _follow(scene, action) and ending in (True, "true") and not _cabin_to_open(state, colour):
                _end_turn(scene)
        case "end":
            if not walk.moved:
                scene.tell("stay", f"{state.name(colour)} has nowhere to go.", colour=colour)
            _end_turn(scene)
        case "open":
            _end_turn(scene)
            _unlock(scene, colour, action.detail["cabin"])
        case "take":
            items.take(scene, colour)
        case "drop":
            camper.lose(action.detail["token"])
            camper.key = None if camper.key == action.detail["token"] else camper.key
            items.drop(scene, action)
        case _:
            camper.lose(action.kind)
            walk.uses_left -= 1
            walk.stopped |= walk.moved and action.kind != SNEAKERS  # R43
            items.use(scene, action)


def _end_turn(scene: Scene) -> None:
    tell_near_miss(scene, [scene.state.walking.colour])
    scene.state.walk = None


def _settle_walk(scene: Scene, task: Task) -> bool:
    state = scene.state
    if state.walk is None or state.campers[task.seat].status in (DEAD, SHELTERED):
        state.walk = None
        return True
    if _in_passing(state, task.seat) and not _routes(state):
        state.walk.stopped = True
        scene.then(Task("stand", task.seat, "aside"), task)
        return True
    if state.free_order and not _in_passing(state, task.seat):
        state.walk.alarmed = state.alarmed
        state.walks[task.seat], state.walk = state.walk, None
        return True
    return False


def _follow(scene: Scene, action: Action, spare_shovel: bool = False, own_turn: bool = True) -> bool:
    """Take a route step by step. Returns False if something on the way calls for a pause (R7)."""
    state, colour = scene.state, action.seat
    camper, origin = state.campers[colour], state.campers[colour].dot
    taken: list[CamperStep] = []
    clash = pause = False
    for step in list(steps_of(state, action)):
        if step.way == BOAT and state.boat == camper.dot:
            state.boat = step.to
        camper.status, camper.dot = AFOOT, step.to
        camper.afloat = step.way == BOAT and state.revised
        taken.append(step)
        if own_turn:
            walk = state.walking
            walk.steps_left, walk.visited, walk.moved = walk.steps_left - 1, (*walk.visited, step.to), True
            pause = items.can_take(state, colour)
        elif waiting := state.walks.get(colour):
            waiting.visited = (*waiting.visited, step.to) if waiting.moved else (step.to,)
        clash = bool(step.mask) and is_on(scene, step.mask)
        if clash or pause:
            break
    _tell_move(scene, colour, origin, taken)

    last, grave = taken[-1], action.detail["buries"]
    # The crossing comes before the arrival (R19), so a camper who dies of it digs nothing.
    dies_first = clash and last.to == grave and CHAPTERS[state.chapter].crossing_kills(state, colour)
    if any(step.to == grave for step in taken) and not dies_first:
        items.bury(scene, colour, grave, spare_shovel)
    if clash:
        CHAPTERS[state.chapter].camper_crosses(scene, colour, last)
    elif last.to in shelters(state):
        _step_inside(scene, colour, state.layout.board.cabin_around[last.to])
        return False
    return not (clash or pause)


def _tell_move(scene: Scene, colour: str, origin: str | None, steps: list[CamperStep]) -> None:
    state, dot = scene.state, steps[-1].to
    layout = state.layout
    if origin is None:
        deed = "comes in through the camp entrance"
    elif any(step.way == BOAT for step in steps):
        deed = f"crosses the lake, and is now {layout.whereabouts(dot)}"
    elif dot in layout.board.landmarks:
        deed = f"reaches {layout.name(dot)}"
    elif layout.area(dot) == layout.area(origin):
        deed = f"{MOVES_ON} {layout.whereabouts(dot)}"
    else:
        deed = f"{'goes into' if dot in layout.board.cabin_around else 'heads for'} {layout.area(dot)}"
    nodes = [name for step in steps for name in (*step.via, step.to)]
    scene.tell("move", f"{state.name(colour)} {deed}.", colour=colour, origin=origin, to=dot, nodes=nodes)


def _unlock(scene: Scene, colour: str, cabin: str) -> None:
    state = scene.state
    state.campers[colour].key = None
    state.sides = state.layout.opened(cabin, CAMPER_SIDE).sides
    state.openers = tuple(
        colour if c == cabin else old for c, old in zip(COLOURS, state.openers, strict=True)
    )
    text = f"{state.name(colour)} unlocks the {cabin} cabin, and its lights come on."
    scene.tell("open", text, colour=colour, cabin=cabin, side=CAMPER_SIDE)
    scene.then(Task("peek", CAMPERS))
    if state.ability(colour).enters_at_once:
        _step_inside(scene, colour, cabin)


def _step_inside(scene: Scene, colour: str, cabin: str) -> None:
    state, camper = scene.state, scene.state.campers[colour]
    free = [dot for dot in state.layout.dots_in(cabin) if dot not in state.pawns(but=colour)]
    if camper.dot not in free:
        camper.dot = free[0]
    safe = camper.dot in shelters(state)
    text = f"{state.name(colour)} {'is safe in' if safe else 'slips into'} the {cabin} cabin."
    scene.tell("inside", text, "Safe" if safe else "", colour=colour, cabin=cabin, dot=camper.dot, safe=safe)
    if safe:
        camper.status = SHELTERED
        end_if_decided(scene)


def _offer_spare(state: State, task: Task, colour: str) -> list[Action]:
    """A second token of a kind is played at once, for free, or dropped (R44)."""
    walk, actions = state.walking, items.use_actions(state, colour, task.subject, spare=True)
    if task.subject == SHOVEL and walk.steps_left and not walk.stopped:
        digs = [
            (route, grave) for route, grave in legal_routes(state, colour, 1, walk.visited, True) if grave
        ]
        actions = move_actions(state, colour, digs, may_end=False)
    return actions + items.drop_actions(state, colour, (task.subject,))


def why_not_spare(state: State, task: Task) -> str | None:
    """Why the second token cannot be played, or None if it can."""
    if any(action.kind != "drop" for action in _offer_spare(state, task, task.seat)):
        return None
    if task.subject not in (SHOVEL, SNEAKERS):
        return "There is no free dot to set it on."
    if state.walking.stopped or not state.walking.steps_left:
        return "This turn’s move is over."
    return "There is no corpse one step away."


def _prompt_spare(state: State, task: Task) -> str:
    has, why = f"{state.name(task.seat)} already has {called(task.subject)}", why_not_spare(state, task)
    return f"{has}, and must drop this one. {why}" if why else f"{has}: play this one or drop it."


def _settle_spare(scene: Scene, task: Task) -> bool:
    state = scene.state
    actions, has = _offer_spare(state, task, task.seat), f"{state.name(task.seat)} already has one"
    if not actions:
        scene.forgo("spare", f"{has}, and can neither play this one nor drop it here. It is lost.")
    elif why := why_not_spare(state, task):
        scene.forgo("spare", f"{has}, and cannot play this one. {why}")
    return not actions


def _answer_spare(scene: Scene, task: Task, action: Action, args: Args) -> None:
    if action.kind == "move":
        _follow(scene, action, spare_shovel=True)
    elif action.kind == "drop":
        items.drop(scene, action)
    else:
        items.use(scene, action)


def _offer_dash(state: State, task: Task, colour: str) -> list[Action]:
    return move_actions(state, colour, legal_routes(state, colour, 1), may_end=False)


def _settle_dash(scene: Scene, task: Task) -> bool:
    state = scene.state
    if state.campers[task.seat].status in (DEAD, SHELTERED):
        return True
    if legal_routes(state, task.seat, 1):
        return False
    scene.forgo("dash", f"{state.name(task.seat)} is hemmed in, and cannot take the step.")
    return True


def _prompt_dash(state: State, task: Task) -> str:
    why = "hears the alarm" if task.subject == "alarm" else "hears the trap snap"
    return f"{state.name(task.seat)} {why} and must take one step."


def _answer_dash(scene: Scene, task: Task, action: Action, args: Args) -> None:
    _follow(scene, action, own_turn=False)


CHORES = {"camper_turn": begin_turn}
QUESTIONS = {
    "walk": Question(
        lambda state, task: f"{state.name(task.seat)}’s turn.", offer_walk, answer_walk, _settle_walk
    ),
    "spare": Question(_prompt_spare, _offer_spare, _answer_spare, _settle_spare),
    "dash": Question(_prompt_dash, _offer_dash, _answer_dash, _settle_dash),
}
