"""Draws rivers and cliffs, and the bridges and stairs where a trail crosses one."""

import random
from collections.abc import Iterator
from itertools import pairwise

from tools.camp import svg
from tools.camp.geometry import line_through, unit
from tools.camp.layout import Layout
from tools.camp.plan import Barrier, Plan


def _of_kind(plan: Plan, kind: str) -> list[Barrier]:
    return [barrier for barrier in plan.barriers if barrier.kind == kind]


def _along(barrier: Barrier, stride: float) -> list[tuple[complex, complex]]:
    """Points down its middle, about `stride` apart, each with the direction of the line there."""
    curves = line_through(barrier.line)
    points = [at for c in curves for at in c.samples(round(abs(c.end - c.start) / stride) + 1)[:-1]]
    return [(at, unit(onward - at)) for at, onward in pairwise([*points, curves[-1].end])]


def river_banks(plan: Plan) -> Iterator[str]:
    grass, sand = plan.look.banks
    for river in _of_kind(plan, "river"):
        course = svg.bends(line_through(river.line))
        for colour, wider in (grass, 30), (sand, 14), ("#8fbfd0", 0):
            yield svg.stroke(course, colour, river.width + wider)


def river_water(plan: Plan, chance: random.Random) -> Iterator[str]:
    """Drawn after the lake's edge, which it opens."""
    for river in _of_kind(plan, "river"):
        yield svg.stroke(svg.bends(line_through(river.line)), "url(#water)", river.width - 4)
        current, things = "", []
        for at, onward in _along(river, 9):
            start = at + onward * 1j * chance.uniform(-0.38, 0.38) * river.width
            current += svg.line(start, start + onward * chance.randint(8, 24))
            if chance.random() < 0.22 and all(abs(at - end) > 130 for end in plan.shore_trail):
                bank = at + onward * 1j * chance.choice((-0.52, 0.52)) * river.width
                things.append(svg.use(chance.choice(plan.look.shore[1:]), bank))
        yield svg.stroke(current, "#5d9cc0", 1.5)
        yield from things


def cliffs(plan: Plan, chance: random.Random) -> Iterator[str]:
    """Seen from below: a lip of snow, a face of rock with icicles, and its shadow."""
    for cliff in _of_kind(plan, "cliff"):
        middles, half = [at for at, _ in _along(cliff, 22)], cliff.width / 2
        lip = [at + complex(chance.uniform(-5, 5), chance.uniform(-7, 4) - half) for at in middles]
        foot = [at + complex(chance.uniform(-8, 8), chance.uniform(-5, 9) + half) for at in middles]
        course = svg.bends(line_through(cliff.line))
        for drop, width in (34, 90), (28, 56):
            yield f'<g transform="translate(0 {drop})">{svg.stroke(course, "#0a122430", width)}</g>'
        yield f'<g transform="translate(0 -34)">{svg.stroke(course, "#c5d8ec22", 60)}</g>'
        yield f'<path d="{svg.line(*lip, *reversed(foot))}Z" fill="#1b2436"/>'
        lit = icicles = ""
        for (top, next_top), bottom in zip(pairwise(lip), foot[1:], strict=True):
            if chance.random() < 0.7:
                lit += svg.line((top + next_top) / 2, next_top, bottom - chance.uniform(0, 14) * 1j) + "Z"
            icicles += svg.line(top - 4, top + 4, top + chance.uniform(8, 26) * 1j) + "Z"
        yield f'<path d="{lit}" fill="#3a4a66"/><path d="{icicles}" fill="#a9cfe4"/>'
        yield svg.stroke(svg.line(*foot), "#5b7396", 5) + svg.stroke(svg.line(*lip), "#d3e3f3", 7)


def crossings(layout: Layout) -> Iterator[str]:
    for trail in layout.trails:
        for barrier in layout.plan.barriers if trail.favours is None else ():
            if barrier.distance(trail.curve.at(0.5)) < 0:
                span = svg.line(*(trail.curve.at(step / 10) for step in range(1, 10)))
                yield _bridge(span) if barrier.kind == "river" else _stair(span)


def _bridge(span: str) -> str:
    bands = (
        ("#21140b", 50, "7 25"),
        ("#c9a36c", 42, ""),
        ("#21140b", 35, ""),
        ("#8a6540", 32, "6 1.6"),
    )
    shadow = f'<g transform="translate(-4 8)">{svg.stroke(span, "#06122499", 44, cap="butt")}</g>'
    return shadow + "".join(svg.stroke(span, *band, cap="butt") for band in bands)


def _stair(span: str) -> str:
    bands = ("#c9a36c", 40, ""), ("#21140b", 34, ""), ("#6a4c2e", 30, "7 3"), ("#8fa7c4", 30, "1.5 8.5")
    return "".join(svg.stroke(span, *band, cap="butt") for band in bands)
