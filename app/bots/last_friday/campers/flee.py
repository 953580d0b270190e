"""A camper's flight: a beam search over several moves, with every guess at the maniac giving chase."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from app.bots.last_friday.campers.errands import share_errands
from app.bots.last_friday.campers.goals import Aim, aim_of, in_time, speed_threat
from app.bots.last_friday.campers.guess_circle import Suspicion
from app.bots.last_friday.position import ARRIVAL, Pawn, Position
from app.bots.last_friday.reach import FAR, Route, circles_in, first_meeting
from app.engine.last_friday.board.geometry import mask_of
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import ROUNDS, SPEED, TWIST

DEPTH, WIDTH = 4, 3  # the budget: moves ahead, and lines kept after each, for every first move
GUESSES = 24
HABIT = 0.3
OUT_OF_RANGE = 7
DOUBT = 0.75  # how much less a danger counts for each move that it lies ahead, since there will be news


class Line(NamedTuple):
    """After some moves: where the camper is, the chance of being alive, and where he is if so."""

    dot: str
    alive: float
    guesses: Mapping[int, float]
    mask: int  # the circles of the guesses


def dodge(position: Position, pawn: Pawn, suspicion: Suspicion, within: int = OUT_OF_RANGE) -> Aim:
    """Searches only if he may be `within` so many steps of striking."""
    habit, haunts = aim_of(position, pawn, suspicion), position.haunts
    if first_meeting(haunts.stalking(pawn.dot), suspicion.mask) > within or not position.arrived:
        return habit
    paths = position.paths_of(pawn)
    guesses = dict(sorted(suspicion.each().items(), key=lambda guess: -guess[1])[:GUESSES])
    hope, home = _prospects(position, pawn, suspicion)
    speed = speed_threat(position) if SPEED in position.hand else 0.0

    @cache
    def chase(dot: str, circle: int) -> list[int]:
        onward = haunts.next.get(circle) or 1 << circle
        return list(
            circles_in(next((ball & onward for ball in haunts.stalking(dot) if ball & onward), onward))
        )

    def meet(line: Line, route: Route, ahead: int) -> Line:
        twist = position.round + ahead == ROUNDS and TWIST in position.hand and position.chapter != ARRIVAL
        near, far = haunts.stalking(route.to)[twist : twist + 2]
        fatal = (route.mask | near) & line.mask
        risky = far & line.mask & ~fatal if speed else 0
        if not fatal | risky:
            return Line(route.to, line.alive, line.guesses, line.mask)
        lost, left = 0.0, dict(line.guesses)
        for circle in circles_in(fatal):
            lost += left.pop(circle)
        for circle in circles_in(risky):
            lost += left[circle] * speed
            left[circle] *= 1 - speed
        return Line(route.to, line.alive - lost * DOUBT**ahead, left, line.mask & ~fatal)

    def pursue(line: Line) -> Line:
        return Line(line.dot, line.alive, *closer(line.dot, tuple(line.guesses.items())))

    @cache
    def closer(dot: str, guesses: tuple[tuple[int, float], ...]) -> tuple[dict[int, float], int]:
        moved: dict[int, float] = defaultdict(float)
        for circle, weight in guesses:
            onward = chase(dot, circle)
            for to in onward:
                moved[to] += weight / len(onward)
        return moved, mask_of(moved)

    def score(route: Route) -> float:
        if route.to in position.layout.camper_side_dots and position.chapter == ARRIVAL:
            return 1 + habit.score(route)
        # Many routes end alike and pass over the same guesses, and one search serves them all.
        searched = search(Route(route.to, route.mask & suspicion.mask))
        return (1 - HABIT) * searched + HABIT * habit.score(route)

    @cache
    def search(route: Route) -> float:
        beam, best = [meet(Line(pawn.dot, 1.0, guesses, mask_of(guesses)), route, 0)], 0.0
        depth = min(DEPTH, position.rounds_left + 1)
        for ahead in range(1, depth):
            lines: dict[str, Line] = {}
            for line in map(pursue, beam):
                if home(line.dot):
                    best = max(best, line.alive * hope(line.dot, ahead - 1))
                    continue
                routes = paths.routes(line.dot, PACE + (position.round + ahead in pawn.ability.spurt_rounds))
                for to, mask in dict.fromkeys([(onward.to, onward.mask & line.mask) for onward in routes]):
                    after = meet(line, Route(to, mask), ahead)
                    if after.dot not in lines or after.alive > lines[after.dot].alive:
                        lines[after.dot] = after
            beam = sorted(lines.values(), key=lambda line: -line.alive * hope(line.dot, ahead))[:WIDTH]
        return max([best, *(line.alive * hope(line.dot, depth - 1) for line in beam)])

    return Aim(score, habit.reason)


def _prospects(
    position: Position, pawn: Pawn, suspicion: Suspicion
) -> tuple[Callable[[str, int], float], Callable[[str], bool]]:
    """The hope left on a dot after so many further moves, and whether a dot is the end of the flight."""
    if position.chapter == ARRIVAL:
        errand = share_errands(position)[pawn.colour]
        distances = position.paths_of(pawn).to(errand.goal)
        rounds = max(position.rounds_left, (errand.steps - 1) // PACE)

        @cache
        def bed(dot: str, ahead: int) -> float:
            steps = distances.get(dot, FAR) + errand.after
            return 0.1 + 0.9 * in_time(steps, rounds - ahead) * 0.96**ahead

        return bed, lambda dot: dot == errand.goal

    reach, his = position.paths_of(pawn).reach, position.haunts.around(suspicion.tiers[0][0])

    @cache
    def room(dot: str, ahead: int) -> float:
        turns = range(1, min(4, position.rounds_left - ahead) + 1)
        free = sum((reach[dot][PACE * turn] & ~his[turn + ahead]).bit_count() / turn for turn in turns)
        ways = reach[dot][2 * PACE].bit_count()
        return 0.6 + 0.25 * free / (free + 12) + 0.15 * ways / (ways + 12) if turns else 1.0

    return room, lambda dot: False
