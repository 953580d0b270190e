"""Where the campers could strike the maniac down, in the chapters in which he is hunted."""

from functools import lru_cache
from itertools import islice

from app.engine.last_friday.board.geometry import rings
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import SHOVEL, SNEAKERS
from app.engine.last_friday.state import AFOOT, WAITING
from app.engine.last_friday.travel.footing import Footing, ability_of, entry_dot
from app.engine.last_friday.view import CamperView, View


def campers_reach(view: View) -> frozenset[int]:
    """The circles that a camper who can kill him could pass over next turn, with the tokens in hand."""
    if CHAPTERS[view.chapter].maniac_kills or not view.round or view.verdict:
        return frozenset()
    campers = [camper for camper in view.campers if camper.status in (AFOOT, WAITING)]
    if not CHAPTERS[view.chapter].has_predestined:
        return frozenset().union(*(_passes(view, camper) for camper in campers))
    # Each friend who crosses him raises the alarm, which is a free step for the Predestined (★ R72).
    hunter = next(camper for camper in campers if camper.predestined)
    alarms = [_passes(view, camper) for camper in campers if camper is not hunter]
    reach = _passes(view, hunter)
    for count in range(1, len(alarms) + 1):
        further = _passes(view, hunter, count)
        reach |= {circle for circle in further if sum(circle in alarm for alarm in alarms) >= count}
    return reach


def _passes(view: View, camper: CamperView, free_steps: int = 0) -> frozenset[int]:
    ability, tokens = ability_of(view, camper.colour), [held.token for held in camper.tokens]
    round = view.round + (camper.colour not in view.yet_to_move)
    # A friend may come alongside before this camper's turn begins, so those steps always count.
    steps = PACE + (round in ability.spurt_rounds) + ability.buddy_steps + free_steps - (camper.dot is None)
    steps += ability.sneaker_steps if SNEAKERS in tokens else 0
    footing = Footing.of(view, camper.colour, digs=SHOVEL in tokens)
    return _passed_from(footing, camper.dot or entry_dot(view), steps)


@lru_cache(maxsize=512)  # one camper moves at a time
def _passed_from(footing: Footing, start: str, steps: int) -> frozenset[int]:
    outward = rings([start], lambda dot: [step.to for step in footing.steps(dot)])
    dots = [dot for ring in islice(outward, steps) for dot in ring]
    return frozenset([circle for dot in dots for step in footing.steps(dot) for circle in step.crosses])
