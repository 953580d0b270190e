"""The scenery that no rule speaks of: the lake, the forest and the mist."""

import cmath
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from tools.camp import plan, svg
from tools.camp.geometry import encloses, loop_through, rounded, unit
from tools.camp.layout import Layout
from tools.camp.web import OBSTACLES
from tools.camp.woods import Tree, woods

LAKE_CENTRE = sum(plan.SHORE_TRAIL) / len(plan.SHORE_TRAIL)
MOON = LAKE_CENTRE + (135 + 55j)
# The lit side of a tree, from the deep woods to the open shore.
MOONLIGHT = ("#143337", "#183d3e", "#1c4745", "#22534e", "#2a6059")


class Footprints:
    """Points on the map, filed by square so that asking what is near is quick."""

    SQUARE = 40

    def __init__(self) -> None:
        self._squares: dict[complex, list[complex]] = defaultdict(list)

    def add(self, at: complex) -> None:
        self._squares[rounded(at / self.SQUARE)].append(at)

    def within(self, distance: float, at: complex) -> bool:
        """Whether any point is that near. The distance is at most SQUARE."""
        square = rounded(at / self.SQUARE)
        around = (square + complex(x, y) for x, y in product((-1, 0, 1), repeat=2))
        return any(abs(point - at) < distance for near in around for point in self._squares[near])


def waterline(inset: float) -> list[complex]:
    """A wavering line that far inside the shore trail."""
    points: list[complex] = []
    for curve in loop_through(plan.SHORE_TRAIL):
        for t in (0, 0.5):
            inwards = unit(curve.at(t + 0.05) - curve.at(t)) * 1j
            waver = 5 * math.sin(len(points) * 1.7) + 4 * math.sin(len(points) * 0.6)
            points.append(rounded(curve.at(t) + inwards * (inset + waver)))
    return points


def lake(chance: random.Random) -> Iterator[str]:
    def outline(inset: float) -> str:
        return svg.bends(loop_through(waterline(inset))) + "Z"

    yield f'<path d="{outline(24)}" fill="#3b4a43"/><path d="{outline(33)}" fill="#66705f"/>'
    yield f'<path d="{outline(41)}" fill="url(#water)" stroke="#8fbfd0" stroke-width="2"/>'
    yield f'<path d="{outline(50)}" fill="none" stroke="#3f86a3" stroke-width="17" opacity=".28"/>'
    yield svg.stroke(outline(53), "#4f8fb0", 1.4, "46 22 12 30")
    deep = waterline(75)
    ripples = ""
    for _ in range(110):
        at = LAKE_CENTRE + complex(chance.uniform(-300, 300), chance.uniform(-140, 140))
        if encloses(deep, at) and abs(at - plan.AREAS[plan.LAKE].label) > 70:
            ripples += f"{svg.line(at)}h{chance.randint(8, 26)}"
    yield svg.stroke(ripples, "#35709a", 1.5)
    yield svg.use("moon", MOON)
    for name, inset, share in (("lily", 62, 0.3), ("rock", 34, 0.3), ("reeds", 46, 0.4)):
        for at in waterline(inset):
            if chance.random() < share and all(abs(at - p.circle) > 100 for p in plan.PIERS.values()):
                yield svg.use(name, at) + svg.use(name, at + complex(chance.choice((-12, 11)), 4), 0.7)


def forest(layout: Layout, chance: random.Random) -> Iterator[str]:
    """Trees wherever they leave the trails and the landmarks clear, and undergrowth in the gaps."""
    trails, planted = Footprints(), Footprints()
    for trail in layout.trails:
        for at in trail.curve.samples(12):
            trails.add(at)
    for at in (*plan.QUEUE, plan.ENTRANCE + (-20 + 30j)):
        trails.add(at - 10j)
        trails.add(at + 10j)

    def is_free(at: complex, room: float) -> bool:
        return (
            not trails.within(room, at)
            and all(box.distance(at) > 4 for box in OBSTACLES)
            and not (abs(at - LAKE_CENTRE) < 380 and encloses(plan.SHORE_TRAIL, at))
        )

    trees, plants = [], []
    for _ in range(11_000):
        at = complex(chance.uniform(0, plan.WIDTH), chance.uniform(10, plan.HEIGHT + 30))
        if planted.within(21, at) or not is_free(at, 13):
            continue
        size = chance.choice((0.7, 0.8, 0.9, 1, 1.1, 1.3))
        if is_free(at - 16j * size, 24 * size) and is_free(at - 40j * size, 10):
            (name,) = chance.choices(("pine", "fir", "oak", "snag"), (56, 32, 11, 1))
            light = (1 - abs(at - MOON) / 1350) * len(MOONLIGHT) + chance.uniform(-1, 1)
            if name == "snag":
                plants.append(svg.use(name, at, size))
            else:
                trees.append(Tree(name, at, size, MOONLIGHT[min(max(int(light), 0), 4)]))
            planted.add(at)
        elif chance.random() < 0.07 and is_free(at, 22):
            plants.append(svg.use(chance.choice(("fern", "fern", "rock", "firefly")), at))
            planted.add(at)
    yield from woods(trees)
    yield from plants


def mist(chance: random.Random) -> Iterator[str]:
    for bank in range(12):
        offset = cmath.rect(chance.uniform(0.45, 0.95), bank * math.tau / 12)
        at = LAKE_CENTRE + complex(offset.real * plan.WIDTH, offset.imag * plan.HEIGHT) / 2
        yield svg.glow("mist", at, chance.randint(190, 300), chance.randint(45, 70))
