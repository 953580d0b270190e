"""Shutting the hunted maniac in: who waits at the far end of the passage, and which dots wall him off."""

from collections.abc import Callable
from typing import NamedTuple

from app.bots.last_friday.campers.guess_circle import Suspicion
from app.bots.last_friday.position import Pawn, Position
from app.bots.last_friday.reach import Route, circles_in, first_meeting

RAISERS = 2  # guards for a trapdoor, where they cannot kill him but only raise the alarm
WORTH_WALLING = 0.12  # the least chance of a circle


def post_of(position: Position, pawn: Pawn) -> int | None:
    """The trapdoor that this camper is to guard, while he may still be beside another."""
    ends, spot = position.haunts.trapdoors, position.sitting.circles
    near = next((end for end in ends if spot >> end & 1), None)
    if near is None or not spot & position.possible:
        return None

    def steps(camper: Pawn, circle: int) -> int:
        return first_meeting(position.reach_of(camper), 1 << circle) + camper.waiting

    # The Predestined always gives chase. The guards' alarms are what brings the Predestined back in time.
    free = [camper for camper in position.pawns if camper.colour != position.predestined]
    if free:
        free.remove(min(free, key=lambda camper: steps(camper, near)))
    for end in ends:
        if end != near:
            free.sort(key=lambda camper: steps(camper, end))
            count = RAISERS if position.predestined else 1
            if pawn in free[:count]:
                return end
            free = free[count:]
    return None


class Cell(NamedTuple):
    """A circle where he may be, and what it would take to shut him in there."""

    mask: int
    weight: float
    trails: list[set[str]]  # the dots along each way out that is still open
    begun: bool  # a friend who has moved is part of the wall
    to_come: set[str]  # where friends who have yet to move can stand, without an alarm


def walling(position: Position, pawn: Pawn, suspicion: Suspicion) -> Callable[[Route], float] | None:
    """The chance that the round ends with every trail shut to him after a route, if he is near."""
    index, near = position.pawns.index(pawn), position.reach_of(pawn)[4]
    likely = [
        (circle, weight)
        for tier, weight in suspicion.tiers
        if weight >= WORTH_WALLING
        for circle in circles_in(tier & near)
        if all(step.crosses for step in position.haunts.steps[circle])  # or he has a way that passes no dot
    ]
    if not likely:
        return None
    shut, later = {friend.dot for friend in position.pawns[:index]}, position.pawns[index + 1 :]
    routes = [
        route
        for number, friend in enumerate(later)
        for route in position.paths.routes(friend.dot, friend.pace(position.round))
        if all(route.to != last.dot for last in later[number:])
    ]
    cells = []
    for circle, weight in likely:
        ways = [set(step.crosses) for step in position.haunts.steps[circle]]
        trails = [way for way in ways if shut.isdisjoint(way)]
        begun = any(way & shut for way in ways)
        to_come = {route.to for route in routes if not route.mask >> circle & 1}
        cells.append(Cell(1 << circle, weight, trails, begun, to_come))
    return lambda route: sum(cell.weight * _shuts(cell, route) for cell in cells)


def _shuts(cell: Cell, route: Route) -> float:
    if cell.begun and route.mask & cell.mask:  # the alarm would make the wall step away
        return 0.0
    left = [trail for trail in cell.trails if route.to not in trail]
    if not left:
        return 1.0
    if cell.to_come.intersection(*left) - {route.to}:
        return 0.8
    return 0.1 * (1 - len(left) / len(cell.trails))
