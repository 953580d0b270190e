"""Chapters II and IV: whether he can keep away from the hunt until the rounds run out."""

from collections.abc import Sequence
from math import log1p, sqrt

from app.analysis.last_friday.distances import FAR, principals
from app.analysis.last_friday.features.race import Features, Race, soft, within
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import REVEAL_EVERY, ROUNDS, SNEAKERS


def features(race: Race) -> Features:
    state, turns = race.state, race.his_turns
    killers = principals(state)
    leads = sorted(map(race.lead, race.campers)) + [FAR] * 3
    lead = min(map(race.lead, killers), default=FAR)
    spare = PACE * turns - lead
    exits = len(race.terrain.steps(race.circle, state.spent))
    found: Features = {
        "lead": log1p(max(0, lead)),
        "in reach": lead <= 0,
        "in reach and known": (lead <= 0) / race.possible.bit_count(),
        "in reach next": soft(PACE - lead),
        "time to close": log1p(max(0, spare)),
        "out of time": soft(-spare / 2),
        "turns of danger": min(turns, max(0, turns - lead / 1.5)) / 5,
        "walled off": lead >= FAR - PACE,
        "nearest": log1p(max(0, leads[0])),
        "second nearest": log1p(max(0, leads[1])),
        "third nearest": log1p(max(0, leads[2])),
        "crowd": sum(soft((6 - each) / 2) for each in leads),
        "exits": sqrt(exits),
        "wider crowd": sum(soft((12 - each) / 3) for each in leads),
        "sneakers": sum(SNEAKERS in state.campers[c].tokens for c in principals(state)),
        "shown next": (ROUNDS + 1 - turns) % REVEAL_EVERY == 0,
    }
    for name, pack, pace in (
        ("killers", killers, PACE),
        ("slow killers", killers, 2),
        ("all", race.campers, 2),
        ("all, dawdling", race.campers, 1),
    ):
        ground = _free_ground(race, pack, pace)
        found[f"escapes {name}"] = log1p(ground[-1])
        found[f"turns short of escaping {name}"] = log1p(ground.count(0))
        for turn in 1, 2, 4:
            found[f"ground from {name} in {turn}"] = log1p(ground[turn]) if turn <= turns else 3
    return found


def _free_ground(race: Race, hunters: Sequence[str], pace: int) -> list[int]:
    """On how many circles he can be after each turn, having stood on none that a hunter could have got to."""
    ground, sizes = race.here, [1]
    reaches = [(race.reach(colour), race.head_start(colour) + PACE) for colour in hunters]
    for turn in range(race.his_turns):
        ground = race.haunts.spread(ground)
        for reach, start in reaches:
            ground &= ~within(reach, start + pace * turn)
        sizes.append(ground.bit_count())
    return sizes
