"""Everything on a board that is placed by choice, read from a file in `plans/`. The seed fills in the trails.

A file gives a point as [x, y] from the top left corner. Here it is x + yj.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, GetPydanticSchema, TypeAdapter, ValidationError, with_config

from app.engine.last_friday.pieces import COLOURS
from tools.camp.geometry import Box, encloses, nearest_on_segment

PLANS = Path(__file__).parent / "plans"
CIRCLES = 201
LAKE, GATE = "lake", "gate"  # the areas that every camp has
MANIAC_STARTS, PIERS = ("2", "6", "132", "150", "196"), ("106", "109", "111", "123")  # the rulebook's
COMPLAINTS = {"unexpected_keyword_argument": "there is no such key", "missing": "it is missing"}


def _a_colour(text: str) -> str:
    if not re.fullmatch(r"#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", text):
        raise ValueError(f"{text!r} is not a colour such as '#45422f'")
    return text


Colour = Annotated[str, AfterValidator(_a_colour)]
Colours = Annotated[tuple[Colour, ...], Field(min_length=1)]
Side = Literal["campers", "maniac"]
_A_PAIR = GetPydanticSchema(lambda _, schema_of: schema_of(tuple[int, int]))
Point = Annotated[complex, _A_PAIR, AfterValidator(lambda xy: complex(*xy))]
Line = Annotated[tuple[Point, ...], Field(min_length=2)]
Junctions = Annotated[int, Field(ge=0, le=100)]
Names = Annotated[tuple[str, ...], Field(min_length=1)]


@dataclass(frozen=True)
class Area:
    name: str
    centre: Point

    @property
    def clearing(self) -> Box:
        """The ground kept free for the landmark and, under it, the name."""
        return Box(self.centre, 170, 136)

    @property
    def label(self) -> complex:
        return self.centre + 56j


@dataclass(frozen=True)
class Cabin:
    centre: Point

    @property
    def frame(self) -> Box:
        return Box(self.centre, 200, 140)

    @property
    def door(self) -> complex:
        return self.centre + 96j

    @property
    def axe(self) -> complex:
        return self.door + (66 + 8j)

    @property
    def porch(self) -> complex:
        """The circle on the other side of the door from the axe."""
        return self.door + (-66 + 8j)


@dataclass(frozen=True)
class FastPath:
    favours: Side
    stops: Line  # one step apart for the side that it favours


@dataclass(frozen=True)
class Pier:
    circle: Point  # one of the shore trail's
    dot: Point
    mooring: Point


@dataclass(frozen=True)
class Barrier:
    """A strip that only the plan's own trails cross."""

    kind: Literal["river", "cliff"]
    width: Annotated[float, Field(gt=0)]
    line: Line

    def distance(self, point: complex) -> float:
        """How far outside the strip the point is."""
        middle = min(abs(point - nearest_on_segment(point, a, b)) for a, b in pairwise(self.line))
        return middle - self.width / 2


@dataclass(frozen=True)
class Look:
    """The season. Nothing here changes the board."""

    art: tuple[str, ...] = ()  # more files in art/, whose drawings replace those of the same id
    moon: Point = 135 + 55j  # its reflection, from the middle of the lake
    # The lit side of a tree, from the deep woods to the open shore.
    moonlight: Colours = ("#143337", "#183d3e", "#1c4745", "#22534e", "#2a6059")
    trees: Annotated[Mapping[str, Annotated[int, Field(gt=0)]], Field(min_length=1)] = field(
        default_factory=lambda: {"pine": 56, "fir": 32, "oak": 11, "snag": 1}
    )
    undergrowth: Names = ("fern", "fern", "rock", "firefly")
    shore: tuple[str, str, str] = ("lily", "rock", "reeds")  # afloat, on the bank, at the water's edge
    trail: tuple[Colour, Colour, Colour] = ("#0b1517", "#45422f", "#7a7052")  # from its edge to its middle
    banks: tuple[Colour, Colour] = ("#3b4a43", "#66705f")
    yard: tuple[Colour, Colour, Colour] = ("#33332a", "#1a2420", "#4a4736")  # its ground, edge and pebbles
    snowfall: int = 0  # flakes


@with_config(extra="forbid")
@dataclass(frozen=True)
class Plan:
    revision: str  # the file's name
    name: Annotated[str, Field(min_length=1)]
    width: int
    height: int

    # Moving either of these marks the nearest dot instead, and leaves the trails as they are.
    camper_starts: Mapping[str, Point]
    welcome_dots: Annotated[tuple[Point, ...], Field(min_length=10, max_length=10)]

    # Changing anything below, but the look, redraws the trails.
    areas: Mapping[str, Area]  # by the id of the landmark's drawing
    cabins: Mapping[str, Cabin]
    shore_trail: tuple[Point, ...]  # circles, clockwise; the water lies just inside them
    piers: Mapping[str, Pier]  # by the number of the circle
    maniac_starts: Mapping[str, Point]
    entrance: Point
    entrance_circles: tuple[Point, Point]
    queue: tuple[Point, Point, Point, Point, Point]
    fast_paths: tuple[FastPath, ...]  # one for each side in each quarter
    barriers: tuple[Barrier, ...] = ()
    crossings: tuple[tuple[Point, Point], ...] = ()  # the circles at the ends of a bridge or a stair
    # Circles numbered by choice, so that the numbers fixed by the rulebook fall in sequence.
    waymarks: Mapping[str, Point] = field(default_factory=dict)
    # The number that ends each line of the reading order, top to bottom.
    row_ends: tuple[int, ...] = (14, 31, 48, 66, 83, 100, 116, 132, 149, 166, 184, 201)
    dot_junctions: Junctions = 22
    bare_forks: Junctions = 7
    # The room that a trail needs for a second dot; more makes the campers quicker.
    dot_spacing: Annotated[int, Field(gt=0)] = 36
    seed: int | None = None  # none until the tool has found one
    blurb: str = ""  # how it plays, for the lobby
    look: Look = field(default_factory=Look)

    def __post_init__(self) -> None:
        if missing := {LAKE, GATE} - self.areas.keys():
            raise ValueError(f"The areas need one called {min(missing)}")
        for number, pier in self.piers.items():
            if pier.circle not in self.shore_trail:
                raise ValueError(f"The circle of pier {number} is not on the shore trail")
        fixed = {
            "camper_starts": COLOURS, "cabins": COLOURS, "maniac_starts": MANIAC_STARTS, "piers": PIERS
        }  # fmt: skip
        for key, names in fixed.items():
            if tuple(given := getattr(self, key)) != names:
                raise ValueError(f"{key} must be {', '.join(names)}, in that order, not {', '.join(given)}")
        free = set(map(str, range(1, CIRCLES + 1))) - {*MANIAC_STARTS, *PIERS}
        if wrong := self.waymarks.keys() - free:
            raise ValueError(f"waymarks: {min(wrong)} is not the number of a free circle")
        if self.row_ends[-1:] != (CIRCLES,) or any(a >= b for a, b in pairwise((0, *self.row_ends))):
            raise ValueError(f"row_ends must rise to {CIRCLES}")
        for key, at in self._places():
            if not (0 <= at.real <= self.width and 0 <= at.imag <= self.height):
                point = f"[{at.real:.0f}, {at.imag:.0f}]"
                raise ValueError(f"{key}: {point} is outside a picture of {self.width} by {self.height}")
        if any(a == b for line in self._lines() for a, b in pairwise(line)):
            raise ValueError("A shore trail, fast path, crossing or barrier gives one point twice in a row")

    def _places(self) -> Iterator[tuple[str, complex]]:
        """The points that become nodes or labels, each with its key."""
        for key in "camper_starts", "maniac_starts", "waymarks":
            yield from ((f"{key}.{name}", at) for name, at in getattr(self, key).items())
        for key in "areas", "cabins":
            yield from ((f"{key}.{name}", site.centre) for name, site in getattr(self, key).items())
        for key in "welcome_dots", "shore_trail", "entrance_circles", "queue":
            yield from ((key, at) for at in getattr(self, key))
        for number, pier in self.piers.items():
            yield from ((f"piers.{number}", at) for at in (pier.dot, pier.mooring))
        yield from (("fast_paths", at) for path in self.fast_paths for at in path.stops)
        yield from (("crossings", at) for ends in self.crossings for at in ends)
        yield "entrance", self.entrance

    def _lines(self) -> Iterator[tuple[complex, ...]]:
        yield self.shore_trail + self.shore_trail[:1]
        yield from self.crossings
        yield from (path.stops for path in self.fast_paths)
        yield from (barrier.line for barrier in self.barriers)

    @cached_property
    def obstacles(self) -> list[Box]:
        clearings = [area.clearing for name, area in self.areas.items() if name != LAKE]
        return [cabin.frame for cabin in self.cabins.values()] + clearings

    @cached_property
    def lake_centre(self) -> complex:
        return sum(self.shore_trail) / len(self.shore_trail)

    @cached_property
    def _lake_radius(self) -> float:
        return max(abs(at - self.lake_centre) for at in self.shore_trail)

    def is_clear(self, at: complex, margin: float) -> bool:
        """Whether a point is on land, and that far from every cabin, landmark and barrier."""
        return (
            all(box.distance(at) > margin for box in self.obstacles)
            and all(barrier.distance(at) > margin for barrier in self.barriers)
            and not (abs(at - self.lake_centre) < self._lake_radius and encloses(self.shore_trail, at))
        )


class BadPlan(ValueError):
    """The plan cannot be read, or no board can be made of it."""


def read_plan(path: Path) -> Plan:
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return TypeAdapter(Plan).validate_python(data | {"revision": path.stem})
    except ValidationError as error:
        # All of them, since a misspelt key is both missing and unknown.
        lines = []
        for fault in error.errors():
            complaint = COMPLAINTS.get(fault["type"], fault["msg"].removeprefix("Value error, "))
            lines.append(": ".join(filter(None, [path.name, ".".join(map(str, fault["loc"])), complaint])))
        raise BadPlan("\n".join(lines)) from error
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise BadPlan(f"{path.name}: {error}") from error
