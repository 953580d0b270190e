"""Showing the maniac, his chance to turn Invisible, and the Clues that he leaves."""

from collections.abc import Iterable, Sequence

from app.engine.game import Action, Args
from app.engine.last_friday.board.geometry import mask_of
from app.engine.last_friday.board.placement import choices_of_dot, token_spots
from app.engine.last_friday.pieces import CAMPER_SEATS, CAMPERS, CLUE, INVISIBLE, MANIAC, called
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import AFOOT, SHELTERED, Sighting, State, Task, Token

STORIES = {
    "reveal": "The maniac is glimpsed at {place}.",
    "shadow": "A shape moves at {place}. He is there, or one circle from it.",
    "light": "The light catches the maniac at {place}.",
    "trap": "The maniac wrenches a Bear Trap apart at {place}.",
    "bump": "There he is: the maniac is at {place}.",
    "push": "The maniac staggers back to {place}.",
    "alarm": "A shout goes up: the maniac is at {place}.",
    "caught": "The maniac is brought down at {place}.",
    "escape": "The hunt is over, and the maniac is still on his feet at {place}.",
}
OLD_STORIES = {
    "reveal": "Footprints at {place}: the maniac was there three rounds ago.",
    "shadow": "Smeared footprints at {place}: three rounds ago he was there, or one circle from it.",
}
PASSING = "The maniac runs through the light at {place}, and does not stop there."
STOPPING = "The maniac stops in the light at {place}."


def show(scene: Scene, circle: int, cause: str, rounds_ago: int = 0) -> None:
    """Put the black pawn on `circle`. The caller tells the deduction what that proves."""
    round = scene.state.round
    story = (OLD_STORIES if rounds_ago else STORIES)[cause]
    _sight(scene, Sighting(circle, cause, round - rounds_ago, round), story)


def show_in_light(scene: Scene, circles: Sequence[int], stopped: bool | None) -> None:
    """The lit circles that his turn entered, and whether he `stopped` on the last († R48)."""
    round = scene.state.round
    for count, circle in enumerate(circles, 1):
        if stopped is None:
            show(scene, circle, "light")
        elif stopped and count == len(circles):
            _sight(scene, Sighting(circle, "light", round, round), STOPPING, passed=False)
        else:
            _sight(scene, Sighting(circle, "light", round, round, passed=True), PASSING, passed=True)


def _sight(scene: Scene, sighting: Sighting, story: str, **data: bool) -> None:
    scene.state.sightings += (sighting,)
    text = story.format(place=scene.state.layout.name(sighting.circle))
    told = {"circle": sighting.circle, "cause": sighting.cause, "round": sighting.round, **data}
    scene.tell("sighting", text, "Sighting", None, **told)


def show_now(scene: Scene, cause: str) -> None:
    circle = scene.state.circle
    assert circle is not None
    scene.learn(1 << circle, True)
    show(scene, circle, cause)


def expose(scene: Scene, cause: str, finder: str = "") -> None:
    """He is found outside his own turn. Asking him gives nothing away: either answer is public."""
    scene.then(Task("vanish", MANIAC, f"{cause} {finder}".strip()))


def is_on(scene: Scene, mask: int) -> bool:
    """Whether he is on one of the circles in `mask`, in a test whose answer everybody will see."""
    there = scene.state.circle is not None and bool(mask >> scene.state.circle & 1)
    scene.learn(mask, there)
    return there


def shine(scene: Scene, circles: Iterable[int]) -> None:
    if is_on(scene, mask_of(circles)):
        expose(scene, "light")


def douse(scene: Scene, lanterns: Iterable[str]) -> None:
    for dot in sorted(lanterns):
        del scene.state.tokens[dot]
        scene.tell("douse", f"The Lantern {scene.state.layout.whereabouts(dot)} goes out.", dot=dot)


def tell_vanishing(scene: Scene) -> None:
    scene.tell(
        "token", "The maniac should be in plain sight, and is not: he plays Invisible.", token=INVISIBLE
    )


def tell_near_miss(scene: Scene, colours: Iterable[str]) -> None:
    """For the replay alone: a camper and the maniac are left side by side, and the campers cannot be sure."""
    state = scene.state
    if state.circle is None or (state.deduction and len(state.deduction.histories) == 1):
        return
    for colour in colours:
        dot = state.campers[colour].dot
        if dot in state.layout.dots_of[state.circle] and state.predestined in (None, colour):
            text = f"{state.name(colour)} is an arm’s length from him, at {state.layout.name(state.circle)}."
            scene.tell("near_miss", text, "Near miss", frozenset(), colour=colour, circle=state.circle)


def _be_seen(scene: Scene, task: Task) -> None:
    cause, _, finder = task.subject.partition(" ")
    show_now(scene, cause)
    if cause == "bump":
        scene.then(Task("push", finder))
    elif cause == "alarm":
        scene.then(Task("rally", subject=finder))


def _offer_vanish(state: State, task: Task, seat: str) -> list[Action]:
    return [
        Action(seat, "invisible", "invisible", "Play Invisible and stay hidden", {"circle": state.circle}),
        Action(seat, "show", "show", "Keep Invisible and be seen", {"circle": state.circle}),
    ]


def _answer_vanish(scene: Scene, task: Task, action: Action, args: Args) -> None:
    if action.kind == "show":
        _be_seen(scene, task)
    else:  # ★ R34: no push and no alarm either
        scene.spend(INVISIBLE)
        tell_vanishing(scene)


def _settle_vanish(scene: Scene, task: Task) -> bool:
    if INVISIBLE in scene.state.hand:
        return False
    _be_seen(scene, task)
    return True


def _clue_spots(state: State, task: Task) -> list[str]:
    return token_spots(state, state.layout.dots_of[int(task.subject)])


def _offer_clue(state: State, task: Task, seat: str) -> list[Action]:
    return choices_of_dot(state, seat, "clue", "Leave the Clue on", _clue_spots(state, task))


def _answer_clue(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, dot = scene.state, action.detail["dot"]
    face, state.pile = state.pile[0], state.pile[1:]
    state.tokens[dot] = Token(CLUE, face)
    scene.tell("clue", f"He has left something behind {state.layout.whereabouts(dot)}.", dot=dot)
    for colour in state.those(AFOOT, SHELTERED):
        if state.ability(colour).sees_drops:
            show_campers(scene, dot, f"{state.name(colour)} can see what it is: {called(face)}.")


def show_campers(scene: Scene, dot: str, text: str) -> None:
    face = scene.state.tokens[dot].face
    scene.state.tokens[dot] = Token(CLUE, face, CAMPERS)
    scene.tell("peeked", text, audience=CAMPER_SEATS, dot=dot, token=face)


def unseen_clues(state: State) -> list[str]:
    return sorted(dot for dot, token in state.tokens.items() if token.kind == CLUE and not token.known_to)


def _offer_peek(state: State, task: Task, seat: str) -> list[Action]:
    name = state.layout.name
    return [
        Action(seat, "peek", f"peek:{dot}", f"Peek at the Clue on {name(dot)}", {"dot": dot}, shared=True)
        for dot in unseen_clues(state)
    ]


def _answer_peek(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, dot = scene.state, action.detail["dot"]
    scene.tell("peek", f"The campers peek at the Clue {state.layout.whereabouts(dot)}.", dot=dot)
    show_campers(scene, dot, f"It is {called(state.tokens[dot].face)}.")


def _settle_peek(scene: Scene, task: Task) -> bool:
    if unseen_clues(scene.state):
        return False
    scene.forgo("peek", "The campers have earned a peek, but there is no unseen Clue on the map.")
    return True


QUESTIONS = {
    "vanish": Question(
        lambda state, task: "The maniac has been found. He may play Invisible.",
        _offer_vanish,
        _answer_vanish,
        _settle_vanish,
    ),
    "clue": Question(
        lambda state, task: f"The maniac leaves a Clue beside {task.subject}.",
        _offer_clue,
        _answer_clue,
        lambda scene, task: not (scene.state.pile and _clue_spots(scene.state, task)),
    ),
    "peek": Question(
        lambda state, task: "The campers may peek at a face-down Clue.",
        _offer_peek,
        _answer_peek,
        _settle_peek,
    ),
}
