"""The hard maniac: samples the campers' futures, then searches every route of his own through them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache
from random import Random

from app.bots.last_friday.forecast import Round, after_his_move, forecast
from app.bots.last_friday.maniac.corner import corner
from app.bots.last_friday.maniac.evaluate import Outlook, at_a_glance
from app.bots.last_friday.position import ARRIVAL, Position
from app.bots.last_friday.reach import circles_in
from app.engine.last_friday.board.geometry import mask_of
from app.engine.last_friday.pieces import AXE, CLOSED, REVEAL_EVERY, ROUNDS, SNEAKERS, SPEED, TWIST

FUTURES = 8  # the budget: forecasts for a turn, and half as many for each circle that he may be seen on
LONG_FUTURES = 6  # in chapter I, where each runs to nightfall
HUNT_ROUNDS = 7
MEETING = 0.02  # the worth of each camper's turn that he can get to in time
AXING = 0.7  # the worth of breaking a door that a key is on its way to, beside a kill's
WHIM_OF_PREY, WHIM_OF_HUNTERS = 0.006, 0.03  # how far campers are expected to stray from their best
LATER = 0.88
INSTINCT = 0.25  # the share of the worth that does not trust the forecasts
HOPELESS = 0.1

Future = Sequence[Round]


def by_search(position: Position) -> Outlook:
    if not position.hunted:
        return _evade(position)
    if position.chapter == ARRIVAL:
        return _intercept(position)
    # In chapter III, searching the futures of one wary camper wins no more than a glance does.
    return corner(position)


def _futures(position: Position, possible: int, rounds: int, count: int) -> list[Future]:
    """Seeded by the position, so that each action of one turn is chosen against the same futures."""
    start = position.copy()
    start.possible, start.arrived = possible, True
    rng = Random(f"{position.round} {position.possible} {sorted(position.dots())}")
    whim = WHIM_OF_PREY if position.hunted else WHIM_OF_HUNTERS
    return [forecast(start, rounds, whim * (1 + 2 * index) / count, rng) for index in range(count)]


def _shares(masks: Sequence[int]) -> dict[int, float]:
    """For each circle, the share of `masks` that hold it."""
    shares: dict[int, float] = defaultdict(float)
    for mask in masks:
        for circle in circles_in(mask):
            shares[circle] += 1 / len(masks)
    return shares


def meetings_from(position: Position, futures: Sequence[Future]) -> Callable[[int, Collection[str]], float]:
    """How many of some campers' turns end where he, from a circle, can get to in time."""
    in_time: dict[str, list[int]] = defaultdict(list)
    for future in futures:
        for ahead, round in enumerate(future):
            for colour, route in round.routes.items():
                in_time[colour].append(position.haunts.stalking(route.to)[ahead])
    return lambda circle, prey: (
        sum(mask >> circle & 1 for colour in prey for mask in in_time[colour]) / len(futures)
    )


def _doors_to_axe(position: Position, later: Position) -> int:
    """The circles from which he can axe, in his next turn, a cabin whose key is then being carried."""
    cabins = position.layout.board.survey.cabins
    keys = [pawn.key for pawn in later.pawns if pawn.key and position.layout.side(pawn.key) == CLOSED]
    axes = mask_of(cabins[key].axe for key in keys if AXE in position.hand)
    return axes | position.haunts.spread(axes)


def _intercept(position: Position) -> Outlook:
    glance, haunts = at_a_glance(position), position.haunts
    rounds = min(HUNT_ROUNDS, position.rounds_left)
    possible = after_his_move(position, 0, position.round)
    futures = _futures(position, possible, position.rounds_left, LONG_FUTURES)
    meetings = meetings_from(position, futures)
    speeds = SPEED in position.hand and position.single

    def within(prey: frozenset[str], round: Round, extra_steps: int) -> int:
        """The circles on which he would be walked into, or from which he could strike."""
        extra_steps += round.position.round == ROUNDS and TWIST in position.hand
        mask = 0
        for colour, route in round.routes.items():
            if colour in prey:
                mask |= route.mask | haunts.stalking(route.to)[extra_steps]
        return mask

    @cache
    def chances(prey: frozenset[str]) -> dict[int, float]:
        """Backwards through the rounds, the best chance of a kill from each circle."""
        best = dict.fromkeys(haunts.steps, 0.0)
        for ahead in reversed(range(rounds)):
            near = _shares([within(prey, future[ahead], 0) for future in futures])
            far = _shares([within(prey, future[ahead], speeds) for future in futures])
            close = _shares([within(prey, future[ahead], speeds + 1) for future in futures])
            doors = _shares([_doors_to_axe(position, future[ahead].position) for future in futures])
            later, best = best, {}
            for circle, steps in haunts.steps.items():
                kill = 0.25 * near[circle] + 0.6 * far[circle] + 0.08 * close[circle]
                kill += (1 - kill) * AXING * doors[circle]
                onward = max(
                    [later[step.to] * (0.6 if position.lit >> step.to & 1 else 1) for step in steps] or [0]
                )
                best[circle] = kill + (1 - kill) * LATER * onward
        return best

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        prey = frozenset(pawn.colour for pawn in position.prey() if pawn.dot not in victims)
        found = chances(prey).get(circle, 0.0) * (0.6 if seen else 1)
        return 0.7 * found + MEETING * meetings(circle, prey) + 2 * INSTINCT * glance(circle, seen, victims)

    return worth


def _evade(position: Position) -> Outlook:
    """Look as far as the next reveal, and judge the circle that it would show."""
    glance, haunts = _wary(position), position.haunts
    rounds = min(REVEAL_EVERY - position.round % REVEAL_EVERY, position.rounds_left + 1)

    @cache
    def escapes(possible: int, count: int) -> Outlook:
        futures = _futures(position, possible, rounds, count)
        swept = [_sweeps(position, [future[ahead] for future in futures]) for ahead in range(rounds)]
        reveals = [_at_reveal(future[-1].position) for future in futures]

        @cache
        def escape(circle: int, ahead: int) -> float:
            """His chance from `circle`, with the campers about to move."""
            if ahead == rounds:
                return sum(reveal(circle, True, ()) for reveal in reveals) / count
            if position.round + ahead == ROUNDS:
                return 1 - swept[ahead][circle]
            onward = 0.0
            for future in futures:
                blocked = future[ahead].position.dots()
                onward += max(
                    [
                        escape(step.to, ahead + 1) * (0.7 if position.lit >> step.to & 1 else 1)
                        for step in haunts.steps[circle]
                        if blocked.isdisjoint(step.crosses)
                    ]
                    or [0]
                )
            return (1 - swept[ahead][circle]) * onward / count

        return lambda circle, seen, victims: escape(circle, 0)

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        first_sight = glance(circle, seen, victims)
        if first_sight < HOPELESS and seen:
            return INSTINCT * first_sight
        if seen:
            search = escapes(1 << circle, FUTURES // 2)
        else:
            search = escapes(after_his_move(position, 0, position.round), FUTURES)
        return (1 - INSTINCT) * search(circle, seen, victims) + INSTINCT * first_sight

    return worth


def _swept(round: Round, by: str | None = None) -> int:
    """The circles passed over in a round, by one colour or by anybody."""
    mask = 0
    for colour, route in round.routes.items():
        if by in (None, colour):
            mask |= route.mask
    return mask


def _sweeps(position: Position, rounds: Sequence[Round]) -> dict[int, float]:
    """The chance of being caught on each circle, counting an alarm as half."""
    return _shares([_swept(round, by) for round in rounds for by in (None, position.predestined)])


def _at_reveal(position: Position) -> Outlook:
    shown = position.copy()
    shown.round += 1
    return _wary(shown)


def _wary(position: Position) -> Outlook:
    """At a glance, but never be seen within reach of a pair of Sneakers."""
    glance, reach, sprints = at_a_glance(position), position.paths.reach, 0
    for pawn in position.prey():
        if SNEAKERS in pawn.tokens:
            sprints |= reach[pawn.dot][pawn.pace(position.round) + pawn.ability.sneaker_steps]
    return lambda circle, seen, victims: (
        glance(circle, seen, victims) * (0.1 if seen and sprints >> circle & 1 else 1)
    )
