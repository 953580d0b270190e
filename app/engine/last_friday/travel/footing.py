"""The steps that a camper can take over several turns. Friends are left out, since they will have moved."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from app.engine.last_friday.board.geometry import BOAT, CamperStep, Layout, rings
from app.engine.last_friday.board.placement import SHELTER_CHAPTER
from app.engine.last_friday.deck import Ability, load_deck
from app.engine.last_friday.pieces import CORPSE
from app.engine.last_friday.view import View

NO_ABILITY = Ability("", "")  # while the card is being chosen


def ability_of(view: View, colour: str) -> Ability:
    card = view.camper(colour).card
    return load_deck(view.deck)[card].ability if card else NO_ABILITY


def corpses_in(view: View) -> frozenset[str]:
    return frozenset([token.dot for token in view.tokens if token.kind == CORPSE])


def entry_dot(view: View) -> str:
    """Where a newcomer's first step leads (★ R22)."""
    layout, corpses = view.layout, corpses_in(view)
    outward = layout.rings([layout.board.survey.entrance.dot])
    return next(dot for ring in outward for dot in ring if dot not in corpses)


@dataclass(frozen=True, slots=True)
class Footing:
    layout: Layout
    blocked: frozenset[str]
    launches: tuple[str, ...]  # the piers from which this camper can cross the lake
    shelters: frozenset[str]  # a walk ends on the first of these

    @classmethod
    def of(cls, view: View, colour: str, digs: bool = False) -> "Footing":
        layout, ability = view.layout, ability_of(view, colour)
        return cls(
            layout,
            frozenset() if digs or ability.passes_corpses else corpses_in(view),
            layout.board.pier_dots if ability.swims else (view.boat,) if view.boat else (),
            layout.camper_side_dots if view.chapter == SHELTER_CHAPTER else frozenset(),
        )

    def steps(self, dot: str) -> Iterator[CamperStep]:
        for step in () if dot in self.shelters else self.layout.camper_steps[dot]:
            if step.to not in self.blocked and (step.way != BOAT or dot in self.launches):
                yield step

    def steps_to(self, goal: str) -> Mapping[str, int]:
        """From each dot that has a way there."""
        return _steps_to(self, goal)

    def way(self, dot: str, goal: str) -> list[CamperStep] | None:
        """A shortest one, whose every tail is the way from there on."""
        left = self.steps_to(goal)
        if dot not in left:
            return None
        way = []
        while dot != goal:
            way.append(next(step for step in self.steps(dot) if left.get(step.to) == left[dot] - 1))
            dot = way[-1].to
        return way


@lru_cache(maxsize=512)
def _steps_to(footing: Footing, goal: str) -> Mapping[str, int]:
    sources = defaultdict(list)
    for dot in footing.layout.camper_steps:
        for step in footing.steps(dot):
            sources[step.to].append(dot)
    return {dot: steps for steps, ring in enumerate(rings([goal], sources.__getitem__)) for dot in ring}
