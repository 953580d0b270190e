"""The hard campers' hunt: searches the moves that are left in the round, against guesses at his circle."""

from collections.abc import Sequence

from app.bots.last_friday.campers.cordon import post_of
from app.bots.last_friday.campers.goals import Aim, aim_of
from app.bots.last_friday.campers.guess_circle import Suspicion
from app.bots.last_friday.maniac.evaluate import nets
from app.bots.last_friday.position import CHASE, FINAL, Pawn, Position
from app.bots.last_friday.reach import Route
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import REVEAL_EVERY

SWEEPS = 2  # the budget: how often each camper's move is improved in the light of the others'
GUESSES = 10
SHORTLIST = 6
# The weight of the one-move score, which steers a camper who is far away. Only closing in wins chapter IV.
HABIT = {CHASE: 0.1, FINAL: 0.3}
ALARM = 0.4
SITS = 0.5
LUCK = 0.3  # his chance when every exit is covered


def hunt_together(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    # The search is for a maniac who runs. Against one who sits, every alarm is a step for the Predestined.
    sits = position.chapter == FINAL and position.sitting.chance >= SITS
    if sits or post_of(position, pawn) is not None:
        return aim_of(position, pawn, suspicion)
    guesses = sorted(suspicion.each().items(), key=lambda guess: -guess[1])[:GUESSES]
    first = position.pawns.index(pawn)
    habits = {mover.colour: aim_of(position, mover, suspicion) for mover in position.pawns[first:]}
    plan = [Route(other.dot) for other in position.pawns]

    def score(index: int, route: Route) -> float:
        trial = [*plan[:index], route, *plan[index + 1 :]]
        habit = habits[position.pawns[index].colour].score(route)
        return HABIT[position.chapter] * habit - _his_chance(position, first, trial, guesses)

    shortlists = {}
    for index, mover in enumerate(position.pawns[first:], first):
        routes = position.paths_of(mover).routes(mover.dot, mover.pace(position.round)) or [plan[index]]
        shortlists[index] = sorted(routes, key=habits[mover.colour].score, reverse=True)[:SHORTLIST]
        plan[index] = shortlists[index][0]
    for sweep in range(SWEEPS):
        for index in reversed(shortlists):
            if index != first or sweep < SWEEPS - 1:
                plan[index] = max(shortlists[index], key=lambda route: score(index, route))
    return Aim(lambda route: score(first, route), "With the others’ moves, this leaves him the least room.")


def _his_chance(
    position: Position, first: int, plan: Sequence[Route], guesses: Sequence[tuple[int, float]]
) -> float:
    fatal = alarming = 0
    for pawn, route in zip(position.pawns, plan, strict=True):
        if position.predestined in (None, pawn.colour):
            fatal |= route.mask
        else:
            alarming |= route.mask
    dots = [route.to for route in plan]
    denied, blocked = nets(position, dots), frozenset(dots)
    if position.predestined:  # an alarm shows him, and gives the Predestined a free step
        reach, hunter = position.paths.reach, position.pawns.index(position.pawn(position.predestined))
        fatal |= alarming & reach[position.pawns[hunter].dot][1 + PACE * (hunter > first)]
        for dot in dots:
            denied[0] |= reach[dot][PACE] & reach[dots[hunter]][PACE + 1]
    total = 0.0
    for circle, weight in guesses:
        if not fatal >> circle & 1:
            exits = position.haunts.spread_past(1 << circle, blocked)
            room = _room(position, exits, denied)
            total += weight * room * (1 - ALARM * (alarming >> circle & 1))
    return total


def _room(position: Position, exits: int, denied: Sequence[int]) -> float:
    """His chance with `exits` to choose from: better the more ground he can get to before any camper."""
    if not position.rounds_left:
        return 1.0
    luck = LUCK if (position.round + 1) % REVEAL_EVERY else LUCK / 4  # a reveal leaves nothing to guess
    ground, room = exits, luck * min(4, exits.bit_count()) / 4
    turns = denied[: position.rounds_left]
    for turn, net in enumerate(turns, 1):
        ground &= ~net
        if not ground:
            break
        count = ground.bit_count()
        room += (1 - luck) * count / (count + turn) / len(turns)
        ground = position.haunts.spread(ground)
    return room
