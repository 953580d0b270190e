"""The set-up chores that a player does: the boat, the Welcome tokens, the cabins and the scattering."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from app.engine.game import Action, Args, IllegalAction, MalformedAction
from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.board.placement import choices_of_dot
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import (
    CAMPER_SIDE,
    CAMPERS,
    CLOSED,
    CLUE,
    COLOURS,
    CORPSE,
    MANIAC,
    MANIAC_SIDE,
    WELCOME,
    WELCOME_FACES,
)
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import State, Task, Token

SCATTER_GAP = 3  # ★ R75: the fewest camper steps between two scattered tokens


def _offer_boat(state: State, task: Task, seat: str) -> list[Action]:
    return choices_of_dot(state, seat, "boat", "Moor the boat at", state.layout.board.pier_dots)


def _answer_boat(scene: Scene, task: Task, action: Action, args: Args) -> None:
    scene.state.boat = dot = action.detail["dot"]
    scene.tell("boat", f"A rowing boat knocks against {scene.state.layout.name(dot)}.", dot=dot)


def _offer_welcome(state: State, task: Task, seat: str) -> list[Action]:
    detail = {"dots": list(state.layout.board.survey.welcome_dots), "faces": list(WELCOME_FACES)}
    args = {"layout": "an object from Welcome dot to face; whatever is left out is placed at random"}
    return [Action(seat, "welcome", "welcome", "Hide the ten Welcome tokens", detail, args)]


def _answer_welcome(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, dots, chosen = scene.state, action.detail["dots"], args.get("layout", {})
    if not isinstance(chosen, Mapping) or not all(isinstance(face, str) for face in chosen.values()):
        raise MalformedAction("The layout must be an object that gives a face for each Welcome dot.")
    if not set(chosen) <= set(dots):
        raise IllegalAction("Welcome tokens go only on the ten marked dots.")
    if Counter(chosen.values()) - Counter(WELCOME_FACES):
        raise IllegalAction(
            "There is one key of each colour, two owners, a Shovel, Sneakers and Acute Hearing."
        )
    rest = state.chance.shuffled((Counter(WELCOME_FACES) - Counter(chosen.values())).elements())
    for dot in dots:
        state.tokens[dot] = Token(WELCOME, chosen[dot] if dot in chosen else rest.pop())
    scene.tell("welcome", "Ten Welcome tokens lie hidden along the shore.", dots=dots)


def _closed(state: State) -> list[str]:
    return [colour for colour in COLOURS if state.layout.side(colour) == CLOSED]


def _offer_cabin(state: State, task: Task, seat: str) -> list[Action]:
    verb = "Break into" if seat == MANIAC else "Unlock"
    return [
        Action(seat, "cabin", f"cabin:{c}", f"{verb} the {c} cabin", {"cabin": c}, shared=seat != MANIAC)
        for c in _closed(state)
    ]


def _open(scene: Scene, task: Task, cabin: str) -> None:
    side = MANIAC_SIDE if task.seat == MANIAC else CAMPER_SIDE
    scene.state.sides = scene.state.layout.opened(cabin, side).sides
    who = "The maniac has broken into" if task.seat == MANIAC else "The campers have unlocked"
    scene.tell("open", f"{who} the {cabin} cabin.", colour=None, cabin=cabin, side=side)


def _settle_cabin(scene: Scene, task: Task) -> bool:
    first, *others = _closed(scene.state)
    if not others:
        _open(scene, task, first)
    return not others


def _scatter_dots(state: State) -> tuple[list[str], list[str]]:
    """Where a Clue may go, and where a corpse may."""
    board, pawns = state.layout.board, state.pawns()
    barred = {board.survey.entrance.dot, *board.cabin_at_door, *board.cabin_around}
    dots = [dot for dot in state.layout.next_dots if dot not in pawns]
    return dots, [dot for dot in dots if dot not in barred]


@lru_cache(maxsize=16)
def _too_close(layout: Layout) -> dict[str, list[str]]:
    return {dot: layout.dots_within(dot, SCATTER_GAP - 1)[1:] for dot in layout.next_dots}


def _offer_scatter(state: State, task: Task, seat: str) -> list[Action]:
    scatter, (clue_dots, corpse_dots) = CHAPTERS[state.chapter].scatter, _scatter_dots(state)
    detail = {
        "corpses": scatter.corpses,
        "clues": scatter.clues,
        "corpse_dots": corpse_dots,
        "clue_dots": clue_dots,
        "too_close": _too_close(state.layout),
    }
    args = {
        name: f"a list of dots; the {name} left over are placed at random" for name in ("corpses", "clues")
    }
    label = f"Scatter {scatter.corpses} corpses and {scatter.clues} Clues"
    return [Action(seat, "scatter", "scatter", label, detail, args)]


def _answer_scatter(scene: Scene, task: Task, action: Action, args: Args) -> None:
    state, detail = scene.state, action.detail
    placed: dict[str, list[str]] = {"corpses": [], "clues": []}
    allowed = {"corpses": detail["corpse_dots"], "clues": detail["clue_dots"]}
    crowded: set[str] = set()

    def place(name: str, dot: str) -> None:
        placed[name].append(dot)
        crowded.update([dot, *detail["too_close"][dot]])

    for name in placed:
        dots = args.get(name, [])
        if not isinstance(dots, list) or not all(isinstance(dot, str) for dot in dots):
            raise MalformedAction(f"The argument {name!r} must be a list of dots.")
        if len(dots) > detail[name]:
            raise IllegalAction(f"There are only {detail[name]} {name} to place.")
        for dot in dots:
            if dot not in allowed[name]:
                raise IllegalAction(
                    "Use dots without a pawn, and keep corpses off doors, cabins and the entrance."
                )
            if dot in crowded:
                raise IllegalAction(
                    f"Tokens must be {SCATTER_GAP} steps apart: {state.layout.name(dot)} is too close."
                )
            place(name, dot)
    for name, dots in placed.items():
        while len(dots) < detail[name]:
            if not (free := [dot for dot in allowed[name] if dot not in crowded]):
                raise IllegalAction("That leaves no room for the other tokens.")
            place(name, state.chance.choice(free))

    corpses, clues = sorted(placed["corpses"]), sorted(placed["clues"])
    state.tokens |= {dot: Token(CORPSE) for dot in corpses}
    state.tokens |= {dot: Token(CLUE, face) for dot, face in zip(clues, state.pile, strict=False)}
    state.pile = state.pile[len(clues) :]
    text = f"Last night left {len(corpses)} corpses and {len(clues)} Clues around the camp."
    scene.tell("scatter", text, corpses=corpses, clues=clues)


def _prompt_cabin(state: State, task: Task) -> str:
    return (
        "The campers choose a cabin to unlock."
        if task.seat == CAMPERS
        else "The maniac chooses a cabin to break into."
    )


QUESTIONS = {
    "boat": Question(lambda state, task: "The maniac moors the boat.", _offer_boat, _answer_boat),
    "welcome": Question(
        lambda state, task: "The maniac hides the Welcome tokens.", _offer_welcome, _answer_welcome
    ),
    "cabin": Question(
        _prompt_cabin,
        _offer_cabin,
        lambda scene, task, action, args: _open(scene, task, action.detail["cabin"]),
        _settle_cabin,
    ),
    "scatter": Question(
        lambda state, task: "The maniac scatters corpses and Clues.", _offer_scatter, _answer_scatter
    ),
}
