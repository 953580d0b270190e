"""Where the maniac could kill a camper on his next turn, from public facts alone.

He is moved by `Terrain`, as in his real turn, from every circle that the deduction allows. Plot Twist counts
as part of his last turn, since no camper moves in between.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.board.placement import shelters
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.maniac.legal_steps import Prowl, Terrain
from app.engine.last_friday.pieces import AXE, ROUNDS, SPEED, TWIST
from app.engine.last_friday.state import State

Places = set[tuple[int, int]]  # each a circle, and what he has spent of the swim and the passage


def exposed_dots(state: State, colour: str, among: set[str] | None = None) -> set[str]:
    """The dots on which he could kill this camper, with the other campers standing where they are now.

    It is much quicker when told the only dots that matter.
    """
    if state.deduction is None or not CHAPTERS[state.chapter].maniac_kills:
        return set()
    left, terrain = state.campers[colour].dot, terrain_of(state)
    friends = terrain.campers - {left}
    terrain = replace(terrain, campers=friends, quarry=None if terrain.quarry == left else terrain.quarry)
    has_speed, has_axe = SPEED in state.hand, AXE in state.hand
    starts = set(state.deduction.states())
    # In these chapters a step out of turn comes only after his own turn of the round.
    turn_to_come = state.round < ROUNDS or state.agenda[0].kind != "dash"
    dots = _within_reach(terrain, starts, has_speed, has_axe, among) if turn_to_come else set()
    if state.round == ROUNDS and TWIST in state.hand and not (among and among <= dots):
        ends = _all_turn_ends(terrain, starts, has_speed, has_axe) if turn_to_come else {terrain: starts}
        for after, places in ends.items():
            dots |= _within_reach(after, places, has_speed=False, has_axe=False, among=among)
    return (dots if among is None else dots & among) - shelters(state)


def _within_reach(
    terrain: Terrain, starts: Places, has_speed: bool, has_axe: bool, among: set[str] | None
) -> set[str]:
    empty, friends = Terrain(terrain.layout, terrain.barred, terrain.shut), terrain.campers
    # Rage gives back only the steps that kill, so it carries him no further than a turn from his last victim.
    beside = {circle for friend in friends for circle in terrain.layout.circles_of[friend]}
    if among:
        near = _approaches(terrain.layout, among)
        if all(among.isdisjoint(_passed_over(empty, c, 0, has_speed, has_axe)) for c in beside & near):
            friends = frozenset()
        near |= _approaches(terrain.layout, friends)
        starts = {start for start in starts if start[0] in near}
    dots: set[str] = set()
    for circle, spent in starts:
        # Friends matter only if he can reach one, and without them the answer is the same for many turns.
        passed = _passed_over(empty, circle, spent, has_speed, has_axe)
        if not friends.isdisjoint(passed):
            passed = _passed_over.__wrapped__(terrain, circle, spent, has_speed, has_axe)
        dots.update(passed)
        if among and among <= dots:
            break
    return dots


def _approaches(layout: Layout, dots: Iterable[str]) -> set[int]:
    """At least the circles from which two steps, or the Axe and one, could pass over any of `dots`."""
    beside = {circle for dot in dots for circle in layout.circles_of[dot]}
    return beside.union([step.to for circle in beside for step in layout.maniac_steps[circle]])


@lru_cache(maxsize=8192)
def _passed_over(
    terrain: Terrain, circle: int, spent: int, has_speed: bool, has_axe: bool
) -> tuple[str, ...]:
    """Every dot that one turn from `circle` could pass over. He plays one token at most."""
    start = Prowl(circle, spent)
    dots = _crossings(terrain, start, 2 if has_speed else 1)
    if has_axe and (cabin := terrain.cabin_to_axe(circle)):
        dots |= _crossings(terrain.axed(cabin), start, 1)
    return tuple(dots)


def _crossings(terrain: Terrain, prowl: Prowl, pace: int) -> set[str]:
    dots: set[str] = set()
    for step in terrain.onward(prowl, pace):
        dots.update(step.crosses)
        if prowl.steps + 1 < pace + prowl.rage or not terrain.campers.isdisjoint(step.crosses):
            dots |= _crossings(terrain, terrain.take(prowl, step), pace)
    return dots


def _all_turn_ends(terrain: Terrain, starts: Places, has_speed: bool, has_axe: bool) -> dict[Terrain, Places]:
    """Each board that one turn could leave behind, with where he could then be."""
    ends: dict[Terrain, Places] = defaultdict(set)
    for circle, spent in starts:
        for after, end in _turn_ends(terrain, Prowl(circle, spent), has_speed, has_axe):
            if end.crossed:
                last_kill = after.last_kill and after.last_kill - len(end.crossed)
                after = replace(after, campers=after.campers.difference(end.crossed), last_kill=last_kill)
            ends[after].add((end.circle, end.spent))
            for trap in after.barred:
                if end.circle in after.layout.circles_of[trap]:
                    ends[replace(after, barred=after.barred - {trap})].add((end.circle, end.spent))
    return ends


def _turn_ends(
    terrain: Terrain, start: Prowl, has_speed: bool, has_axe: bool
) -> Iterator[tuple[Terrain, Prowl]]:
    """The Axe can come before his steps or after them."""
    for end in _stops(terrain, start, 1):
        yield terrain, end
        if has_axe and end.steps and (cabin := terrain.cabin_to_axe(end.circle)):
            yield terrain.axed(cabin), end
    if has_speed:
        yield from ((terrain, end) for end in _stops(terrain, start, 2))
    if has_axe and (cabin := terrain.cabin_to_axe(start.circle)):
        axed = terrain.axed(cabin)
        yield from ((axed, end) for end in _stops(axed, start, 1))


def _stops(terrain: Terrain, prowl: Prowl, pace: int) -> Iterator[Prowl]:
    """Where he could stop with the chapter still undecided."""
    if terrain.may_stop(prowl, pace) and not terrain.decides(prowl):
        yield prowl
    for step in terrain.onward(prowl, pace):
        yield from _stops(terrain, terrain.take(prowl, step), pace)
