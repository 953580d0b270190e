"""What the maniac's steps can do, given only what everybody can see.

His real turn and the campers' deduction both move him with these functions, so they cannot disagree.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from app.engine.last_friday.board.geometry import PASSAGE, SWIM, TRAIL, Layout, ManiacStep
from app.engine.last_friday.pieces import CLOSED, MANIAC_SIDE

# The once-a-chapter moves that he has spent, as bits.
SPENDS = {TRAIL: 0, SWIM: 1, PASSAGE: 2}


class Prowl(NamedTuple):
    """How far one turn of his has come. The tuples are in the order in which things happened."""

    circle: int
    spent: int = 0
    steps: int = 0
    rage: int = 0  # extra steps earned
    crossed: tuple[str, ...] = ()  # the dots of the campers that he passed over
    doused: tuple[str, ...] = ()  # the dots of the Lanterns that he removed
    shown: tuple[int, ...] = ()  # the lit circles that he entered
    in_light: bool = False  # whether he has taken no step since the last of them


@lru_cache(maxsize=512)
def lit_circles(layout: Layout, lanterns: frozenset[str]) -> frozenset[int]:
    return layout.camper_side_circles.union(*(layout.circles_of[dot] for dot in lanterns))


@dataclass(frozen=True, slots=True)
class Terrain:
    """The board as he finds it at the start of a turn."""

    layout: Layout
    barred: frozenset[str] = frozenset()  # dots that he may not pass over (★ R47, R70)
    shut: frozenset[int] = frozenset()  # circles that he may not enter
    lanterns: frozenset[str] = frozenset()
    campers: frozenset[str] = frozenset()
    last_kill: int = 0  # passing over this many campers ends the chapter, if not nought
    quarry: str | None = None  # as does passing over this dot
    may_stay: bool = True  # when he has no step

    def steps(self, circle: int, spent: int = 0) -> list[ManiacStep]:
        """His legal steps from `circle`."""
        return [
            step
            for step in self.layout.maniac_steps[circle]
            if self.barred.isdisjoint(step.crosses)
            and step.to not in self.shut
            and not spent & SPENDS[step.way]
        ]

    def lit(self, doused: tuple[str, ...] = ()) -> frozenset[int]:
        return lit_circles(self.layout, self.lanterns.difference(doused) if doused else self.lanterns)

    def emerge(self, circle: int) -> Prowl:
        """He comes onto the board."""
        return Prowl(circle, shown=(circle,), in_light=True) if circle in self.lit() else Prowl(circle)

    def take(self, prowl: Prowl, step: ManiacStep) -> Prowl:
        _, spent, steps, rage, crossed, doused, shown, _ = prowl
        if in_light := step.to in self.lit(doused):
            shown += (step.to,)
            doused += tuple(dot for dot in step.crosses if dot in self.lanterns and dot not in doused)
        if victims := [dot for dot in step.crosses if dot in self.campers and dot not in crossed]:
            crossed += tuple(victims)
            rage += 1
        return Prowl(step.to, spent | SPENDS[step.way], steps + 1, rage, crossed, doused, shown, in_light)

    def decides(self, prowl: Prowl) -> bool:
        """Whether the campers he has passed over end the chapter, and with it his turn."""
        return 0 < self.last_kill <= len(prowl.crossed) or self.quarry in prowl.crossed

    def onward(self, prowl: Prowl, pace: int) -> list[ManiacStep]:
        """His next steps, in a turn that began with `pace` of them: one, or two with Speed."""
        if prowl.steps >= pace + prowl.rage or self.decides(prowl):
            return []
        return self.steps(prowl.circle, prowl.spent)

    def may_stop(self, prowl: Prowl, pace: int) -> bool:
        """Rage steps are optional, and the others are owed unless he is blocked (R10, R18, R36)."""
        if prowl.steps >= pace:
            return True
        return not self.onward(prowl, pace) and (self.may_stay or prowl.steps > 0)

    def cabin_to_axe(self, circle: int) -> str | None:
        colour = self.layout.board.cabin_at_axe.get(circle)
        return colour if colour and self.layout.side(colour) == CLOSED else None

    def axed(self, colour: str) -> "Terrain":
        return replace(self, layout=self.layout.opened(colour, MANIAC_SIDE))

    def traps(self, circle: int, spent: int, has_axe: bool) -> bool:
        """Whether he has no way out of `circle` (★ R71)."""
        if self.steps(circle, spent):
            return False
        colour = self.cabin_to_axe(circle) if has_axe else None
        return not (colour and self.axed(colour).steps(circle, spent))

    def shadows(self, circle: int) -> list[int]:
        """The circles that Shadow lets him show in place of `circle` (R33)."""
        return sorted({circle, *self.layout.next_circles[circle]} - self.shut)
