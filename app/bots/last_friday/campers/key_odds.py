"""Chapter I: where a maniac would hide the keys, and what each unturned Welcome token is worth going for."""

from functools import lru_cache
from math import exp

from app.bots.last_friday.reach import FAR, Footpaths

SPITE = 0.3  # each step from its door makes a dot e to this power times as likely for a key
# The same for each step from the campers' starts. A team holds one of these, so no layout beats every team.
HUNCHES = (-0.3, 0.0, 0.3, 0.6)
BALANCINGS = 6
UNLOCKING = 2  # steps lost at a door: opening it ends the turn
SECOND_TRY = 0.6  # a friend may get to the next token first


def chance_with(spare: float) -> float:
    """Of getting to a bed with so many steps to spare, since dodging takes some."""
    return 1 / (1 + exp(min(30.0, (3 - spare) / 2.5)))


class KeyOdds:
    """`odds[dot][cabin]` is the chance that the token on `dot` is that cabin's key."""

    def __init__(self, paths: Footpaths, dots: tuple[str, ...], cabins: tuple[str, ...], hunch: int) -> None:
        layout, survey = paths.layout.board.layout(), paths.layout.board.survey
        self._paths, self._worths = paths, dict[tuple[str, int], float]()
        self.odds: dict[str, dict[str, float]] = {}
        self._homeward: dict[str, dict[str, int]] = {}
        for dot in dots:
            steps = layout.dot_distances(dot)
            remote = min((steps[start] for start in survey.camper_starts.values()), default=0)
            hidden = HUNCHES[hunch % len(HUNCHES)] * remote
            doors = {cabin: survey.cabins[cabin].door for cabin in cabins}
            self.odds[dot] = {cabin: exp(SPITE * steps[door] + hidden) for cabin, door in doors.items()}
            self._homeward[dot] = {c: paths.to(door).get(dot, FAR) + UNLOCKING for c, door in doors.items()}
        for _ in range(BALANCINGS):  # each key is somewhere, and no dot has two
            totals = {cabin: sum(row[cabin] for row in self.odds.values()) for cabin in cabins}
            for dot, row in self.odds.items():
                crowding = max(1.0, sum(row[cabin] / totals[cabin] for cabin in cabins))
                self.odds[dot] = {cabin: row[cabin] / totals[cabin] / crowding for cabin in cabins}

    def homeward(self, dot: str) -> int:
        """The steps to expect from `dot` to a bed, if it has a key."""
        row = self.odds[dot]
        return round(sum(odds * self._homeward[dot][c] for c, odds in row.items()) / sum(row.values()))

    def worth(self, dot: str, steps_left: int) -> float:
        """The chance of a bed for a camper who turns this token, and one more if it is no key."""
        if (dot, steps_left) not in self._worths:
            onward = self._paths.to(dot)
            seconds = [self._at_once(d, steps_left - onward.get(d, FAR)) for d in self.odds if d != dot]
            second = (1 - sum(self.odds[dot].values())) * SECOND_TRY * max(seconds, default=0.0)
            self._worths[dot, steps_left] = self._at_once(dot, steps_left) + second
        return self._worths[dot, steps_left]

    def _at_once(self, dot: str, steps_left: int) -> float:
        return sum(
            odds * chance_with(steps_left - self._homeward[dot][c]) for c, odds in self.odds[dot].items()
        )


key_odds = lru_cache(maxsize=32)(KeyOdds)
