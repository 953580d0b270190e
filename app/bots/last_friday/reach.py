"""How far each side can get, as tables of masks (bit N for circle N). They are built on demand and shared."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import zip_longest
from operator import or_
from typing import NamedTuple, TypeVar

from app.engine.last_friday.board.geometry import BOAT, PASSAGE, TRAIL, Layout, mask_of

FAR = 60  # stands for the distance to a place that cannot be reached
LONGEST_REACH = 28  # camper steps
LONGEST_PROWL = 20  # the maniac's
FEW = 24  # circles, up to which joining their own tables beats spreading from all of them

P = TypeVar("P")


def circles_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_meeting(masks: Iterable[int], mask: int) -> int:
    """The index of the first of `masks` that shares a circle with `mask`."""
    for index, each in enumerate(masks):
        if each & mask:
            return index
    return FAR


def _grown(onward: Mapping[P, Sequence[P]], masks: list[int], count: int) -> dict[P, tuple[int, ...]]:
    """For each place, its own of `masks`, then that and its neighbours' together, and so on `count` times."""
    own = dict(zip(onward, masks, strict=True))
    # Those with most neighbours come first, so that a level is a few passes over the heads of one list.
    places = sorted(onward, key=lambda place: -len(onward[place]))
    index = {place: number for number, place in enumerate(places)}
    nths = zip_longest(*(onward[place] for place in places))
    passes = [[index[near] for near in nth if near] for nth in nths]
    levels = [[own[place] for place in places]]
    while len(levels) < count:
        last = levels[-1]
        levels.append(level := last.copy())
        for nears in passes:
            level[: len(nears)] = map(or_, level, map(last.__getitem__, nears))
    return dict(zip(places, zip(*levels, strict=True), strict=True))


class Route(NamedTuple):
    """A camper's move: where it ends, the circles that it passes over, and the dots that it enters."""

    to: str
    mask: int = 0
    dots: tuple[str, ...] = ()


class Footpaths:
    """The campers' ways round `corpses`, with the lake crossed only from the piers in `launches`."""

    def __init__(self, layout: Layout, corpses: frozenset[str], launches: tuple[str, ...]) -> None:
        self.layout, self.corpses, self.launches = layout, corpses, launches
        self._distances: dict[str, dict[str, int]] = {}
        self._routes: dict[tuple[str, int], list[Route]] = {}

    def steps(self, dot: str) -> list[tuple[str, int]]:
        return [
            (step.to, step.mask)
            for step in self.layout.camper_steps[dot]
            if step.to not in self.corpses and (step.way != BOAT or dot in self.launches)
        ]

    def routes(self, dot: str, pace: int) -> list[Route]:
        """Every move of up to `pace` steps."""
        if (dot, pace) not in self._routes:
            routes = [Route(to, mask, (to,)) for to, mask in self.steps(dot)]
            for route in routes:
                if len(route.dots) < pace:
                    routes += [
                        Route(to, route.mask | mask, (*route.dots, to))
                        for to, mask in self.steps(route.to)
                        if to != dot and to not in route.dots
                    ]
            self._routes[dot, pace] = routes
        return self._routes[dot, pace]

    def to(self, goal: str) -> Mapping[str, int]:
        """Steps to `goal` from each dot that can reach it."""
        if goal not in self._distances:
            next_dots, piers, corpses = self.layout.next_dots, self.layout.board.pier_dots, self.corpses
            found = self._distances[goal] = {goal: 0}
            queue = [] if goal in corpses else [goal]
            for dot in queue:
                steps = found[dot] + 1
                for near in next_dots[dot] + self.launches if dot in piers else next_dots[dot]:
                    if near not in found:
                        found[near] = steps
                        if near not in corpses:
                            queue.append(near)
        return self._distances[goal]

    @cached_property
    def reach(self) -> Mapping[str, tuple[int, ...]]:
        """`reach[dot][n]` is the circles that a camper there can pass over within n steps."""
        steps = {dot: self.steps(dot) for dot in self.layout.camper_steps}
        onward = {dot: [to for to, _ in each] for dot, each in steps.items()}
        first = [reduce(or_, [mask for _, mask in each], 0) for each in steps.values()]
        return {dot: (0, *masks) for dot, masks in _grown(onward, first, LONGEST_REACH).items()}


class Haunts:
    """The maniac's ways round `traps`, and through the lake and the passage unless they are `spent`."""

    def __init__(self, layout: Layout, traps: frozenset[str], shut: frozenset[int], spent: frozenset[str]):
        self.steps = {
            circle: [
                step
                for step in steps
                if traps.isdisjoint(step.crosses) and step.to not in shut and step.way not in spent
            ]
            for circle, steps in layout.maniac_steps.items()
            if circle not in shut
        }
        self.next = {circle: mask_of(step.to for step in steps) for circle, steps in self.steps.items()}
        self.trapdoors = [c for c, steps in self.steps.items() if any(s.way == PASSAGE for s in steps)]
        self.strikes: dict[str, int] = dict.fromkeys(layout.camper_steps, 0)  # whence one step crosses a dot
        for circle, steps in self.steps.items():
            for step in steps:
                for dot in step.crosses if step.way == TRAIL else ():
                    self.strikes[dot] |= 1 << circle
        self._layout = layout
        self.untrapped: Haunts = haunts(layout, frozenset(), shut, spent) if traps else self
        self._spreads: dict[int, int] = {}
        self._balls: dict[int, tuple[int, ...]] = {}

    def spread(self, mask: int) -> int:
        """The circles one step from those in `mask`. Worked out, and remembered, 16 circles at a time."""
        reached, window, known = 0, 0xFFFF, self._spreads
        while mask:
            if part := mask & window:
                if part not in known:
                    known[part] = 0
                    for circle in circles_in(part):
                        known[part] |= self.next.get(circle, 0)
                reached |= known[part]
                mask ^= part
            window <<= 16
        return reached

    def spread_past(self, mask: int, dots: frozenset[str]) -> int:
        """As `spread`, by steps that pass over none of `dots`."""
        near = 0
        for dot in dots:
            near |= self.strikes[dot]
        reached = self.spread(mask & ~near)
        for circle in circles_in(mask & near):
            for step in self.steps[circle]:
                if dots.isdisjoint(step.crosses):
                    reached |= 1 << step.to
        return reached

    def around(self, mask: int) -> tuple[int, ...]:
        """The circles within 0, 1, 2... steps of `mask`."""
        if mask not in self._balls:
            balls = [mask] * LONGEST_PROWL
            if mask.bit_count() <= FEW:
                for circle in circles_in(mask):
                    balls = list(map(or_, balls, self._around_each.get(circle, balls)))
            else:
                edge = mask
                for steps in range(1, LONGEST_PROWL):
                    edge = self.spread(edge) & ~balls[steps - 1]
                    balls[steps] = balls[steps - 1] | edge
            self._balls[mask] = tuple(balls)
        return self._balls[mask]

    @cached_property
    def _around_each(self) -> Mapping[int, tuple[int, ...]]:
        onward = {circle: [step.to for step in steps] for circle, steps in self.steps.items()}
        return _grown(onward, [1 << circle for circle in onward], LONGEST_PROWL)

    def stalking(self, dot: str) -> tuple[int, ...]:
        """The circles from which he can pass over `dot` within 1, 2, 3... steps, or get beside its trap."""
        if self.strikes[dot]:
            return self.around(self.strikes[dot])
        return (0, *self.around(mask_of(self._layout.circles_of[dot]))[:-1])

    def pursuing(self, dot: str) -> tuple[int, ...]:
        """As `stalking`, but he may remove the traps in his way, which counts as a step."""
        if self.untrapped is self:
            return self.stalking(dot)
        return tuple(map(or_, self.stalking(dot), (0, *self.untrapped.stalking(dot))))


footpaths = lru_cache(maxsize=24)(Footpaths)
haunts = lru_cache(maxsize=24)(Haunts)
