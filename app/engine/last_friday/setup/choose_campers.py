"""Choosing camper cards, and putting pawns on the board."""

from app.engine.game import Action, Args
from app.engine.last_friday.board.placement import choices_of_dot, pawn_spots
from app.engine.last_friday.deck import Card, load_deck
from app.engine.last_friday.pieces import CAMPER_SIDE, COLOURS, MANIAC_SIDE, called
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.state import AFOOT, State, Task


def uncast(state: State) -> tuple[str, ...]:
    """The colours that need a card. Their players all choose at once."""
    return tuple(colour for colour in COLOURS if not state.campers[colour].card)


def _cards_left(state: State, colour: str) -> list[Card]:
    cards = [c for c in load_deck(state.deck).values() if c.colour == colour and c.id not in state.retired]
    assert cards, "a colour dies at most twice (R25)"
    return cards


def _cast(scene: Scene, card: Card) -> None:
    camper = scene.state.campers[card.colour]
    camper.card, camper.tokens = card.id, (card.token,)
    text = f"{card.name} ({card.colour}) gets off the bus with {called(card.token)}."
    scene.tell("card", text, colour=card.colour, card=card.id)


def _offer_cards(state: State, task: Task, seat: str) -> list[Action]:
    return [
        Action(
            seat,
            "card",
            f"card:{c.id}",
            f"Play as {c.name}, with {called(c.token)}. {c.ability.text}",
            {"card": c.id},
        )
        for c in _cards_left(state, seat)
    ]


def _answer_cards(scene: Scene, task: Task, action: Action, args: Args) -> None:
    _cast(scene, load_deck(scene.state.deck)[action.detail["card"]])
    scene.then(task)


def _settle_cards(scene: Scene, task: Task) -> bool:
    for colour in uncast(scene.state):
        first, *others = _cards_left(scene.state, colour)
        if scene.state.lesson or not others:
            _cast(scene, first)
    return not uncast(scene.state)


def _stands(state: State, task: Task) -> list[str]:
    """Beside where the camper is (R52), in the cabin of their colour, or in a refuge (R65, R76)."""
    layout = state.layout
    if task.subject == "aside":
        dots = list(layout.next_dots[state.dot(task.seat)])
    elif task.subject == "home":
        dots = layout.dots_in(task.seat)
    else:
        dots = layout.dots_inside(CAMPER_SIDE) + (layout.dots_inside(MANIAC_SIDE) if state.single else [])
    return pawn_spots(state, task.seat, dots)


def _stand(scene: Scene, task: Task, dot: str) -> None:
    state, camper = scene.state, scene.state.campers[task.seat]
    camper.status, camper.dot, camper.afloat = AFOOT, dot, False
    deed = "backs away" if task.subject == "aside" else f"begins the chapter {state.layout.whereabouts(dot)}"
    scene.tell("stand", f"{state.name(task.seat)} {deed}.", colour=task.seat, dot=dot)


def _offer_stand(state: State, task: Task, seat: str) -> list[Action]:
    verb = "Back away to" if task.subject == "aside" else "Begin on"
    return choices_of_dot(state, seat, "stand", verb, _stands(state, task))


def _settle_stand(scene: Scene, task: Task) -> bool:
    first, *others = _stands(scene.state, task)
    if not others:
        _stand(scene, task, first)
    return not others


def _prompt_stand(state: State, task: Task) -> str:
    choice = "a dot to back away to" if task.subject == "aside" else "where in the cabins to begin"
    return f"{state.name(task.seat)} chooses {choice}."


QUESTIONS = {
    "cards": Question(
        lambda state, task: "The campers choose their cards.", _offer_cards, _answer_cards, _settle_cards
    ),
    "stand": Question(
        _prompt_stand,
        _offer_stand,
        lambda scene, task, action, args: _stand(scene, task, action.detail["dot"]),
        _settle_stand,
    ),
}
