"""A thousand trees as a few paths. A phone takes over a second to set up a `use` for each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from tools.camp import svg

# Small patches keep nearer trees in front, and let a browser skip those that are out of sight.
PATCH = 500, 120


class Tree(NamedTuple):
    kind: str  # a group of paths in the art
    at: complex
    size: float
    light: str  # the colour of its moonlit side


def woods(trees: Iterable[Tree], art: tuple[str, ...]) -> Iterator[str]:
    outlines: defaultdict[tuple[int, int, int, str], str] = defaultdict(str)
    for tree in trees:
        patch = int(tree.at.imag // PATCH[1]), int(tree.at.real // PATCH[0])
        for layer, (outline, fill) in enumerate(_shapes(art, tree.kind, tree.size)):
            outlines[*patch, layer, fill.replace("currentColor", tree.light)] += svg.line(tree.at) + outline
    for (*_, fill), outline in sorted(outlines.items()):
        yield f'<path d="{outline}" fill="{fill}"/>'


@cache
def _shapes(art: tuple[str, ...], kind: str, size: float) -> list[tuple[str, str]]:
    group = svg.drawings(art)[kind]
    return [(_relative(path.attrib["d"], size), path.attrib["fill"]) for path in group]


def _relative(path: str, size: float) -> str:
    """Path data of M, L, V, Q, C and Z, scaled, that starts from wherever the pen is."""
    drawn, pen, start = "", 0j, 0j
    for command, text in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [round(float(number) * size) for number in re.findall(r"-?[\d.]+", text)]
        if command == "V":
            command, numbers = "L", [round(pen.real), *numbers]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        step, moves = {"Q": 2, "C": 3}.get(command, 1), []
        start = points[0] if command == "M" else start
        for first in range(0, len(points), step):
            moves += [svg.xy(point - pen) for point in points[first : first + step]]
            pen = points[first + step - 1]
        pen = start if command == "Z" else pen
        drawn += command.lower() + " ".join(moves).replace(" -", "-")
    return drawn
