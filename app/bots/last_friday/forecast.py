"""Plays the campers' next rounds in advance, as they might go if nobody meets the maniac.

The campers cannot react to steps that they do not see, so one forecast serves for all of his routes.
"""

from random import Random
from typing import NamedTuple

from app.bots.last_friday.campers.errands import FETCH, SEARCH, UNLOCK, Errand, share_errands
from app.bots.last_friday.campers.goals import aim_of, run_errand
from app.bots.last_friday.campers.guess_circle import suspect
from app.bots.last_friday.position import ARRIVAL, Pawn, Position
from app.bots.last_friday.reach import Route
from app.engine.last_friday.pieces import CLOSED, COLOURS, REVEAL_EVERY, SHOVEL


class Round(NamedTuple):
    """Each camper's move by colour, and the position that they leave."""

    routes: dict[str, Route]
    position: Position


def forecast(start: Position, rounds: int, whim: float, rng: Random) -> list[Round]:
    """`start` is just after his move. `whim` is how far a camper may stray from the best score."""
    position, future = start, []
    for elapsed in range(rounds):
        position = position.copy()
        position.round += position.hunted or elapsed > 0
        if elapsed:
            position.possible = after_his_move(position, elapsed, position.round - position.hunted)
        future.append(Round(_move_campers(position, whim, rng), position))
    return future


def after_his_move(position: Position, elapsed: int, round: int) -> int:
    """What the campers will think possible after his move in `round`, which is `elapsed` rounds from now."""
    haunts = position.haunts
    possible = haunts.spread_past(position.possible, position.dots()) & ~position.lit or position.possible
    if position.hunted and round % REVEAL_EVERY == 0 and position.due and position.circle:
        known, steps = (
            (position.due, REVEAL_EVERY) if elapsed < REVEAL_EVERY else (position.circle, elapsed + 1)
        )
        return possible & haunts.around(1 << known)[steps] or possible
    return possible


def _move_campers(position: Position, whim: float, rng: Random) -> dict[str, Route]:
    errands = share_errands(position) if position.chapter == ARRIVAL else {}
    moves, suspicion = {}, suspect(position)
    for pawn in list(position.pawns):
        errand, taken = errands.get(pawn.colour), position.dots()
        if errand and position.openers.get(errand.cabin) and errand.steps <= pawn.pace(position.round):
            position.pawns.remove(pawn)
            continue
        aim = run_errand(position, pawn, suspicion, errand) if errand else aim_of(position, pawn, suspicion)
        routes = [
            route
            for route in position.paths_of(pawn).routes(pawn.dot, pawn.pace(position.round))
            if route.to not in taken and not (errand and route.to in position.layout.camper_side_dots)
        ]
        route = max(routes, key=lambda r: aim.score(r) + whim * rng.random(), default=Route(pawn.dot))
        moves[pawn.colour], pawn.dot, pawn.waiting = route, route.to, False
        if not (pawn.ability.keeps_shovel or position.corpses.isdisjoint(route.dots)):
            pawn.tokens = tuple(token for token in pawn.tokens if token != SHOVEL)
        if errand and errand.goal in route.dots:
            _arrive(position, pawn, errand)
        if route.mask & position.possible and position.possible & ~route.mask:
            position.possible &= ~route.mask
            suspicion = suspect(position)
    return moves


def _arrive(position: Position, pawn: Pawn, errand: Errand) -> None:
    if errand.kind in (SEARCH, FETCH):
        face = position.welcomes.pop(errand.goal, None) or position.keys.pop(errand.goal, None)
        if face in COLOURS and position.layout.side(face) == CLOSED:
            pawn.key = face
    elif errand.kind == UNLOCK and pawn.dot == errand.goal:
        position.openers[errand.cabin], pawn.key = pawn.colour, None
        if pawn.ability.enters_at_once:
            position.pawns.remove(pawn)
