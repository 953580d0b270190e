"""Simulate how often a full game of Last Friday with six players needs a person.

    python -m tools.measure_waiting --games 50

Each person plays as the normal bot does. With plans, a camper who has played a turn by hand then gives a
plan to where that bot is heading, and the game's own planner follows it until it stops.
The maniac makes no plans.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import median

from app.bots.bot import USUAL_LEVEL, levels
from app.bots.last_friday.campers.errands import share_errands
from app.bots.last_friday.campers.goals import aim_of
from app.bots.last_friday.campers.guess_circle import suspect
from app.bots.last_friday.position import ARRIVAL, Position
from app.bots.last_friday.reach import Route
from app.bots.simulation import game_seeds, interval
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import AFOOT, State
from app.engine.last_friday.travel.planner import CampPlanner
from app.engine.plans import NoWay, Plan, Step, Stop

HORIZON = 6  # steps: after chapter I the bot has no goal, so its best dot within three turns stands for one
PLANNER = CampPlanner()


@dataclass
class Count:
    turns: set[tuple[int, int, str]] = field(default_factory=set)  # chapter, round and seat
    by_hand: set[tuple[int, int, str]] = field(default_factory=set)
    waits: int = 0  # the times that it waits for someone whom it was not waiting for just before
    stops: Counter[str] = field(default_factory=Counter)
    maniac_won: bool = False


def bots_plan(state: State, seat: str) -> Plan | None:
    view = GAME.bot_view(state, seat)
    if not view.round or view.camper(seat).status != AFOOT or view.verdict:
        return None
    position = Position.of(view)
    pawn = position.pawn(seat)
    if view.chapter == ARRIVAL:
        goal = share_errands(position)[seat].goal
    else:
        score = aim_of(position, pawn, suspect(position)).score
        goal = max(view.layout.dots_within(pawn.dot, HORIZON), key=lambda dot: score(Route(dot)))
    try:
        return PLANNER.plan(view, seat, goal)
    except NoWay:
        return None


def planned_step(state: State, plans: dict[str, Plan], count: Count) -> Step | None:
    """As the table does it: any step first, and then the stops."""
    stops = {}
    view = GAME.view(state, frozenset(plans)) if plans else None
    for seat, plan in list(plans.items()):
        assert view
        if not PLANNER.stands(view, seat, plan):
            del plans[seat]
        elif isinstance(following := PLANNER.follow(view, seat, plan, GAME.actions(state, seat)), Stop):
            stops[seat] = following.cause
        elif following:
            return following
    for seat, cause in stops.items():
        count.stops[cause] += 1
        del plans[seat]
    return None


def play(order: str, with_plans: bool, seed: int) -> Count:
    state, rng, count = GAME.setup(GAME.settle({"order": order}), seed).state, Random(seed), Count()
    plans: dict[str, Plan] = {}
    awaited: set[str] = set()
    while not (result := GAME.result(state)):
        step, waiting = planned_step(state, plans, count), GAME.turn(state).seats
        seat = step.action.seat if step else rng.choice(waiting)
        by_hand = step is None
        if step is None:
            if GAME.actions(state, seat)[0].shared:
                seat = waiting[0]
                waiting = (seat,)
            count.waits += not awaited.issuperset(waiting)
            awaited = set(waiting)
            decision = levels(GAME)[USUAL_LEVEL](GAME.bot_view(state, seat), GAME.actions(state, seat), rng)
            step = Step(decision.action, decision.args)
        else:
            awaited.discard(seat)
        is_turn = state.agenda[0].kind in ("walk", "any_walk", "prowl")
        turn = state.chapter, state.round, seat
        if is_turn:
            count.turns.add(turn)
            count.by_hand.update([turn] if by_hand else [])
        state = GAME.apply(state, step.action, step.args).state
        if with_plans and by_hand and is_turn and seat != MANIAC and turn[0] == state.chapter:
            done = seat not in state.walks and not (state.walk and state.walk.colour == seat)
            if (done or state.round != turn[1]) and (plan := bots_plan(state, seat)):
                plans[seat] = plan
    count.maniac_won = MANIAC in result.winners
    return count


def report(order: str, with_plans: bool, seeds: list[int]) -> str:
    counts = [play(order, with_plans, seed) for seed in seeds]
    turns, by_hand = [len(c.turns) for c in counts], [len(c.by_hand) for c in counts]
    waits, wins = [c.waits for c in counts], sum(c.maniac_won for c in counts)
    low, high = interval(wins, len(seeds))
    stops = sum((c.stops for c in counts), Counter[str]())
    return (
        f"{order} order, {'with' if with_plans else 'no'} plans: medians of {median(turns):g} turns, "
        f"{median(by_hand):g} by hand ({sum(by_hand) / sum(turns):.0%} of all) and {median(waits):g} waits "
        f"(at most {max(waits)}); the maniac wins {wins / len(seeds):.0%} ({low:.0%} to {high:.0%})"
        + "".join(f"; {cause} {n / len(seeds):.1f}" for cause, n in stops.most_common())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plans", choices=("on", "off", "both"), default="both")
    args = parser.parse_args()
    for with_plans in {"on": [True], "off": [False], "both": [False, True]}[args.plans]:
        for order in ("printed", "free"):
            print(report(order, with_plans, game_seeds(args.seed, args.games)), flush=True)


if __name__ == "__main__":
    main()
