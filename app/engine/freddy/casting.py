"""Choosing characters. Whoever names none gets one at the deal, so that bots take nobody's choice."""

from app.engine.freddy.card import Deck
from app.engine.freddy.characters import BY_ID
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import State
from app.engine.game import IllegalAction, MalformedAction

ARGS = {"character": f"One of {', '.join(BY_ID)}. Left out: one that is still free at the deal."}


def choose(state: State, seat: str, given: object) -> None:
    if given is None:
        return
    if not isinstance(given, str) or given not in BY_ID:
        raise MalformedAction(f"“character” must be one of: {', '.join(BY_ID)}.")
    holder = next(other for other, character in state.cast.items() if character == given)
    if holder not in state.players:
        # The deck holds the fears of the seated characters alone.
        deck = state.decks[Deck.A]
        deck[deck.index(BY_ID[state.cast[seat]].fear)] = BY_ID[given].fear
    elif holder not in state.uncast:
        raise IllegalAction(f"{BY_ID[given].name} has just been taken. Choose another character.")
    state.cast = state.cast | {holder: state.cast[seat], seat: given}
    state.uncast = tuple(other for other in state.uncast if other != seat)


def cast_the_rest(scene: Scene) -> None:
    state = scene.state
    nameless = {seat: state.who(seat) for seat in state.uncast}
    state.uncast = ()
    if nameless:
        scene.tell("cast", " ".join(f"{name} is {state.who(seat)}." for seat, name in nameless.items()))
