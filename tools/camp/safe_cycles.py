"""Finds the places among which one side could move for ever, out of the other side's reach."""

from collections.abc import Hashable, Mapping, Set
from typing import TypeVar

from app.engine.chance import Chance
from app.engine.last_friday.board.geometry import BOAT, TRAIL, Layout
from app.engine.last_friday.camper.legal_moves import LONGEST, legal_routes
from app.engine.last_friday.deck import CURRENT_DECK, load_deck
from app.engine.last_friday.state import AFOOT, CURRENT_RULES, Camper, State

P = TypeVar("P", bound=Hashable)

MASSACRE = 3  # the chapter in which a camper wins by lasting


def campers_safe_cycles(layout: Layout, rules: int = CURRENT_RULES) -> set[str]:
    """Dots that he never passes over, joined by moves that pass over no circle. Any card, with the boat."""
    struck = {dot for steps in layout.maniac_steps.values() for step in steps for dot in step.crosses}
    unstruck = layout.camper_steps.keys() - struck
    state = State(Chance(0), layout.board.survey.revision, CURRENT_DECK, True, False, False, MASSACRE)
    state.sides, state.rules = layout.sides, rules
    onward: dict[tuple[str, bool], set[tuple[str, bool]]] = {}
    for dot in unstruck:
        for afloat in False, True:
            ends = onward[dot, afloat] = set()
            for card in load_deck(CURRENT_DECK).values():
                state.campers = {card.colour: Camper(card.colour, card.id, AFOOT, dot, afloat=afloat)}
                state.boat = dot
                ends.update(
                    (route.dots[-1], state.revised and route.steps[-1].way == BOAT)
                    for route, _ in legal_routes(state, card.colour, LONGEST)
                    if not route.mask
                )
    return {dot for dot, _ in _endless(onward)}


def maniacs_safe_cycles(layout: Layout) -> set[int]:
    """Circles that no camper passes over, joined by trails. The swim and the passage do not last."""
    swept = {circle for steps in layout.camper_steps.values() for step in steps for circle in step.crosses}
    return _endless(
        {
            circle: {step.to for step in steps if step.way == TRAIL}
            for circle, steps in layout.maniac_steps.items()
            if circle not in swept
        }
    )


def _endless(onward: Mapping[P, Set[P]]) -> set[P]:
    """The keys from which one can go on to other keys without end."""
    left = set(onward)
    while stuck := {place for place in left if left.isdisjoint(onward[place])}:
        left -= stuck
    return left
