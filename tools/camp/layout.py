"""Turns the web into a board: dots along the trails, piers, cabin interiors, numbers and marks."""

from dataclasses import dataclass
from itertools import pairwise

from tools.camp.geometry import Curve, rounded
from tools.camp.plan import LAKE, BadPlan, FastPath, Plan, Side
from tools.camp.plan import Cabin as Site
from tools.camp.web import CIRCLES_IN_A_CAMPER_STRIDE, Kind, Link, Web

# The closest that a dot may lie to a circle's centre and to another dot, so that tokens stay apart.
CIRCLE_GAP = 37
DOT_GAP = 31
SHORE_DEPTH = 75


@dataclass(eq=False)
class Node:
    kind: Kind
    at: complex
    id: str = ""


@dataclass(frozen=True)
class Trail:
    nodes: list[Node]
    curve: Curve
    favours: Side | None


@dataclass(frozen=True)
class Interior:
    """One side of a cabin. Its trails start from the door dot, which is not among its nodes."""

    nodes: list[Node]
    trails: list[list[Node]]


@dataclass(frozen=True)
class Cabin:
    site: Site
    door: Node
    axe: Node
    camper_side: Interior
    maniac_side: Interior
    trapdoor: Node


class Layout:
    """The whole board, the same for the same plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan, web = plan, Web(plan)
        junctions = {junction: Node(junction.kind, rounded(junction.at)) for junction in web.junctions}
        self.trails = [
            Trail(
                [junctions[link.start], *_beads(link, curve, plan.dot_spacing), junctions[link.end]],
                curve,
                link.favours,
            )
            for link, curve in web.curves().items()
        ]
        self.nodes = list(dict.fromkeys(node for trail in self.trails for node in trail.nodes))
        self.piers = {number: Node("dot", pier.dot) for number, pier in self.plan.piers.items()}
        self.nodes += self.piers.values()
        self.cabins = {colour: self._furnish(site) for colour, site in self.plan.cabins.items()}
        self.entrance = self.node_at(self.plan.entrance)
        self._name_nodes()

        self._marked = [self.entrance, *self.piers.values(), *(c.door for c in self.cabins.values())]
        self.camper_starts = {colour: self._mark_dot(at) for colour, at in self.plan.camper_starts.items()}
        self.welcome_dots = [self._mark_dot(at) for at in self.plan.welcome_dots]

    def node_at(self, at: complex) -> Node:
        node = next((node for node in self.nodes if node.at == at), None)
        if node is None:
            raise BadPlan(f"No trail reaches [{at.real:.0f}, {at.imag:.0f}].")
        return node

    def area(self, node: Node) -> str:
        if min(abs(node.at - at) for at in self.plan.shore_trail) < SHORE_DEPTH or any(
            node.at == pier.dot for pier in self.plan.piers.values()
        ):
            return LAKE
        ashore = (area for area in self.plan.areas if area != LAKE)
        return min(ashore, key=lambda area: abs(self.plan.areas[area].centre - node.at))

    def along(self, path: FastPath) -> list[Node]:
        nodes = [self.node_at(path.stops[0])]
        for ends in pairwise(path.stops):
            nodes += next(t for t in self.trails if (t.curve.start, t.curve.end) == ends).nodes[1:]
        return nodes

    def _mark_dot(self, near: complex) -> Node:
        free = (
            node
            for node in self.nodes
            if node.kind == "dot" and all(abs(node.at - other.at) > 2 * DOT_GAP for other in self._marked)
        )
        self._marked.append(min(free, key=lambda node: abs(node.at - near)))
        return self._marked[-1]

    def _furnish(self, site: Site) -> Cabin:
        def inside(kind: Kind, *offsets: complex) -> list[Node]:
            return [Node(kind, site.centre + offset) for offset in offsets]

        door = self.node_at(site.door)
        west, east = inside("circle", -58 + 26j, 58 + 26j)
        # A camper is safe one step from the door, and has a way across that passes no circle.
        hall, hearth, west_bunk, east_bunk = inside("dot", 40j, -8j, -48 - 26j, 48 - 26j)
        camper_side = Interior(
            [west, east, hall, hearth, west_bunk, east_bunk],
            [[door, hall, hearth], [hall, west, west_bunk, hearth], [hall, east, east_bunk, hearth]],
        )
        # Every way in passes a circle, and one step of the maniac's sweeps all the dots.
        (fork,) = inside("fork", 44j)
        back = inside("dot", -44 - 24j, -6j, 44 - 24j)
        maniac_side = Interior([west, east, fork, *back], [[door, fork], [fork, west, *back, east, fork]])
        return Cabin(site, door, self.node_at(site.axe), camper_side, maniac_side, trapdoor=east)

    def _name_nodes(self) -> None:
        sides = [side for cabin in self.cabins.values() for side in (cabin.camper_side, cabin.maniac_side)]
        everything = dict.fromkeys([*self.nodes, *(node for side in sides for node in side.nodes)])
        downwards = sorted(everything, key=lambda node: (node.at.imag, node.at.real))
        for kind in ("dot", "fork"):
            for number, node in enumerate((node for node in downwards if node.kind == kind), 1):
                node.id = f"{kind[0]}{number}"

        fixed = {**self.plan.maniac_starts, **self.plan.waymarks}
        fixed |= {name: pier.circle for name, pier in self.plan.piers.items()}
        for name, at in fixed.items():
            self.node_at(at).id = name
        circles = [node for node in downwards if not node.id]
        for before, last in pairwise((0, *self.plan.row_ends)):
            names = [str(number) for number in range(before + 1, last + 1) if str(number) not in fixed]
            row, circles = circles[: len(names)], circles[len(names) :]
            for node, name in zip(sorted(row, key=lambda node: node.at.real), names, strict=True):
                node.id = name


def _beads(link: Link, curve: Curve, spacing: int) -> list[Node]:
    """The nodes between a link's two junctions."""
    if link.favours == "campers":
        stride = CIRCLES_IN_A_CAMPER_STRIDE + 1
        return [Node("circle", rounded(curve.at(i / stride))) for i in range(1, stride)]
    length = sum(abs(b - a) for a, b in pairwise(curve.samples(8)))
    gaps = {"circle": CIRCLE_GAP, "dot": DOT_GAP + 14, "fork": DOT_GAP - 5}
    first, last = gaps[link.start.kind], length - gaps[link.end.kind]
    if last < first:
        return []
    dots = 4 if link.favours else min(1 + int((last - first) // spacing), 2)
    slack = (last - first - (dots - 1) * DOT_GAP) / (dots + 1)
    return [
        Node("dot", rounded(curve.at((first + slack + i * (DOT_GAP + slack)) / length))) for i in range(dots)
    ]
