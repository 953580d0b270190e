"""Chapter III as a game of two who see each other, solved: from which circles he cannot be escaped."""

from functools import lru_cache

from app.bots.last_friday.reach import Footpaths, Haunts
from app.engine.last_friday.camper.turn import PACE

EVERYWHERE = -1


class Pursuit:
    """`bursts` are extra steps that he may take when he likes, as Speed gives one.

    `twist` is one more in the last turn.
    """

    def __init__(self, paths: Footpaths, haunts: Haunts, twist: bool) -> None:
        self._paths, self._haunts, self._twist = paths, haunts, twist
        self._kills: dict[tuple[str, int, int], int] = {}

    def kills(self, dot: str, turns: int, bursts: int) -> int:
        """The circles from which he, moving first, is sure to kill the camper on `dot` within `turns`."""
        key = dot, turns, bursts
        if key not in self._kills:
            if turns == 1:
                mask = self._haunts.stalking(dot)[bursts + self._twist]
            else:
                onward = self.corners(dot, turns - 1, bursts)
                if bursts:
                    onward |= self.kills(dot, turns, bursts - 1)
                mask = self._haunts.strikes[dot] | self._haunts.spread(onward)
            self._kills[key] = mask
        return self._kills[key]

    def corners(self, dot: str, turns: int, bursts: int) -> int:
        """As `kills`, with the camper moving first."""
        mask = EVERYWHERE
        for route in self._paths.routes(dot, PACE):
            mask &= route.mask | self.kills(route.to, turns, bursts)
        return self.kills(dot, turns, bursts) if mask == EVERYWHERE else mask


pursuit = lru_cache(maxsize=4)(Pursuit)
