"""The camp's geometry: what a step is, what it passes over, and how far apart things are.

A circle is an integer and a dot is its id. A set of circles is often a mask, with bit N for circle N.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from math import atan2, hypot, pi
from typing import TypeVar

from app.engine.last_friday.board.schema import BoardFile, Node, Tile, read_board_file
from app.engine.last_friday.pieces import CAMPER_SIDE, CLOSED, COLOURS, MANIAC_SIDE

CURRENT_BOARD = "camp-1"

# How a step is made.
TRAIL, BOAT, ENTRANCE, SWIM, PASSAGE = "trail", "boat", "entrance", "swim", "passage"

COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
ORDINALS = ("", "second ", "third ", "fourth ", "far ")

Sides = tuple[str, ...]  # each cabin's side, in colour order
ALL_CLOSED: Sides = (CLOSED,) * len(COLOURS)

P = TypeVar("P", str, int)


def mask_of(circles: Iterable[int]) -> int:
    mask = 0
    for circle in circles:
        mask |= 1 << circle
    return mask


@dataclass(frozen=True, slots=True)
class CamperStep:
    """From a dot to the next. `key` tells it from the dot's other steps, and `via` is every node between."""

    key: str
    to: str
    way: str = TRAIL
    via: tuple[str, ...] = ()
    crosses: tuple[int, ...] = ()
    mask: int = 0


@dataclass(frozen=True, slots=True)
class ManiacStep:
    """From a circle to the next. `crosses` is the dots that he passes over, in order."""

    key: str
    to: int
    way: str = TRAIL
    via: tuple[str, ...] = ()
    crosses: tuple[str, ...] = ()


class Layout:
    """The trails as they are with the cabins on given sides. Get one from `Board.layout`; never change it.

    `camper_steps` includes every boat crossing and `maniac_steps` every swim and secret passage, whether or
    not they can be used now. The tables of neighbours and distances go by trails alone.
    """

    def __init__(self, board: "Board", sides: Sides, outdoors: "Layout | None") -> None:
        survey = board.survey
        self.board, self.sides = board, sides
        self.tiles: dict[str, Tile] = {
            colour: survey.cabins[colour].camper_side
            if side == CAMPER_SIDE
            else survey.cabins[colour].maniac_side
            for colour, side in zip(COLOURS, sides, strict=True)
            if side != CLOSED
        }
        self.nodes: dict[str, Node] = dict(survey.nodes)
        for tile in self.tiles.values():
            self.nodes |= tile.nodes
        self._links: dict[str, tuple[str, ...]] = dict(outdoors._links) if outdoors else {}
        for trail in [t for tile in self.tiles.values() for t in tile.trails] if outdoors else survey.trails:
            for one, other in pairwise(trail):
                if other not in self._links.get(one, ()):
                    self._links[one] = (*self._links.get(one, ()), other)
                    self._links[other] = (*self._links.get(other, ()), one)

        self.camper_steps: dict[str, tuple[CamperStep, ...]] = dict(outdoors.camper_steps) if outdoors else {}
        self.maniac_steps: dict[int, tuple[ManiacStep, ...]] = dict(outdoors.maniac_steps) if outdoors else {}
        self.next_dots: dict[str, tuple[str, ...]] = dict(outdoors.next_dots) if outdoors else {}
        self.next_circles: dict[int, tuple[int, ...]] = dict(outdoors.next_circles) if outdoors else {}
        self.circles_of: dict[str, tuple[int, ...]] = dict(outdoors.circles_of) if outdoors else {}  # R4
        self.dots_of: dict[int, tuple[str, ...]] = dict(outdoors.dots_of) if outdoors else {}
        for name in self._changed_by_tiles() if outdoors else self.nodes:
            if self.nodes[name].kind == "dot":
                self._chart_dot(name)
            elif self.nodes[name].kind == "circle":
                self._chart_circle(int(name))

        self.camper_side_dots = frozenset(self.dots_inside(CAMPER_SIDE))
        self.camper_side_circles = frozenset(self.circles_inside(CAMPER_SIDE))
        self._names: dict[str, str] = {}

    def side(self, colour: str) -> str:
        return self.sides[COLOURS.index(colour)]

    def opened(self, colour: str, side: str) -> "Layout":
        return self.board.layout(tuple(side if c == colour else self.side(c) for c in COLOURS))

    def dots_in(self, colour: str) -> list[str]:
        return [name for name, node in self.tiles[colour].nodes.items() if node.kind == "dot"]

    def dots_inside(self, side: str) -> list[str]:
        return [dot for colour in self.tiles if self.side(colour) == side for dot in self.dots_in(colour)]

    def circles_inside(self, side: str) -> list[int]:
        tiles = [tile for colour, tile in self.tiles.items() if self.side(colour) == side]
        return [int(name) for tile in tiles for name in tile.nodes if name.isdecimal()]

    def dot_distances(self, dot: str) -> Mapping[str, int]:
        """Camper steps from `dot` to every dot, on foot and whatever is in the way."""
        return _dot_distances(self, dot)

    def circle_distances(self, circle: int) -> Mapping[int, int]:
        """The maniac's steps from `circle` to every circle, on foot and whatever is in the way."""
        return _circle_distances(self, circle)

    def rings(self, dots: Iterable[str]) -> Iterator[list[str]]:
        """`dots`, then the dots one step from them, then two, and so on."""
        return rings(dots, self.next_dots.__getitem__)

    def dots_within(self, dot: str, steps: int) -> list[str]:
        """`dot` and the others at most `steps` away, nearest first."""
        return [near for _, ring in zip(range(steps + 1), self.rings([dot]), strict=False) for near in ring]

    def dots_crossing(self, circle: int) -> list[str]:
        """The dots from which one camper step passes over `circle`."""
        return [d for d in self.dots_of[circle] if any(circle in s.crosses for s in self.camper_steps[d])]

    def area(self, place: str | int) -> str:
        """Where a dot or circle is, for the log: "the Graveyard"."""
        if cabin := self.board.cabin_around.get(str(place)):
            return f"the {cabin} cabin"
        return self.board.survey.areas[self.nodes[str(place)].area].name

    def name(self, place: str | int) -> str:
        """Exactly where a dot or circle is, for someone who cannot see the board."""
        if isinstance(place, int):
            return f"{place} ({self.area(place)})"
        if place in self.board.landmarks:
            return self.board.landmarks[place]
        # An outdoor dot keeps its name whichever cabins are open.
        layout = self if place in self.board.cabin_around else self.board.layout()
        if place not in layout._names:
            layout._names[place] = layout._name_by_bearing(place)
        return layout._names[place]

    def whereabouts(self, place: str | int) -> str:
        """For a sentence of the log: "near the Graveyard", "in the red cabin"."""
        if place in self.board.landmarks:
            return f"at {self.name(place)}"
        return f"{'in' if str(place) in self.board.cabin_around else 'near'} {self.area(place)}"

    def _name_by_bearing(self, dot: str) -> str:
        circle, bearing, _ = self._bearing(dot)
        alike = [near for near in self.dots_within(dot, 3) if self._bearing(near)[:2] == (circle, bearing)]
        rank = sorted(alike, key=lambda near: (self._bearing(near), near)).index(dot)
        return f"the {ORDINALS[min(rank, len(ORDINALS) - 1)]}dot {bearing} of {circle} ({self.area(dot)})"

    def _bearing(self, dot: str) -> tuple[int, str, float]:
        """The nearest of a dot's circles, and the dot's direction and distance from it."""
        here, nodes = self.nodes[dot], {c: self.nodes[str(c)] for c in self.circles_of[dot]}
        distance, circle = min((hypot(here.x - n.x, here.y - n.y), c) for c, n in nodes.items())
        angle = atan2(here.y - nodes[circle].y, here.x - nodes[circle].x)
        return circle, COMPASS[round(angle / (pi / 4)) % len(COMPASS)], distance

    def _changed_by_tiles(self) -> Iterator[str]:
        for colour, tile in self.tiles.items():
            door = self.board.survey.cabins[colour].door
            yield door
            yield from tile.nodes
            for path in self._paths(door, "circle"):
                yield from path

    def _paths(self, start: str, kind: str) -> list[tuple[str, ...]]:
        """Each way from `start` to a first node of `kind`, without `start` and with no node twice (R1)."""
        found = []
        open_ends: list[tuple[str, ...]] = [(start, link) for link in self._links[start]]
        for path in open_ends:
            if self.nodes[path[-1]].kind == kind:
                found.append(path[1:])
            else:
                open_ends += [(*path, link) for link in self._links[path[-1]] if link not in path]
        return found

    def _steps(self, start: str, over: str) -> Iterator[tuple[str, str, tuple[str, ...], tuple[str, ...]]]:
        """Key, end, nodes between and those of kind `over`. Ways that pass over the same things are one."""
        ways: dict[str, list[set[str]]] = defaultdict(list)
        for *via, end in self._paths(start, self.nodes[start].kind):
            crosses = tuple(name for name in via if self.nodes[name].kind == over)
            if set(crosses) not in ways[end]:
                ways[end].append(set(crosses))
                yield end if len(ways[end]) == 1 else f"{end}.{len(ways[end])}", end, tuple(via), crosses

    def _chart_dot(self, dot: str) -> None:
        steps = [
            CamperStep(key, end, TRAIL, via, tuple(map(int, crosses)), mask_of(map(int, crosses)))
            for key, end, via, crosses in self._steps(dot, "circle")
        ]
        self.next_dots[dot] = tuple(dict.fromkeys(step.to for step in steps))
        self.circles_of[dot] = tuple(sorted({int(path[-1]) for path in self._paths(dot, "circle")}))
        if dot in self.board.pier_dots:  # ★ R13: every pier links to every other, past nothing
            steps += [CamperStep(f"{to}.{BOAT}", to, BOAT) for to in self.board.pier_dots if to != dot]
        self.camper_steps[dot] = tuple(steps)

    def _chart_circle(self, circle: int) -> None:
        steps = [
            ManiacStep(key, int(end), TRAIL, via, crosses)
            for key, end, via, crosses in self._steps(str(circle), "dot")
        ]
        self.next_circles[circle] = tuple(sorted({step.to for step in steps}))
        self.dots_of[circle] = tuple(dict.fromkeys(path[-1] for path in self._paths(str(circle), "dot")))
        trapdoors = [t.trapdoor for c, t in self.tiles.items() if self.side(c) == MANIAC_SIDE and t.trapdoor]
        for way, ends in (SWIM, list(self.board.pier_circles)), (PASSAGE, trapdoors):
            if circle in ends:
                steps += [ManiacStep(f"{to}.{way}", to, way) for to in ends if to != circle]
        self.maniac_steps[circle] = tuple(steps)


class Board:
    """A checked board file (`survey`), its landmarks, and a `Layout` for each state of the cabins."""

    def __init__(self, survey: BoardFile) -> None:
        self.survey = survey
        self.pier_dots = tuple(pier.dot for pier in survey.piers)
        self.pier_circles = tuple(pier.circle for pier in survey.piers)
        self.cabin_at_door = {cabin.door: colour for colour, cabin in survey.cabins.items()}
        self.cabin_at_axe = {cabin.axe: colour for colour, cabin in survey.cabins.items()}
        self.cabin_around = {
            name: colour
            for colour, cabin in survey.cabins.items()
            for name in (*cabin.camper_side.nodes, *cabin.maniac_side.nodes)
        }
        self.landmarks = {
            survey.entrance.dot: "the camp entrance",
            **{pier.dot: f"the pier by {pier.circle}" for pier in survey.piers},
            **{door: f"the {colour} cabin’s door" for door, colour in self.cabin_at_door.items()},
        }
        self._layouts = {ALL_CLOSED: Layout(self, ALL_CLOSED, None)}

    def layout(self, sides: Sides = ALL_CLOSED) -> Layout:
        if sides not in self._layouts:
            self._layouts[sides] = Layout(self, sides, self._layouts[ALL_CLOSED])
        return self._layouts[sides]


def rings(starts: Iterable[P], neighbours: Callable[[P], Iterable[P]]) -> Iterator[list[P]]:
    """The places at each distance from `starts`, nearest first."""
    ring = list(starts)
    seen = set(ring)
    while ring:
        yield ring
        ring = list(dict.fromkeys(near for place in ring for near in neighbours(place) if near not in seen))
        seen.update(ring)


# Bounded, since a server may meet all 243 layouts and a full table for each would take a gigabyte.
@lru_cache(maxsize=3000)
def _dot_distances(layout: Layout, dot: str) -> Mapping[str, int]:
    return {near: steps for steps, ring in enumerate(layout.rings([dot])) for near in ring}


@lru_cache(maxsize=3000)
def _circle_distances(layout: Layout, circle: int) -> Mapping[int, int]:
    outward = rings([circle], layout.next_circles.__getitem__)
    return {near: steps for steps, ring in enumerate(outward) for near in ring}


_BOARDS: dict[str, Board] = {}


def add_board(data: object) -> Board:
    """Check a parsed board file, and let states name it by its revision. Raises BadBoard."""
    board = Board(read_board_file(data))
    _BOARDS[board.survey.revision] = board
    return board


def load_board(revision: str = CURRENT_BOARD) -> Board:
    if revision not in _BOARDS:
        add_board(json.loads((files("app.engine.last_friday") / "boards" / f"{revision}.json").read_bytes()))
    return _BOARDS[revision]
