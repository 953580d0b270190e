"""What the bots' own judgement makes of the position, from his seat."""

from math import log1p
from random import Random

from app.analysis.last_friday.features.race import Features, Race
from app.bots.last_friday.forecast import forecast
from app.bots.last_friday.maniac.evaluate import at_a_glance, gives_up
from app.bots.last_friday.maniac.search import meetings_from
from app.bots.last_friday.position import ARRIVAL, MASSACRE, Position
from app.bots.last_friday.reach import circles_in
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import MANIAC


def features(race: Race) -> Features:
    position = Position.of(GAME.bot_view(race.state, MANIAC))
    if not position.prey():
        return {}
    outlook = at_a_glance(position)
    onward = [outlook(circle, False, ()) for circle in circles_in(race.haunts.spread(race.here))] or [0]
    found: Features = {
        "his outlook": outlook(race.circle, False, ()),
        "his best step": max(onward),
        "his second step": sorted(onward)[-2:][0],
    }
    if position.chapter == MASSACRE:
        found["he gives up"] = gives_up(position)
    return found | _errands(position, race.circle) if position.chapter == ARRIVAL else found


def _errands(position: Position, circle: int) -> Features:
    """How the rest of chapter I goes if nobody meets him, and how often he could see to it that they do."""
    future = forecast(position, position.rounds_left, 0, Random(0))
    meetings_with = meetings_from(position, [future])
    meetings = [meetings_with(circle, [pawn.colour]) for pawn in position.pawns]
    return {
        "outdoors at nightfall": len(future[-1].position.pawns if future else position.pawns),
        "turns outdoors": sum(len(round.routes) for round in future) / 10,
        "meetings": log1p(sum(meetings)),
        "campers met": sum(min(1, each / 2) for each in meetings),
    }
