"""The web of trails: where they meet, which junctions they join and how they bend."""

import random
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Literal

from tools.camp.geometry import (
    Curve,
    angle_between,
    nearest_on_segment,
    segments_cross,
    turn,
    unit,
)
from tools.camp.plan import CIRCLES, Plan, Side

Kind = Literal["circle", "dot", "fork"]

CIRCLES_IN_A_CABIN = 2
CIRCLES_IN_A_CAMPER_STRIDE = 2
RIM = 42
LONGEST_LINK = 175
LONGEST_SHORTCUT = 235
# The room that a junction wants around itself; two junctions settle about the sum apart.
ELBOW_ROOM: dict[Kind, float] = {"circle": 62, "dot": 26, "fork": 38}


@dataclass(eq=False)
class Junction:
    kind: Kind
    at: complex
    room: float
    planned: bool
    neighbours: list["Junction"] = field(default_factory=list)


@dataclass(eq=False)
class Link:
    """A trail from one junction to the next."""

    start: Junction
    end: Junction
    planned: bool
    favours: Side | None = None


class Web:
    """Junctions and the links between them. No two links cross."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.chance = plan, random.Random(plan.seed)
        self.junctions: list[Junction] = []
        self.links: list[Link] = []
        self._lay_planned_trails()
        self._scatter_junctions()
        self._spread_junctions()
        self._link_neighbours()
        self._thin_links()
        self._add_shortcuts()
        self._clear_dead_ends()

    def curves(self) -> dict[Link, Curve]:
        """Each link's line. Links that meet nearly head on flow into each other."""
        headings = {junction: self._headings(junction) for junction in self.junctions}
        curves = {}
        for link in self.links:
            start, end = link.start, link.end
            reach = abs(end.at - start.at) / 3
            curves[link] = Curve(
                start.at,
                start.at + headings[start][end] * reach,
                end.at + headings[end][start] * reach,
                end.at,
            )
        return curves

    def _headings(self, junction: Junction) -> dict[Junction, complex]:
        direct = {other: unit(other.at - junction.at) for other in junction.neighbours}
        headings: dict[Junction, complex] = {}
        for a, b in sorted(combinations(direct, 2), key=lambda pair: abs(direct[pair[0]] + direct[pair[1]])):
            if a not in headings and b not in headings and angle_between(direct[a], direct[b]) > 128:
                headings[a] = unit(direct[a] - direct[b])
                headings[b] = -headings[a]
        return {
            other: headings.get(other, heading * turn(self.chance.uniform(-14, 14)))
            for other, heading in direct.items()
        }

    def _planned(self, kind: Kind, at: complex) -> Junction:
        for junction in self.junctions:
            if junction.at == at:
                return junction
        self.junctions.append(Junction(kind, at, ELBOW_ROOM[kind], planned=True))
        return self.junctions[-1]

    def _join(self, link: Link) -> None:
        self.links.append(link)
        link.start.neighbours.append(link.end)
        link.end.neighbours.append(link.start)

    def _part(self, link: Link) -> None:
        self.links.remove(link)
        link.start.neighbours.remove(link.end)
        link.end.neighbours.remove(link.start)

    def _lay(self, stops: list[Junction], favours: Side | None = None) -> None:
        for start, end in pairwise(stops):
            self._join(Link(start, end, planned=True, favours=favours))

    def _lay_planned_trails(self) -> None:
        self._lay([self._planned("circle", at) for at in (*self.plan.shore_trail, self.plan.shore_trail[0])])
        for path in self.plan.fast_paths:
            kind: Kind = "circle" if path.favours == "maniac" else "dot"
            self._lay([self._planned(kind, at) for at in path.stops], path.favours)
        for ends in self.plan.crossings:
            self._lay([self._planned("circle", at) for at in ends])
        gateways = [(cabin.porch, cabin.door, cabin.axe) for cabin in self.plan.cabins.values()]
        gateways.append((self.plan.entrance_circles[0], self.plan.entrance, self.plan.entrance_circles[1]))
        for left, dot, right in gateways:
            self._lay(
                [self._planned("circle", left), self._planned("dot", dot), self._planned("circle", right)]
            )
        for at in (*self.plan.maniac_starts.values(), *self.plan.waymarks.values()):
            self._planned("circle", at)

    def _is_open_ground(self, at: complex, margin: float) -> bool:
        return (
            RIM <= at.real <= self.plan.width - RIM
            and RIM <= at.imag <= self.plan.height - RIM
            and abs(at - self.plan.queue[2]) > 150
            and self.plan.is_clear(at, margin)
        )

    def _scatter_junctions(self) -> None:
        """Add exactly the circles still missing, then the dots and forks, each in the widest gap found."""
        circles = (
            CIRCLES
            - CIRCLES_IN_A_CABIN * len(self.plan.cabins)
            - CIRCLES_IN_A_CAMPER_STRIDE * sum(link.favours == "campers" for link in self.links)
            - sum(junction.kind == "circle" for junction in self.junctions)
        )
        wanted: dict[Kind, int] = {
            "circle": circles,
            "fork": self.plan.bare_forks,
            "dot": self.plan.dot_junctions,
        }
        taken = [junction.at for junction in self.junctions]
        taken += [(link.start.at + link.end.at) / 2 for link in self.links]
        for kind, count in wanted.items():
            for _ in range(count):
                spots: list[complex] = []
                while len(spots) < 40:
                    at = complex(
                        self.chance.uniform(0, self.plan.width), self.chance.uniform(0, self.plan.height)
                    )
                    if self._is_open_ground(at, 28):
                        spots.append(at)
                taken.append(max(spots, key=lambda spot: min(abs(spot - other) for other in taken)))
                # Uneven room keeps the junctions from settling into a honeycomb.
                room = ELBOW_ROOM[kind] * self.chance.uniform(0.88, 1.14)
                self.junctions.append(Junction(kind, taken[-1], room, planned=False))

    def _spread_junctions(self) -> None:
        for _ in range(50):
            for junction in self.junctions:
                if not junction.planned:
                    push = self._push_on(junction) * 0.3
                    # Slide along whatever is in the way.
                    for move in (push, complex(push.real, 0), complex(0, push.imag)):
                        if self._is_open_ground(junction.at + move, 26):
                            junction.at += move
                            break

    def _push_on(self, junction: Junction) -> complex:
        at = junction.at
        crowding = [
            (other.at, junction.room + other.room if "circle" in (junction.kind, other.kind) else 130)
            for other in self.junctions
            if abs(other.at - at) < 150 and other is not junction
        ]
        crowding += [
            (nearest_on_segment(at, link.start.at, link.end.at), 90) for link in self.links if link.favours
        ]
        # A wavering edge, so that the outermost trails are not ruled lines.
        edge = RIM + (junction.room * 37) % 46
        crowding += [
            (complex(x, y), edge + 35)
            for x, y in ((0, at.imag), (self.plan.width, at.imag), (at.real, 0), (at.real, self.plan.height))
        ]
        return sum((unit(at - other) * max(0, room - abs(at - other)) for other, room in crowding), 0j)

    def _pairs_within(self, distance: float) -> list[tuple[Junction, Junction]]:
        pairs = [(a, b) for a, b in combinations(self.junctions, 2) if abs(a.at - b.at) < distance]
        return sorted(pairs, key=lambda pair: abs(pair[0].at - pair[1].at))

    def _link_neighbours(self) -> None:
        for a, b in self._pairs_within(LONGEST_LINK):
            if "circle" in (a.kind, b.kind) and self._may_link(a, b, sharpest_angle=52):
                self._join(Link(a, b, planned=False))

    def _add_shortcuts(self) -> None:
        """Join what is near on the map but far on foot, so that no part of the camp is a pocket."""
        for a, b in self._pairs_within(LONGEST_SHORTCUT):
            dead_end = min(len(a.neighbours), len(b.neighbours)) < 2
            if (dead_end or not _within(a, b, links=4)) and self._may_link(a, b, sharpest_angle=44):
                self._join(Link(a, b, planned=False))

    def _clear_dead_ends(self) -> None:
        """Remove each dead end. A circle that is lost moves to the middle of the longest trail."""
        while dead := next((j for j in self.junctions if len(j.neighbours) < 2 and not j.planned), None):
            for link in [link for link in self.links if dead in (link.start, link.end)]:
                self._part(link)
            if dead.kind != "circle":
                self.junctions.remove(dead)
                continue
            spare = (link for link in self.links if not link.planned)
            longest = max(spare, key=lambda link: abs(link.start.at - link.end.at))
            self._part(longest)
            dead.at = (longest.start.at + longest.end.at) / 2
            self._join(Link(longest.start, dead, planned=False))
            self._join(Link(dead, longest.end, planned=False))
        for junction in self.junctions:
            if junction.kind == "fork" and len(junction.neighbours) < 3:
                junction.kind = "dot"

    def _may_link(self, a: Junction, b: Junction, sharpest_angle: float) -> bool:
        for here, there in ((a, b), (b, a)):
            for other in here.neighbours:
                if angle_between(other.at - here.at, there.at - here.at) < sharpest_angle:
                    return False
        return (
            all(self._is_open_ground(a.at + (b.at - a.at) * i / 6, 8) for i in range(1, 6))
            and not any(segments_cross(a.at, b.at, link.start.at, link.end.at) for link in self.links)
            and all(
                abs(other.at - nearest_on_segment(other.at, a.at, b.at)) > 42
                for other in self.junctions
                if other not in (a, b)
            )
        )

    def _thin_links(self) -> None:
        """Open up the mesh, busiest junctions first, but leave no long way round."""
        spare = [link for link in self.links if not link.planned]
        self.chance.shuffle(spare)
        for busiest, quietest in ((6, 4), (5, 4), (4, 4), (5, 3)):
            for link in spare:
                fewer, more = sorted((len(link.start.neighbours), len(link.end.neighbours)))
                if link in self.links and more >= busiest and fewer >= quietest:
                    self._part(link)
                    forks = all(len(j.neighbours) >= 3 or j.kind == "circle" for j in (link.start, link.end))
                    if not (forks and _within(link.start, link.end, links=4)):
                        self._join(link)


def _within(start: Junction, goal: Junction, links: int) -> bool:
    reached = {start}
    for _ in range(links):
        reached |= {other for junction in reached for other in junction.neighbours}
    return goal in reached
