"""What a circle is worth to the maniac at a glance, with no search."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain
from math import log
from operator import or_
from random import Random

from app.bots.last_friday.campers.errands import SEARCH, share_errands
from app.bots.last_friday.forecast import after_his_move, forecast
from app.bots.last_friday.position import ARRIVAL, FINAL, MASSACRE, Pawn, Position
from app.bots.last_friday.reach import FAR, first_meeting
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import (
    AXE,
    CAMPER_SIDE,
    CLOSED,
    COLOURS,
    REVEAL_EVERY,
    SNEAKERS,
    SPEED,
    TWIST,
)

# The worth of ending the turn on a circle, seen or unseen, after killing the campers on some dots.
# A kill, or a sure escape, is worth 1.
Outlook = Callable[[int, bool, tuple[str, ...]], float]

HORIZON = 5
HERDING = 0.6  # how much he minds leaving the Predestined open ground
PUSHED = 0.6  # what a push costs him
LATER = 0.8  # what a chance is worth if it comes a round later
WHIMS = (0.0, 0.035)  # how far each forecast of the Predestined strays from the best move
FLIGHT_ROUNDS = 4
LAST_ROUNDS, GAIN = 4, 0.7  # when he may give up the chase, and the steps that he hopes to gain in a round
FORESIGHT = 0.5  # the share of a circle's worth that trusts the forecasts
WAIT, MISS = 0.92, 0.7  # what a meeting is worth for each round that it lies ahead, and each step short


def at_a_glance(position: Position) -> Outlook:
    if position.chapter == ARRIVAL:
        return _ambush(position)
    if not position.hunted:
        return _slip_away(position)
    return _withdraw(position) if gives_up(position) else _stalk(position)


def gives_up(position: Position) -> bool:
    """Whether the Predestined is out of reach in chapter III, with a chapter IV to prepare for."""
    if position.single or position.chapter != MASSACRE or position.circle is None:
        return False
    steps = first_meeting(
        position.haunts.pursuing(position.pawn(position.predestined).dot), 1 << position.circle
    )
    spare = (SPEED in position.hand) + (TWIST in position.hand)
    return position.rounds_left <= LAST_ROUNDS and steps > spare + GAIN * position.rounds_left + 1


def _withdraw(position: Position) -> Outlook:
    """Begin chapter IV with room to run, away from the friends and the cabins where the hunt may start."""
    layout, reach = position.layout, position.paths.reach
    friends = [reach[pawn.dot] for pawn in position.pawns if pawn.colour != position.predestined]
    refuges = [reach[position.door(colour)] for colour in COLOURS if layout.side(colour) == CAMPER_SIDE]
    denied = [
        reduce(or_, [each[PACE * turn + 1] for each in friends + refuges], 0) for turn in range(HORIZON)
    ]

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        leads = [min(first_meeting(each, 1 << circle), 14) for each in refuges]
        room = elbow_room(position, circle, denied, HORIZON)
        return (0.1 + 0.4 * room + 0.015 * min(leads, default=0)) * (0.5 if seen else 1)

    return worth


def beeline(position: Position, pawn: Pawn, goal: str, rounds: int) -> list[str]:
    """Where a camper who makes straight for `goal` will end each turn."""
    paths, dot = position.paths_of(pawn), pawn.dot
    dots: list[str] = []
    distances = paths.to(goal)
    while len(dots) < rounds and dot != goal and (routes := paths.routes(dot, PACE)):
        dot = min(routes, key=lambda route: distances.get(route.to, FAR)).to
        dots.append(dot)
    return dots or [dot]


def _ambush(position: Position) -> Outlook:
    """Get onto a camper's way before they do, if only at the door."""
    errands, ways = share_errands(position), {}
    for pawn in position.pawns:
        errand = errands[pawn.colour]
        way = beeline(position, pawn, errand.goal, position.rounds_left + 1)
        lingers = 3 if errand.kind == SEARCH else 0
        ways[pawn.dot] = [position.haunts.pursuing(dot) for dot in way + way[-1:] * lingers]
    doors = [
        position.haunts.around(1 << cabin.axe)
        for colour, cabin in position.layout.board.survey.cabins.items()
        if AXE in position.hand
        and position.layout.side(colour) == CLOSED
        and any(pawn.key == colour for pawn in position.pawns)
    ]

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        here, chances = 1 << circle, [0.0]
        for dot, way in ways.items():
            if dot not in victims:
                gaps = [first_meeting(stalking, here) for stalking in way]
                chances.append(
                    max(LATER ** (t + 2.5 * max(0, gap - t) + 0.2 * gap) for t, gap in enumerate(gaps))
                )
        chances += [LATER ** (1 + first_meeting(around, here)) for around in doors]
        return (0.4 * max(chances) + 0.1 * sum(chances)) * (0.7 if seen else 1)

    return worth


def _stalk(position: Position) -> Outlook:
    """Be close to the dots that the Predestined can run to, on the side that cuts off the open camp."""
    quarry, haunts = position.pawn(position.predestined), position.haunts
    dots = [route.to for route in position.paths.routes(quarry.dot, PACE)] or [quarry.dot]
    moves = [haunts.pursuing(dot) for dot in dots]
    ground = position.paths.reach[quarry.dot][2 * PACE :: PACE][:HORIZON]
    guards = {pawn.dot: position.paths.reach[pawn.dot][PACE] for pawn in position.pawns if pawn is not quarry}
    found = _guessed(position)
    flights = _flights(position, quarry)
    spare = SPEED in position.hand

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        gaps = [first_meeting(stalking, 1 << circle) for stalking in moves]
        near = (sum(LATER**gap for gap in gaps) / len(gaps) + LATER ** max(gaps)) / 2
        if flights:
            meets = [
                max(
                    WAIT**ahead * MISS ** max(0, first_meeting(stalking, 1 << circle) - ahead - spare)
                    for ahead, stalking in enumerate(flight)
                )
                for flight in flights
            ]
            near += FORESIGHT * (sum(meets) / len(meets) - near)
        his = haunts.around(1 << circle)[2:]
        free = sum(
            (theirs & ~mine).bit_count() / (theirs.bit_count() + 1)
            for theirs, mine in zip(ground, his, strict=False)
        )
        unpushed = 1.0
        for dot, sweep in guards.items():
            if dot not in victims and sweep >> circle & 1:
                unpushed *= 1 - PUSHED * (1 if seen else found)
        return near * (1 - HERDING * free / HORIZON) * unpushed * (0.55 if seen else 0.7)

    return worth


def _flights(position: Position, quarry: Pawn) -> list[list[tuple[int, ...]]]:
    """For a few ways that the Predestined may run from what the campers know, whence he strikes each turn."""
    alone = position.copy()
    alone.pawns, alone.arrived = [alone.pawn(quarry.colour)], True
    alone.possible = after_his_move(position, 0, position.round)
    rng = Random(f"{position.round} {position.possible} {quarry.dot}")
    rounds = min(FLIGHT_ROUNDS, position.rounds_left)
    return [
        [
            position.haunts.pursuing(each.routes[quarry.colour].to)
            for each in forecast(alone, rounds, whim, rng)
        ]
        for whim in (WHIMS if rounds else ())
    ]


def _guessed(position: Position) -> float:
    """The chance that a camper in reach of him, if he moves unseen, picks the right circle."""
    cover = position.haunts.spread_past(position.possible, position.dots()) & ~position.lit
    return min(0.9, 0.25 + 1.5 / max(1, cover.bit_count()))


def nets(position: Position, dots: Sequence[str]) -> list[int]:
    """The circles that campers on `dots` can deny him after 1, 2, 3... turns.

    In the last chapter the others can only stand in his way, which takes them longer than passing over him.
    """
    masks = [0] * HORIZON
    for pawn, dot in zip(position.pawns, dots, strict=True):
        lag = pawn.waiting + (position.chapter == FINAL and pawn.colour != position.predestined)
        mine = position.paths_of(pawn).reach[dot]
        for turn in range(HORIZON):
            masks[turn] |= mine[max(0, PACE * (turn + 1) - lag)]
    return masks


def elbow_room(position: Position, circle: int, denied: Sequence[int], rounds: int) -> float:
    """From 0 to 1, how much ground he can reach from `circle` before the campers, within `rounds`."""
    ground, room, spread = 1 << circle, 0.0, position.haunts.spread
    turns = range(1, min(HORIZON, rounds + 1))
    for turn in turns:
        ground = spread(ground) & ~denied[turn - 1]
        room += log(1 + ground.bit_count() + 2 * (ground & ~denied[turn]).bit_count()) / log(
            9 * turn * turn + 9
        )
    return room / len(turns) if turns else 1.0


def _wallable(position: Position, circle: int, stands: Sequence[frozenset[str]]) -> bool:
    """Whether campers, each on one of their `stands`, can shut every way out of `circle`."""
    ways = [step.crosses for step in position.haunts.steps.get(circle, ())]
    return _shuttable(ways, [useful for dots in stands if (useful := dots.intersection(chain(*ways)))])


def _shuttable(ways: Sequence[tuple[str, ...]], stands: Sequence[frozenset[str]]) -> bool:
    return not ways or any(
        _shuttable([way for way in ways if dot not in way], [*stands[:index], *stands[index + 1 :]])
        for index, dots in enumerate(stands)
        for dot in dots.intersection(ways[0])
    )


def _slip_away(position: Position) -> Outlook:
    """Stay out of reach, with room to run, and among circles that the campers cannot tell apart."""
    hunters = [(pawn, position.reach_of(pawn)) for pawn in position.pawns]
    denied = nets(position, [pawn.dot for pawn in position.pawns])
    guessed = _guessed(position)
    stands = [
        frozenset(route.to for route in position.paths.routes(pawn.dot, pawn.pace(position.round)))
        for pawn in (position.pawns if position.chapter == FINAL else ())
    ]
    shown_next = (position.round + 1) % REVEAL_EVERY == 0

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        here, safe, lead = 1 << circle, 1.0, FAR
        found = 0.97 if seen else guessed
        for pawn, reach in hunters:
            steps = first_meeting(reach, here)
            kills = position.predestined in (None, pawn.colour)
            if steps <= pawn.pace(position.round):
                safe *= 1 - found * (1 if kills else 0.3)
            elif kills and seen and SNEAKERS in pawn.tokens:
                safe *= 0.3 if steps <= pawn.pace(position.round) + pawn.ability.sneaker_steps else 1
            if kills:
                lead = min(lead, steps)
        if stands and _wallable(position, circle, stands):
            safe *= 1 - max(found, 0.7)
        if shown_next and position.rounds_left and not position.haunts.next.get(circle, 0) & ~denied[1]:
            safe *= 0.7
        room = elbow_room(position, circle, denied, position.rounds_left)
        return safe * (0.2 + 0.6 * room + 0.02 * min(lead, 10)) * (0.9 if seen else 1)

    return worth
