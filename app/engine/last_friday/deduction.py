"""Where the maniac could be, from public facts alone.

Nothing here can reach the state: it is told only masks, a `Terrain` and a `Report`, all of which every
player sees. A history is the circle he is on, the circle that the next delayed reveal will show, and
which of the swim and the passage he has spent. The deduction is exactly the histories that fit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from app.engine.last_friday.board.geometry import TRAIL, mask_of
from app.engine.last_friday.maniac.legal_steps import SPENDS, Prowl, Terrain
from app.engine.last_friday.pieces import INVISIBLE, SHADOW, SPEED

NOT_DUE = 0  # stands for the due circle when no delayed reveal is coming
SPENT = range(4)

# What a turn's scheduled reveal is of.
PAST, PRESENT = "past", "present"


@dataclass(frozen=True, slots=True)
class Report:
    """All that the campers learn of one turn of his."""

    token: str | None = None
    axed: str | None = None
    crossed: frozenset[str] = frozenset()
    doused: frozenset[str] = frozenset()
    shown: tuple[int, ...] = ()  # by light, in order
    trap: str | None = None  # the one that he removed
    at_trap: int | None = None  # where that showed him, unless he was Invisible
    reveal: str | None = None  # PAST or PRESENT, if one was due
    revealed: int | None = None  # what it showed, unless he was Invisible
    stopped_in_light: bool | None = None  # on the last circle `shown`; None if the rules do not say († R48)


NOTHING_SEEN = Report()


@dataclass(frozen=True, slots=True)
class Deduction:
    """`histories` maps each circle that he could be on to bits, one for each way of being there.

    Bit `spent * len(dues) + i` is set if he could be there with `dues[i]` due and the moves in `spent`
    used. Until he has `arrived` on the board, the circles are those where he may start.
    """

    histories: Mapping[int, int]
    dues: tuple[int, ...]
    mask: int
    arrived: bool = True

    @classmethod
    def of(cls, circles: Iterable[int], delayed: bool, arrived: bool = True) -> "Deduction":
        """At the start of a chapter, on one of `circles`."""
        ordered = tuple(sorted(circles))
        histories = {circle: 1 << index if delayed else 1 for index, circle in enumerate(ordered)}
        return cls(histories, ordered if delayed else (NOT_DUE,), mask_of(ordered), arrived)

    @property
    def possible(self) -> tuple[int, ...]:
        return tuple(sorted(self.histories))

    def each(self) -> Iterator[tuple[int, int, int]]:
        """Every history that fits, as (circle, due circle, spent), in a fixed order."""
        for circle in self.possible:
            for spent in SPENT:
                bits = self._dues_of(self.histories[circle], spent)
                yield from ((circle, due, spent) for i, due in enumerate(self.dues) if bits >> i & 1)

    def states(self) -> Iterator[tuple[int, int]]:
        """Each circle that he could be on, with each `spent` that he could have there."""
        fields = [(spent, self._bits(self._all_dues, spent)) for spent in SPENT]
        return ((c, spent) for c, bits in self.histories.items() for spent, field in fields if bits & field)

    def told(self, mask: int, there: bool) -> "Deduction":
        """He is, or is not, on one of the circles in `mask`."""
        left = self.mask & mask if there else self.mask & ~mask
        if left == self.mask or not self.arrived:
            return self
        return Deduction({c: bits for c, bits in self.histories.items() if left >> c & 1}, self.dues, left)

    def pushed(self, origin: int, circle: int) -> "Deduction":
        return self._with({circle: self.histories[origin]})

    def untrapped(self, terrain: Terrain, has_axe: bool) -> "Deduction":
        """His turn began, in the chapter that he loses if he cannot move."""
        histories = dict(self.histories)
        for circle in self.histories:
            if not terrain.steps(circle, SPENT[-1]):
                for spent in SPENT:
                    if terrain.traps(circle, spent, has_axe):
                        histories[circle] &= ~self._bits(self._all_dues, spent)
        return self._with(histories) if self.arrived and histories != self.histories else self

    def after(self, terrain: Terrain, report: Report = NOTHING_SEEN) -> "Deduction":
        """He took a turn on `terrain`."""
        eventful = report.crossed or report.doused or report.shown or report.trap or report.axed
        if eventful or report.token in (SPEED, INVISIBLE) or not self.arrived:
            histories = self._searched(terrain, report)
        else:
            histories = self._stepped(terrain)
        if report.revealed is not None:
            truths = terrain.shadows(report.revealed) if report.token == SHADOW else [report.revealed]
            if report.reveal == PRESENT:
                histories = {circle: bits for circle, bits in histories.items() if circle in truths}
            else:
                dues = mask_of(index for index, due in enumerate(self.dues) if due in truths)
                fitting = sum(self._bits(dues, spent) for spent in SPENT)
                histories = {circle: bits & fitting for circle, bits in histories.items()}
        moved = self._with(histories)
        return moved._due_from_now() if report.reveal == PAST else moved

    def _stepped(self, terrain: Terrain) -> dict[int, int]:
        """One step that met nothing, or none if he had none. It is what `_searched` would find, faster."""
        width, steps = len(self.dues), terrain.layout.maniac_steps
        barred, campers, shut, lit = terrain.barred, terrain.campers, terrain.shut, terrain.lit()
        noticed = barred | campers
        unspent = {
            way: sum(self._bits(self._all_dues, spent) for spent in SPENT if not spent & cost)
            for way, cost in SPENDS.items()
        }
        reached: dict[int, int] = defaultdict(int)
        stayed = []
        for circle, bits in self.histories.items():
            stuck = bits
            for step in steps[circle]:
                if step.way != TRAIL:
                    stuck &= ~unspent[step.way]
                    reached[step.to] |= (bits & unspent[step.way]) << SPENDS[step.way] * width
                elif noticed.isdisjoint(step.crosses) and step.to not in shut:
                    stuck = 0
                    reached[step.to] |= bits
                elif barred.isdisjoint(step.crosses) and step.to not in shut:
                    stuck = 0
            if stuck and terrain.may_stay:
                stayed.append((circle, stuck))
        for circle in lit:
            reached.pop(circle, None)
        for circle, bits in stayed:  # staying in the light shows nothing
            reached[circle] |= bits
        return reached

    def _searched(self, terrain: Terrain, report: Report) -> dict[int, int]:
        """Play out every turn that he could have taken, and keep those that would be reported so."""
        histories: dict[int, int] = defaultdict(int)
        for circle, bits in self.histories.items():
            for spent in SPENT:
                if dues := self._dues_of(bits, spent):
                    start = Prowl(circle, spent) if self.arrived else terrain.emerge(circle)
                    for end in _turns(terrain, start, report):
                        if _shows_as_reported(terrain, end, report):
                            histories[end.circle] |= self._bits(dues, end.spent)
        return histories

    def _due_from_now(self) -> "Deduction":
        dues = self.possible
        histories = {
            circle: sum(1 << s * len(dues) + i for s in SPENT if self._dues_of(self.histories[circle], s))
            for i, circle in enumerate(dues)
        }
        return Deduction(histories, dues, self.mask)

    def _with(self, histories: Mapping[int, int]) -> "Deduction":
        kept = {circle: bits for circle, bits in histories.items() if bits}
        return Deduction(kept, self.dues, mask_of(kept))

    @property
    def _all_dues(self) -> int:
        return (1 << len(self.dues)) - 1

    def _bits(self, dues: int, spent: int) -> int:
        return dues << spent * len(self.dues)

    def _dues_of(self, bits: int, spent: int) -> int:
        return bits >> spent * len(self.dues) & self._all_dues


def _turns(terrain: Terrain, start: Prowl, report: Report) -> Iterator[Prowl]:
    """Each way to finish moving from `start` with the reported token, victims and Lanterns."""
    if report.axed is None:
        for end in _moves(terrain, start, report):
            if end.steps or report.token != SPEED:
                yield end
        return
    if terrain.cabin_to_axe(start.circle) == report.axed:
        yield from _moves(terrain.axed(report.axed), start, report)
    for end in _moves(terrain, start, report):
        if end.steps and terrain.cabin_to_axe(end.circle) == report.axed and not terrain.decides(end):
            yield end


def _moves(terrain: Terrain, prowl: Prowl, report: Report) -> Iterator[Prowl]:
    if not (report.crossed.issuperset(prowl.crossed) and report.doused.issuperset(prowl.doused)):
        return
    pace = 2 if report.token == SPEED else 1
    complete = len(prowl.crossed) == len(report.crossed) and len(prowl.doused) == len(report.doused)
    if complete and terrain.may_stop(prowl, pace):
        yield prowl
    for step in terrain.onward(prowl, pace):
        yield from _moves(terrain, terrain.take(prowl, step), report)


def _shows_as_reported(terrain: Terrain, end: Prowl, report: Report) -> bool:
    """Whether light, the trap and Invisible fit. `after` checks what a scheduled reveal showed."""
    if report.trap and report.at_trap is None and end.circle not in terrain.layout.circles_of[report.trap]:
        return False
    hid_the_past = report.reveal == PAST and report.revealed is None
    choices: set[int | None] = {None}
    if report.token == INVISIBLE and not hid_the_past:
        choices = {*end.shown, *([end.circle] if report.trap or report.reveal == PRESENT else [])}
    for hidden in choices:
        here = None if end.circle == hidden else end.circle
        if (
            tuple(circle for circle in end.shown if circle != hidden) == report.shown
            and report.stopped_in_light in (None, end.in_light and here is not None)
            and (report.trap is None or report.at_trap == here)
            and (report.reveal != PRESENT or (report.revealed is None) == (here is None))
        ):
            return True
    return False
