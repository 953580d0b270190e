"""The hard maniac in chapter III: he allows for the Shovel, and looks for a chase that cannot be escaped."""

from dataclasses import replace
from statistics import fmean

from app.bots.last_friday.maniac.evaluate import Outlook, at_a_glance, gives_up
from app.bots.last_friday.maniac.pursuit import pursuit
from app.bots.last_friday.position import Position
from app.engine.last_friday.pieces import ROUNDS, SHOVEL, SPEED, TWIST

HORIZONS = (4, ROUNDS)  # turns, so that a sure kill soon is worth more than one at last
MOST_SHORT = 3  # extra steps by which he may lack a sure kill, each of which halves its worth


def corner(position: Position) -> Outlook:
    quarry, glances = position.pawn(position.predestined), [at_a_glance(position)]
    if not position.rounds_left or gives_up(position):
        return glances[0]
    if SHOVEL in quarry.tokens:  # it buries one corpse, so the truth lies between the two
        glances.append(at_a_glance(replace(position, corpses=frozenset())))
    # Plot Twist counts at either horizon, so before the last rounds the nearer one is a step too hopeful.
    solved = pursuit(position.paths_of(quarry), position.haunts, TWIST in position.hand)
    bursts = [(SPEED in position.hand) + short for short in range(MOST_SHORT + 1)]
    sure_kills = [
        [solved.corners(quarry.dot, min(turns, position.rounds_left), count) for count in bursts]
        for turns in HORIZONS
    ]

    def worth(circle: int, seen: bool, victims: tuple[str, ...]) -> float:
        nearness = fmean(
            next((0.5**short for short, mask in enumerate(masks) if mask >> circle & 1), 0)
            for masks in sure_kills
        )
        return fmean(glance(circle, seen, victims) for glance in glances) * (1 + nearness)

    return worth
