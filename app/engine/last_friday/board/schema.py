"""The format of a file in `boards/`. Node ids are text here: "84" is a circle, "d12" a dot, "f3" a fork."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from app.engine.last_friday.pieces import COLOURS

Trails = tuple[tuple[str, ...], ...]


class BadBoard(ValueError):
    """The board file is malformed, or contradicts itself."""


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Node:
    kind: Literal["circle", "dot", "fork"]
    x: float
    y: float
    area: str = ""


@dataclass(frozen=True, slots=True)
class Area:
    name: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Pier:
    dot: str
    circle: int
    mooring: Point


@dataclass(frozen=True, slots=True)
class Entrance:
    dot: str
    queue: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class Frame:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Tile:
    """One side of a cabin. Its trails lead in from the door."""

    nodes: Mapping[str, Node]
    trails: Trails
    trapdoor: int | None = None


@dataclass(frozen=True, slots=True)
class Cabin:
    door: str
    axe: int
    frame: Frame
    camper_side: Tile
    maniac_side: Tile


@dataclass(frozen=True, slots=True)
class FastPath:
    favours: str
    nodes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BoardFile:
    revision: str
    name: str
    width: float
    height: float
    nodes: Mapping[str, Node]
    trails: Trails
    areas: Mapping[str, Area]
    maniac_starts: tuple[int, ...]
    entrance: Entrance
    camper_starts: Mapping[str, str] = field(default_factory=dict)
    piers: tuple[Pier, ...] = ()
    welcome_dots: tuple[str, ...] = ()
    cabins: Mapping[str, Cabin] = field(default_factory=dict)
    fast_paths: tuple[FastPath, ...] = ()
    blurb: str = ""  # for the lobby


def read_board_file(data: object) -> BoardFile:
    """Check parsed JSON. Raises BadBoard with the first fault."""
    try:
        survey = TypeAdapter(BoardFile).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadBoard(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    for fault in _faults(survey):
        raise BadBoard(fault)
    return survey


def _faults(survey: BoardFile) -> Iterator[str]:
    yield from _graph_faults(survey.nodes, survey.trails, survey.entrance.dot)
    for name, node in survey.nodes.items():
        if node.area not in survey.areas:
            yield f"{name} lies in an unknown area, {node.area!r}."
    if unknown := (set(survey.cabins) | set(survey.camper_starts)) - set(COLOURS):
        yield f"{min(unknown)} is not a camper’s colour."

    cabins = survey.cabins.values()
    dots = [survey.entrance.dot, *survey.camper_starts.values(), *survey.welcome_dots]
    dots += [pier.dot for pier in survey.piers] + [cabin.door for cabin in cabins]
    circles = [*survey.maniac_starts, *(pier.circle for pier in survey.piers), *(c.axe for c in cabins)]
    for kind, names in ("dot", dots), ("circle", list(map(str, circles))):
        for name in names:
            if name not in survey.nodes or survey.nodes[name].kind != kind:
                yield f"{name} should be an outdoor {kind}."

    taken = set(survey.nodes)
    for colour, cabin in survey.cabins.items():
        inside = set(cabin.camper_side.nodes) | set(cabin.maniac_side.nodes)
        if inside & taken:
            yield f"The {colour} cabin reuses the id {min(inside & taken)}."
        taken |= inside
        for tile in cabin.camper_side, cabin.maniac_side:
            yield from _graph_faults(
                {cabin.door: survey.nodes[cabin.door], **tile.nodes}, tile.trails, cabin.door
            )
        if str(cabin.maniac_side.trapdoor) not in cabin.maniac_side.nodes:
            yield f"The {colour} cabin’s trapdoor should be a circle on its maniac side."


def _graph_faults(nodes: Mapping[str, Node], trails: Trails, origin: str) -> Iterator[str]:
    for name, node in nodes.items():
        if (node.kind == "circle") != (name.isdecimal() and int(name) > 0):
            yield f"{name}: circles, and only circles, are named by a number from 1 up."
    for trail in trails:
        yield from (f"A trail leads to an unknown node, {name}." for name in trail if name not in nodes)
    reached, before = {origin}, 0
    while len(reached) > before:
        before = len(reached)
        for trail in trails:
            if not reached.isdisjoint(trail):
                reached.update(trail)
    if apart := set(nodes) - reached:
        yield f"No trail joins {min(apart)} to {origin}."
