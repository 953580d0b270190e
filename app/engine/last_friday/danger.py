"""Where the maniac could kill a camper on his next turn, from public facts alone.

He is moved by `Terrain`, as in his real turn, from every circle that the deduction allows.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from app.engine.last_friday.board.placement import shelters
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.maniac.legal_steps import Prowl, Terrain
from app.engine.last_friday.pieces import AXE, SPEED
from app.engine.last_friday.state import State


def exposed_dots(state: State, colour: str) -> set[str]:
    """The dots on which he could kill this camper, with the other campers standing where they are now."""
    if state.deduction is None or not CHAPTERS[state.chapter].maniac_kills:
        return set()
    left, terrain = state.campers[colour].dot, terrain_of(state)
    friends = terrain.campers - {left}
    terrain = replace(terrain, campers=friends, quarry=None if terrain.quarry == left else terrain.quarry)
    empty = Terrain(terrain.layout, terrain.barred, terrain.shut)
    has_speed, has_axe = SPEED in state.hand, AXE in state.hand
    dots: set[str] = set()
    for circle, spent in state.deduction.states():
        # Friends matter only if he can reach one, and without them the answer is the same for many turns.
        passed = _passed_over(empty, circle, spent, has_speed, has_axe)
        if not friends.isdisjoint(passed):
            passed = _passed_over.__wrapped__(terrain, circle, spent, has_speed, has_axe)
        dots.update(passed)
    return dots - shelters(state)


@lru_cache(maxsize=8192)
def _passed_over(
    terrain: Terrain, circle: int, spent: int, has_speed: bool, has_axe: bool
) -> tuple[str, ...]:
    """Every dot that one turn from `circle` could pass over. He plays one token at most."""
    start = Prowl(circle, spent)
    dots = set(_crossings(terrain, start, 2 if has_speed else 1))
    if has_axe and (cabin := terrain.cabin_to_axe(circle)):
        dots.update(_crossings(terrain.axed(cabin), start, 1))
    return tuple(dots)


def _crossings(terrain: Terrain, prowl: Prowl, pace: int) -> Iterator[str]:
    for step in terrain.onward(prowl, pace):
        yield from step.crosses
        yield from _crossings(terrain, terrain.take(prowl, step), pace)
