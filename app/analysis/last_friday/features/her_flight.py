"""Chapter III: whether the Predestined can keep away from him until the rounds run out."""

from math import log1p
from statistics import fmean

from app.analysis.last_friday.distances import FAR, whereabouts
from app.analysis.last_friday.features.race import Features, Race, soft, within
from app.bots.last_friday.maniac.pursuit import pursuit
from app.bots.last_friday.reach import Route, first_meeting
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import ROUNDS, SPEED, TRAP, TWIST

MOST_BURSTS = 6


def features(race: Race) -> Features:
    state, quarry = race.state, race.state.predestined
    assert quarry
    dot, paths, gap = whereabouts(state, quarry), race.paths(quarry), race.gap(quarry)
    start, pace = race.head_start(quarry), 1 + (SPEED in state.hand)
    bursts = (SPEED in state.hand) + (TWIST in state.hand)
    spare = race.his_turns + bursts - gap
    routes = (paths.routes(dot, start) if start else []) or [Route(dot)]
    gaps = {to: race.strike(to) for to in {route.to for route in routes}}
    widest = max(gaps.values())
    risks = [((r.mask | race.haunts.strikes[r.to]) & race.possible).bit_count() for r in routes]
    likely = [route for route, risk in zip(routes, risks, strict=True) if risk == min(risks)]
    friends = [colour for colour in race.campers if colour != quarry]
    apart = state.layout.dot_distances(dot)
    found: Features = {
        "gap": log1p(gap),
        "widest gap": log1p(widest),
        "struck next": fmean(gaps[r.to] <= pace or bool(r.mask & race.here) for r in likely),
        "surely struck next": widest <= pace,
        "near": soft(3.5 - widest),
        "time to close": log1p(max(0, spare)),
        "out of time": soft(-spare),
        "turns of danger": max(0, race.his_turns + bursts - 2 * gap) / 5,
        "near and unseen": log1p(race.possible.bit_count()) / widest,
        "supposed gap": log1p(min(FAR, first_meeting(race.reach(quarry), race.possible))),
        "friends": len(friends),
        "pushed now": sum(soft(0.5 - race.lead(colour)) for colour in friends),
        "pushed soon": sum(soft((4 - race.lead(colour)) / 2) for colour in friends),
        "guards": sum(soft((6 - apart.get(whereabouts(state, colour), FAR)) / 2) for colour in friends),
        "boat": 2 / (1 + apart.get(state.boat or "", FAR)),
        "traps set": len(state.dots_with(TRAP)),
        "friends near him": sum(soft((12 - race.lead(colour)) / 4) for colour in friends),
        "his way to a refuge": log1p(min(map(race.strike, state.layout.camper_side_dots), default=FAR)),
        "open trails": log1p(race.reach(quarry)[2 * PACE].bit_count()),
        "far trails": log1p(race.reach(quarry)[5 * PACE].bit_count()),
    }
    solved = pursuit(paths, race.haunts, TWIST in state.hand)
    wins = solved.corners if start else solved.kills
    for turns in 3, 6, ROUNDS:
        turns_left = max(1, min(turns, race.his_turns))
        needed = next((n for n in range(MOST_BURSTS) if wins(dot, turns_left, n) & race.here), MOST_BURSTS)
        found[f"bursts short in {turns}"] = needed - (SPEED in state.hand)
        found[f"cornered in {turns}"] = soft(2 * (0.5 + (SPEED in state.hand) - needed))
    for name, lead in ("him", 0), ("his bursts", max(1, bursts)), ("him from afar", 3):
        ground = _free_ground(race, quarry, lead)
        found[f"escapes {name}"] = log1p(ground[-1])
        found[f"turns short of escaping {name}"] = log1p(ground.count(0))
        for turn in 1, 2, 4:
            found[f"ground from {name} in {turn}"] = log1p(ground[turn]) if turn < len(ground) else 3
    return found


def _free_ground(race: Race, quarry: str, lead: int) -> list[int]:
    """How many circles the Predestined can get to before him in each turn, if he has `lead` steps in hand."""
    theirs, his, sizes = race.reach(quarry), race.haunts.around(race.here), [1]
    for turn in range(1, race.his_turns + 1):
        free = within(theirs, race.head_start(quarry) + PACE * (turn - 1) + 1) & ~within(his, turn + lead - 1)
        sizes.append(free.bit_count() if sizes[-1] else 0)
    return sizes
