"""Lazy maniacs. Each values circles in one simple way, and leaves the rest to the `normal` bot."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

from app.bots.bot import Bot, Decision
from app.bots.last_friday import normal
from app.bots.last_friday.maniac.evaluate import Outlook, at_a_glance
from app.bots.last_friday.maniac.turn import START_WHIMS, Seer
from app.bots.last_friday.other_choices import CHOOSERS, Chooser
from app.bots.last_friday.position import Position
from app.bots.last_friday.reach import FAR, Footpaths, first_meeting
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Board
from app.engine.last_friday.pieces import MANIAC_SIDE
from app.engine.last_friday.setup.place_pieces import SCATTER_GAP
from app.engine.last_friday.view import View

TOO_CLOSE = 5  # a hunter's steps
SEAL_WITHIN, LARGEST_SEAL = 3, 3  # steps from the door, and corpses


def maniac(seer: Seer, **choosers: Chooser) -> Bot:
    return replace(normal.decide, seer=seer, choosers={**CHOOSERS, **choosers}, start_whims=START_WHIMS)


def _lead(position: Position, circle: int, of_anybody: bool = False) -> int:
    """The steps that the nearest who can kill him needs, if corpses were no obstacle."""
    layout = position.layout
    steps = layout.dot_distances(layout.dots_of[circle][0])
    return min(steps[pawn.dot] for pawn in (position.pawns if of_anybody else position.prey()))


@cache
def _seal(board: Board, cabin: str) -> tuple[str, ...]:
    """The fewest corpses that cut a cabin off from the camp, or none if too many are needed."""
    survey, layout = board.survey, board.layout()
    door, barred = survey.cabins[cabin].door, {*layout.board.cabin_around, *layout.board.landmarks}
    near = [dot for dot in layout.dots_within(door, SEAL_WITHIN) if dot not in barred]
    for count in range(1, LARGEST_SEAL + 1):
        for dots in combinations(near, count):
            spaced = all(layout.dot_distances(a)[b] >= SCATTER_GAP for a, b in combinations(dots, 2))
            if spaced and survey.entrance.dot not in Footpaths(layout, frozenset(dots), ()).to(door):
                return dots
    return ()


def break_into_sealable(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    return Decision(
        min(actions, key=lambda a: (len(_seal(view.layout.board, a.detail["cabin"])) or FAR, rng.random()))
    )


def seal_cabins(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    detail, corpses = actions[0].detail, list[str]()
    for cabin in view.cabins:
        seal = _seal(view.layout.board, cabin.colour) if cabin.side == MANIAC_SIDE else ()
        free = set(detail["corpse_dots"]).difference(corpses, *(detail["too_close"][dot] for dot in corpses))
        if free.issuperset(seal) and len(corpses) + len(seal) <= detail["corpses"]:
            corpses += seal
    return Decision(actions[0], {"corpses": corpses})


def pace_indoors(position: Position) -> Outlook:
    """In the cabin that is sealed, or else furthest from the hunters."""
    layout, glance = position.layout, at_a_glance(position)
    around, indoors = layout.board.cabin_around, layout.circles_inside(MANIAC_SIDE)

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        if circle not in indoors:
            return 0.01 * glance(circle, seen, victims)
        if position.round > 1:
            return 0.2 if around[str(circle)] == around.get(str(position.circle)) else 0.1
        ways_in = position.paths.to(layout.dots_of[circle][0])
        return 0.004 * min(ways_in.get(pawn.dot, FAR) for pawn in position.prey()) + 0.02

    return worth


def pace_by(way: str, of_anybody: bool = False, too_close: int = TOO_CLOSE) -> Seer:
    """Keep within a step of the swim or the passage, and take it when a hunter comes close."""

    def seer(position: Position) -> Outlook:
        layout, glance, here = position.layout, at_a_glance(position), position.circle
        ends = [c for c, steps in layout.maniac_steps.items() if any(step.way == way for step in steps)]
        pressed = here is not None and position.round > 1 and _lead(position, here, of_anybody) <= too_close
        unspent = any(step.way == way for end in ends for step in position.haunts.steps[end])

        def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
            if not ends or (pressed and not unspent):
                return glance(circle, seen, victims)
            astray = min(layout.circle_distances(end)[circle] for end in ends)
            if here is None or position.round == 1:
                return 0.01 * _lead(position, circle) * (astray <= 1)
            if circle != here and circle not in layout.next_circles[here]:
                return (0.15 + 0.002 * _lead(position, circle)) * (pressed and circle in ends)
            return 0.1 / (1 + astray) + 0.01 * (str(circle) in layout.board.cabin_around)

        return worth

    return seer


def keep_far(position: Position) -> Outlook:
    return lambda circle, seen, victims: 0.01 * _lead(position, circle)


def chase_nearest(position: Position) -> Outlook:
    stalking = [position.haunts.stalking(pawn.dot) for pawn in position.prey()]
    return lambda circle, seen, victims: 0.8 ** min(first_meeting(s, 1 << circle) for s in stalking) / 2


def wait_at_door(position: Position) -> Outlook:
    """At the nearest door whose key has been found."""
    doors = [position.haunts.stalking(position.door(pawn.key)) for pawn in position.pawns if pawn.key]
    if not doors:
        return at_a_glance(position)
    return lambda circle, seen, victims: 0.8 ** min(first_meeting(d, 1 << circle) for d in doors) / 2
