"""Redraws everything that a viewer may not know."""

from app.engine.chance import Chance
from app.engine.last_friday import GAME
from app.engine.last_friday.deduction import NOT_DUE
from app.engine.last_friday.pieces import CAMPER_SEATS, CAMPERS, CLUE, MANIAC, WELCOME
from app.engine.last_friday.state import Leg


def redraw(state, seats, rng):
    twin = state.copy()
    twin.chance = Chance(rng.getrandbits(64), rng.randrange(1000))
    secret_from = ("", CAMPERS) if CAMPER_SEATS.isdisjoint(seats) else ("",)
    clues = [dot for dot in twin.dots_with(CLUE) if twin.tokens[dot].known_to in secret_from]
    twin.pile = _redeal(twin, clues, twin.pile, rng)
    if MANIAC not in seats:
        _redeal(twin, twin.dots_with(WELCOME), (), rng)
        if twin.verdict is None:
            _move_him(twin, rng)
    return twin


def _redeal(twin, dots, pile, rng):
    faces = [*pile, *(twin.tokens[dot].face for dot in dots)]
    rng.shuffle(faces)
    for dot in dots:
        twin.tokens[dot] = twin.tokens[dot]._replace(face=faces.pop())
    return tuple(faces)


def _move_him(twin, rng):
    if twin.circle is not None:
        twin.circle, due, twin.spent = rng.choice(list(twin.deduction.each()))
        twin.due = None if due == NOT_DUE else due
    circles = sorted(twin.layout.next_circles)
    twin.trail = tuple(Leg(leg.chapter, leg.round, leg.kind, rng.choice(circles)) for leg in twin.trail)
    twin.draft = ()
    if twin.agenda[0].kind == "prowl":
        for _ in range(rng.randrange(4)):
            if pencilled := [action for action in GAME.actions(twin, MANIAC) if action.kind != "end"]:
                twin.draft = GAME.apply(twin, rng.choice(pencilled), {}).state.draft
