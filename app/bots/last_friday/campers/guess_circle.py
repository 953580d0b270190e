"""The campers' weighted guess at where he is: the possible circles, in tiers from likely to unlikely."""

from dataclasses import dataclass

from app.bots.last_friday.position import Position
from app.bots.last_friday.reach import circles_in
from app.bots.last_friday.sitting import Sitting

CLOSING_IN = (1.0, 0.6, 0.25, 0.08)  # a hunter, by how many steps he has wasted
KEEPING_AWAY = ((2, 0.3), (4, 0.7))  # a fugitive, within so many steps of a camper
FAINT = 0.03
NO_SIGN = 0.3  # a smaller chance that he sits still is not worth the extra tiers


@dataclass(frozen=True, slots=True)
class Suspicion:
    tiers: tuple[tuple[int, float], ...]  # circles, and the chance of each
    mask: int

    @classmethod
    def weighing(cls, possible: int, likely: list[tuple[int, float]], rest: float) -> "Suspicion":
        """Each circle takes the weight of the first mask in `likely` that holds it, or else `rest`."""
        tiers, left = [], possible
        for mask, weight in (*likely, (possible, rest)):
            if mask & left:
                tiers.append((mask & left, weight))
                left &= ~mask
        total = sum(mask.bit_count() * weight for mask, weight in tiers)
        return cls(tuple((mask, weight / total) for mask, weight in tiers), possible)

    def allowing_for(self, sitting: Sitting) -> "Suspicion":
        """Mixed with the guess that he has kept to one spot."""
        spot, kept = sitting.circles & self.mask, 1 - sitting.chance
        if not spot or sitting.chance < NO_SIGN:
            return self
        extra = sitting.chance / spot.bit_count()
        tiers = [(tier & spot, weight * kept + extra) for tier, weight in self.tiers]
        tiers += [(tier & ~spot, weight * kept) for tier, weight in self.tiers]
        return Suspicion(tuple(sorted((t for t in tiers if t[0]), key=lambda t: -t[1])), self.mask)

    def chance(self, mask: int) -> float:
        """That he is on one of these circles."""
        total = 0.0
        if mask & self.mask:
            for tier, weight in self.tiers:
                total += (tier & mask).bit_count() * weight
        return total

    def each(self) -> dict[int, float]:
        return {circle: weight for tier, weight in self.tiers for circle in circles_in(tier)}


def suspect(position: Position) -> Suspicion:
    return _on_the_move(position).allowing_for(position.sitting)


def _on_the_move(position: Position) -> Suspicion:
    """He is likely to be near his prey when he hunts, and far from the campers when he is hunted."""
    if not position.arrived:
        return Suspicion.weighing(position.possible, [], 1.0)
    if not position.hunted:
        reach, likely = position.paths.reach, []
        for steps, weight in KEEPING_AWAY:
            near = 0
            for pawn in position.prey():
                near |= reach[pawn.dot][steps]
            likely.append((near, weight))
        return Suspicion.weighing(position.possible, likely, 1.0)
    stalking = [position.haunts.stalking(pawn.dot) for pawn in position.prey()]
    rings = []
    for balls in zip(*stalking, strict=True):
        near = 0
        for ball in balls:
            near |= ball
        if near & position.possible:
            rings.append(near)
            if len(rings) == len(CLOSING_IN):
                break
    return Suspicion.weighing(position.possible, list(zip(rings, CLOSING_IN, strict=False)), FAINT)
