"""The scenery that no rule speaks of: the lake, the forest and the mist."""

import cmath
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from tools.camp import barriers, svg
from tools.camp.geometry import encloses, loop_through, rounded, unit
from tools.camp.layout import Layout
from tools.camp.plan import LAKE, Plan
from tools.camp.woods import Tree, woods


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


def waterline(plan: Plan, inset: float) -> list[complex]:
    """A wavering line that far inside the shore trail."""
    points: list[complex] = []
    for curve in loop_through(plan.shore_trail):
        for t in (0, 0.5):
            inwards = unit(curve.at(t + 0.05) - curve.at(t)) * 1j
            waver = 5 * math.sin(len(points) * 1.7) + 4 * math.sin(len(points) * 0.6)
            points.append(rounded(curve.at(t) + inwards * (inset + waver)))
    return points


def lake(plan: Plan, chance: random.Random) -> Iterator[str]:
    def outline(inset: float) -> str:
        return svg.bends(loop_through(waterline(plan, inset))) + "Z"

    grass, sand = plan.look.banks
    yield from barriers.river_banks(plan)
    yield f'<path d="{outline(24)}" fill="{grass}"/><path d="{outline(33)}" fill="{sand}"/>'
    yield f'<path d="{outline(41)}" fill="url(#water)" stroke="#8fbfd0" stroke-width="2"/>'
    yield f'<path d="{outline(50)}" fill="none" stroke="#3f86a3" stroke-width="17" opacity=".28"/>'
    yield svg.stroke(outline(53), "#4f8fb0", 1.4, "46 22 12 30")
    yield from barriers.river_water(plan, chance)
    deep = waterline(plan, 75)
    ripples = ""
    for _ in range(110):
        at = plan.lake_centre + complex(chance.uniform(-300, 300), chance.uniform(-140, 140))
        if encloses(deep, at) and abs(at - plan.areas[LAKE].label) > 70:
            ripples += f"{svg.line(at)}h{chance.randint(8, 26)}"
    yield svg.stroke(ripples, "#35709a", 1.5)
    yield svg.use("moon", plan.lake_centre + plan.look.moon)
    for name, inset, share in zip(plan.look.shore, (62, 34, 46), (0.3, 0.3, 0.4), strict=True):
        for at in waterline(plan, inset):
            in_stream = any(barrier.distance(at) < 10 for barrier in plan.barriers)
            if (
                chance.random() < share
                and not in_stream
                and all(abs(at - p.circle) > 100 for p in plan.piers.values())
            ):
                yield svg.use(name, at) + svg.use(name, at + complex(chance.choice((-12, 11)), 4), 0.7)


def forest(layout: Layout, chance: random.Random) -> Iterator[str]:
    """Trees wherever they leave the trails and the landmarks clear, and undergrowth in the gaps."""
    plan, look = layout.plan, layout.plan.look
    trails, planted, tints = Footprints(), Footprints(), len(look.moonlight)
    for trail in layout.trails:
        for at in trail.curve.samples(12):
            trails.add(at)
    for at in (*plan.queue, plan.entrance + (-20 + 30j)):
        trails.add(at - 10j)
        trails.add(at + 10j)

    def is_free(at: complex, room: float) -> bool:
        return not trails.within(room, at) and plan.is_clear(at, 4)

    trees, plants = [], []
    for _ in range(11_000):
        at = complex(chance.uniform(0, plan.width), chance.uniform(10, plan.height + 30))
        if planted.within(21, at) or not is_free(at, 13):
            continue
        size = chance.choice((0.7, 0.8, 0.9, 1, 1.1, 1.3))
        if is_free(at - 16j * size, 24 * size) and is_free(at - 40j * size, 10):
            (name,) = chance.choices(list(look.trees), list(look.trees.values()))
            light = (1 - abs(at - (plan.lake_centre + look.moon)) / 1350) * tints + chance.uniform(-1, 1)
            if name == "snag":
                plants.append(svg.use(name, at, size))
            else:
                trees.append(Tree(name, at, size, look.moonlight[min(max(int(light), 0), tints - 1)]))
            planted.add(at)
        elif chance.random() < 0.07 and is_free(at, 22):
            plants.append(svg.use(chance.choice(look.undergrowth), at))
            planted.add(at)
    yield from woods(trees, ("forest", *look.art))
    yield from plants


def mist(plan: Plan, chance: random.Random) -> Iterator[str]:
    for bank in range(12):
        offset = cmath.rect(chance.uniform(0.45, 0.95), bank * math.tau / 12)
        at = plan.lake_centre + complex(offset.real * plan.width, offset.imag * plan.height) / 2
        yield svg.glow("mist", at, chance.randint(190, 300), chance.randint(45, 70))


def snowfall(plan: Plan, chance: random.Random) -> Iterator[str]:
    """Smaller and fainter than a dot, and under the trails, so that no flake is taken for one."""
    for size in (1.6, 2.6) if plan.look.snowfall else ():
        flakes = (
            complex(chance.uniform(0, plan.width), chance.uniform(0, plan.height))
            for _ in range(plan.look.snowfall // 2)
        )
        yield svg.stroke("".join(f"{svg.line(at)}l-1 1" for at in flakes), "#e6f1f799", size)
