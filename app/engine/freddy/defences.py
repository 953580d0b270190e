"""Answering Razor Fingers or a weapon. Every target is asked, even one who holds no defence."""

from app.engine.freddy.attacks import eliminate, kill_freddy
from app.engine.freddy.cards import CARDS, trio, wielded
from app.engine.freddy.deck_a import DISBELIEF, DREAM, MIND, MIRROR, RAZOR, WALL
from app.engine.freddy.house import BOILER_ROOM
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import Pending, Question, State
from app.engine.game import Action, Args, IllegalAction, MalformedAction

WALL_ARGS = {"space": "The number of the space to escape to. Left out: a door in another room, at random."}


def replies(state: State, pending: Pending) -> list[Action]:
    """The best reply comes first."""
    seat, hand = pending.seat, state.players[pending.seat].hand
    block = DISBELIEF if pending.card == RAZOR else MIND
    answers = [
        ("mirror", "Kill Freddy with the Mirror", [MIRROR]),
        ("trio", "Kill Freddy with the trio", trio(hand)),
        ("block", f"Stop him with {CARDS[block].name}", [block]),
        ("dream", "Banish him: It’s a Dream", [DREAM]),
        ("wall", "Escape Through the Wall", [WALL]),
    ]
    offers = [
        Action(seat, "defend", f"defend:{key}", label, {"cards": cards}, WALL_ARGS if key == "wall" else {})
        for key, label, cards in answers
        if cards and cards[0] in hand
    ]
    return [*offers, Action(seat, "succumb", "succumb", "Accept your fate")]


def defend(scene: Scene, action: Action, args: Args) -> None:
    state, seat, cards = scene.state, action.seat, action.detail["cards"]
    state.pending.pop()
    scene.tell("defence", f"{state.who(seat)} answers with {wielded(cards)}.", seat=seat, cards=cards)
    if action.key in ("defend:mirror", "defend:trio"):
        kill_freddy(scene, seat, cards)
        return
    if cards == [DREAM]:
        state.pending = [pending for pending in state.pending if pending.question is not Question.DEFENCE]
        space = state.players[state.freddy].space = state.house.rooms[BOILER_ROOM].door
        scene.tell("banished", "Freddy is flung back to the Boiler Room.", seat=state.freddy, space=space)
    elif cards == [WALL]:
        space = state.players[seat].space = _refuge(state, seat, args.get("space"))
        text = f"{state.who(seat)} tumbles out in {state.house.spaces[space].place}."
        scene.tell("escape", text, seat=seat, space=space)
    scene.spend(seat, cards)


def _refuge(state: State, seat: str, given: object) -> int:
    house, here = state.house, state.space(seat)
    if given is None:
        return state.chance.choice([r.door for r in house.rooms.values() if not house.together(here, r.door)])
    if type(given) is not int or not 0 <= given < len(house.spaces):
        raise MalformedAction(f"“space” must be a whole number from 0 to {len(house.spaces) - 1}.")
    if given == here:
        raise IllegalAction("You are on that space already. Escape to another.")
    return given


def succumb(scene: Scene, action: Action, args: Args) -> None:
    eliminate(scene, action.seat, scene.state.pending[-1].card)
