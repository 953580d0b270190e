"""Where a token or a pawn may be put down (R6)."""

from collections.abc import Iterable, Sequence

from app.engine.game import Action
from app.engine.last_friday.pieces import CORPSE
from app.engine.last_friday.state import State

SHELTER_CHAPTER = 1


def shelters(state: State) -> frozenset[str]:
    """The dots where a camper is safe. Nothing is ever put down on one."""
    return state.layout.camper_side_dots if state.chapter == SHELTER_CHAPTER else frozenset()


def nearest(state: State, dots: Iterable[str], taken: set[str]) -> list[str]:
    """Those of `dots` that are not `taken`, or else the nearest others."""
    for ring in state.layout.rings(dots):
        if free := [dot for dot in ring if dot not in taken]:
            return free
    return []


def token_spots(state: State, dots: Iterable[str]) -> list[str]:
    return nearest(state, dots, state.pawns().union(state.tokens, shelters(state)))


def spots_beside(state: State, dot: str, reach: int = 1) -> list[str]:
    """Where a token may go from `dot`, up to `reach` steps away."""
    layout = state.layout
    return token_spots(state, layout.next_dots[dot] if reach == 1 else layout.dots_within(dot, reach)[1:])


def pawn_spots(state: State, colour: str, dots: Iterable[str]) -> list[str]:
    return nearest(state, dots, state.pawns(but=colour).union(state.dots_with(CORPSE), shelters(state)))


def choices_of_dot(state: State, seat: str, kind: str, verb: str, dots: Sequence[str]) -> list[Action]:
    """One action for each of `dots`, labelled with `verb` and its name."""
    name = state.layout.name
    return [Action(seat, kind, f"{kind}:{dot}", f"{verb} {name(dot)}", {"dot": dot}) for dot in dots]
