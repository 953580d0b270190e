"""Plane geometry. A point is a complex number, x + yj, with y pointing down."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def turn(degrees: float) -> complex:
    """The factor that rotates a vector clockwise on screen."""
    return cmath.rect(1, math.radians(degrees))


def angle_between(first: complex, second: complex) -> float:
    return abs(math.degrees(cmath.phase(first / second)))


def rounded(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


def nearest_on_segment(point: complex, start: complex, end: complex) -> complex:
    along = ((point - start) / (end - start)).real
    return start + (end - start) * min(1, max(0, along))


def segments_cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether ab and cd cross at a point that is an end of neither."""

    def side(start: complex, end: complex, point: complex) -> float:
        return ((end - start).conjugate() * (point - start)).imag

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def encloses(outline: Sequence[complex], point: complex) -> bool:
    far = point + (10_000 + 0.37j)
    return sum(segments_cross(point, far, a, b) for a, b in pairwise([*outline, outline[0]])) % 2 == 1


@dataclass(frozen=True)
class Box:
    centre: complex
    width: float
    height: float

    @property
    def corner(self) -> complex:
        return self.centre - complex(self.width, self.height) / 2

    def distance(self, point: complex) -> float:
        """How far outside the box the point is; 0 inside."""
        offset = point - self.centre
        return math.hypot(
            max(0, abs(offset.real) - self.width / 2), max(0, abs(offset.imag) - self.height / 2)
        )


@dataclass(frozen=True)
class Curve:
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    def at(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.start + 3 * s * t * (s * self.leaving + t * self.arriving) + t**3 * self.end

    def samples(self, count: int) -> list[complex]:
        return [self.at(i / count) for i in range(count + 1)]


def loop_through(points: Sequence[complex]) -> list[Curve]:
    """A smooth closed line through the points (Catmull-Rom)."""
    ring = [points[-1], *points, *points[:2]]
    return [
        Curve(b, b + (c - a) / 6, c - (d - b) / 6, c)
        for a, b, c, d in zip(ring, ring[1:], ring[2:], ring[3:], strict=False)
    ]


def line_through(points: Sequence[complex]) -> list[Curve]:
    """A smooth open line through the points."""
    return loop_through([points[0], *points, points[-1]])[1:-2]
