"""What a camper is trying to do in each chapter, as a score for any route. It looks one move ahead."""

from collections.abc import Callable
from math import exp
from typing import NamedTuple

from app.bots.last_friday.campers.cordon import post_of, walling
from app.bots.last_friday.campers.errands import ENTER, FETCH, SEARCH, UNLOCK, WAIT, Errand, share_errands
from app.bots.last_friday.campers.guess_circle import NO_SIGN, Suspicion
from app.bots.last_friday.position import ARRIVAL, FINAL, MASSACRE, Pawn, Position
from app.bots.last_friday.reach import FAR, Footpaths, Route, first_meeting, footpaths
from app.engine.last_friday.board.geometry import mask_of
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import SHOVEL, SPEED, TWIST

HORIZON = 5  # rounds over which ground is counted as his or theirs
ERRAND_REASONS = {
    ENTER: "The {cabin} cabin is open and has a bed for you.",
    UNLOCK: "Take the key to the {cabin} cabin.",
    WAIT: "Be at the {cabin} cabin when a friend brings its key.",
    FETCH: "The {cabin} key is lying there for the taking.",
    SEARCH: "Make for a Welcome token that no friend is nearer to.",
}


class Aim(NamedTuple):
    """`score` is roughly the chance that things end well after a route, so that 0.1 is a lot."""

    score: Callable[[Route], float]
    reason: str


def aim_of(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    if position.chapter == ARRIVAL:
        return run_errand(position, pawn, suspicion, share_errands(position)[pawn.colour])
    if position.chapter != MASSACRE:
        return _hunt(position, pawn, suspicion)
    return (_flee if pawn.colour == position.predestined else _guard)(position, pawn, suspicion)


def peril(position: Position, suspicion: Suspicion, route: Route) -> float:
    """The chance of walking into him or being caught on his next turn, and a little for having him near."""
    twist = position.chapter == MASSACRE and not position.rounds_left and TWIST in position.hand
    one, two, three = position.haunts.stalking(route.to)[twist : twist + 3]
    if not position.arrived:  # he will pick his start after seeing this move
        return 0.95 if one & suspicion.mask else speed_threat(position) * bool(two & suspicion.mask)
    now = suspicion.chance(route.mask | one)
    soon = suspicion.chance(route.mask | two)
    later = suspicion.chance(route.mask | three)
    nearness = 0.0 if position.chapter == ARRIVAL else 0.04  # on an errand, shying from him only loses time
    return now + speed_threat(position) * (soon - now) + nearness * (later - soon)


def speed_threat(position: Position) -> float:
    """How much it matters that he is two steps away. Only the Predestined is always worth his Speed."""
    if SPEED not in position.hand:
        return 0.15
    return 0.85 if position.chapter == MASSACRE else 0.4


def in_time(steps: float, rounds: int) -> float:
    """The chance of reaching a bed `steps` away in `rounds` more turns, with some dodging on the way."""
    slack = PACE * rounds - steps
    return exp(-0.02 * steps) / (1 + exp(min(30.0, -(slack + 0.8) / (0.4 + steps / 20))))


def run_errand(position: Position, pawn: Pawn, suspicion: Suspicion, errand: Errand) -> Aim:
    distances, shelters = position.paths_of(pawn).to(errand.goal), position.layout.camper_side_dots
    # Somebody who is already late has nothing to gain by hiding, so hurries as if there were just time.
    rounds = max(position.rounds_left, (errand.steps - 1) // PACE)
    early = errand.steps - distances.get(pawn.dot, FAR) - errand.after

    def score(route: Route) -> float:
        if route.to in shelters:
            return 1 - suspicion.chance(route.mask)
        steps: float = distances.get(route.to, FAR)
        if errand.kind in (SEARCH, FETCH) and errand.goal in route.dots:
            steps = len(route.dots) - PACE
        elif errand.kind == WAIT:  # keep off the door, which the friend needs
            steps = max(steps, min(early, 4)) if steps else 5
        elif errand.kind == UNLOCK and steps:
            steps += steps % PACE * 0.8
        hope = in_time(steps + errand.after, rounds) - 0.001 * steps + 0.1
        return 0.9 * hope * (1 - peril(position, suspicion, route)) + _finds(position, route)

    return Aim(score, ERRAND_REASONS[errand.kind].format(cabin=errand.cabin))


def _finds(position: Position, route: Route) -> float:
    return 0.0 if position.clues.isdisjoint(route.dots) else 0.012


def _flee(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    reach, his = position.paths.reach, position.haunts.around(suspicion.tiers[0][0])
    horizon = range(1, min(HORIZON, position.rounds_left + 1) + 1)

    def score(route: Route) -> float:
        mine = reach[route.to]
        room = sum((mine[PACE * turn] & ~his[turn + 1]).bit_count() / turn for turn in horizon)
        lead = min(8, first_meeting(position.haunts.stalking(route.to), his[0]))
        hope = 0.55 + 0.3 * room / (room + 20) + 0.015 * lead
        return hope * (1 - peril(position, suspicion, route)) + _finds(position, route) / 2

    return Aim(score, "Keep away from where he could be, with open trails behind you.")


def _guard(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """Sweep the circles from which he would come at the Predestined, without feeding his Rage."""
    ward = position.pawn(position.predestined)
    approach, reach = position.haunts.stalking(ward.dot), position.paths.reach
    gap = min(first_meeting(approach, suspicion.mask), len(approach) - 2)
    front, beside = suspicion.mask & approach[gap + 1], position.paths.to(ward.dot)
    urgency = 0.3 if gap < 3 else 0.15

    def score(route: Route) -> float:
        swept = suspicion.chance(route.mask) if position.arrived else 0.0
        exposed = suspicion.chance(position.haunts.strikes[route.to] & ~route.mask)
        steps = beside.get(route.to, FAR)
        astray = first_meeting(reach[route.to], front) + 0.7 * max(steps, 3)
        in_the_way = 0.02 * (steps <= 2)
        return urgency * (swept - 1.2 * exposed) - 0.004 * astray - in_the_way + _finds(position, route)

    return Aim(score, "Stay between him and the Predestined, and sweep the circles that he would use.")


def _hunt(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    if (post := post_of(position, pawn)) is not None:
        beside = mask_of(position.layout.next_circles[post]) & position.possible
        arrival = Suspicion.weighing(1 << post | beside, [(1 << post, 1.0)], 0.5)
        reason = "Guard the far end of his secret passage."
        return Aim(_close_in(position, pawn, arrival, position.paths_of(pawn)).score, reason)
    paths = position.paths_of(pawn)
    within_reach = suspicion.chance(paths.reach[pawn.dot][-1])
    if within_reach < 0.5 and paths.corpses:
        dug = footpaths(position.layout, frozenset(), paths.launches)
        if suspicion.chance(dug.reach[pawn.dot][-1]) > within_reach + 0.3:  # corpses wall him off
            if position.shovels and not any(SHOVEL in friend.tokens for friend in position.pawns):
                return _fetch_shovel(position, pawn, paths)
            paths = dug
    return _close_in(position, pawn, suspicion, paths)


def _fetch_shovel(position: Position, pawn: Pawn, paths: Footpaths) -> Aim:
    goal = min(sorted(position.shovels), key=lambda dot: paths.to(dot).get(pawn.dot, FAR))
    steps = paths.to(goal)
    return Aim(
        lambda route: 0.03 if goal in route.dots else -0.03 * steps.get(route.to, FAR),
        "Corpses bar the way to him. Look for a Shovel.",
    )


def _close_in(position: Position, pawn: Pawn, suspicion: Suspicion, paths: Footpaths) -> Aim:
    """Pass over likely circles, and take away the ground that no friend can reach before he does."""
    reach, his = paths.reach, position.haunts.around(suspicion.mask)
    friends = [position.reach_of(friend) for friend in position.pawns if friend is not pawn]
    open_ground = []
    for turn in range(1, min(HORIZON, position.rounds_left) + 1):
        ground = his[turn]
        for friend in friends:
            ground &= ~friend[PACE * turn]
        open_ground.append((PACE * turn, ground, 0.06 / (ground.bit_count() + 6)))
    kills = position.chapter != FINAL or pawn.colour == position.predestined
    prize, pull = (1.0, 0.03) if kills else (0.4, 0.015)
    walls = walling(position, pawn, suspicion) if position.chapter == FINAL else None
    spot = position.sitting.circles & suspicion.mask if position.sitting.chance >= NO_SIGN else 0

    def score(route: Route) -> float:
        mine, left = reach[route.to], suspicion.mask & ~route.mask or suspicion.mask
        nearest = min(first_meeting(mine, left), len(mine))
        steps = nearest + sum(
            1 - suspicion.chance(mask | route.mask)
            for mask in (mine[nearest : nearest + 4] + mine[-1:] * 4)[:4]
        )
        if spot & ~route.mask:  # the nearest circle may be an unlikely one, in another direction
            steps += position.sitting.chance * (min(first_meeting(mine, spot), len(mine)) - nearest)
        taken = sum((ground & mine[within]).bit_count() * worth for within, ground, worth in open_ground)
        caught = prize * suspicion.chance(route.mask) + (walls(route) if walls else 0.0)
        return caught - pull * steps + 2 * taken + _finds(position, route)

    return Aim(score, "Close in from a side that no friend covers, over the circles where he could be.")
