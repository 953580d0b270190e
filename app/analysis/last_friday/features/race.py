"""Who can be where, and when: round corpses and traps, and counting who has yet to move in this round."""

from collections.abc import Sequence
from math import exp

from app.analysis.last_friday.distances import FAR, whereabouts
from app.bots.last_friday.reach import Footpaths, first_meeting, footpaths, haunts
from app.engine.last_friday.camper.any_order import ALL_TURNS
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.maniac.legal_steps import SPENDS
from app.engine.last_friday.pieces import CORPSE, ROUNDS, SHOVEL, TRAP
from app.engine.last_friday.state import AFOOT, WAITING, State

Features = dict[str, float]


def soft(margin: float) -> float:
    """From 0 to 1, and a half where the margin is nought."""
    return 1 / (1 + exp(min(30, -margin)))


def within(masks: Sequence[int], steps: int) -> int:
    """The circles that so many steps cover, from a table that may stop short of them."""
    return masks[min(steps, len(masks) - 1)]


class Race:
    """A position in which the chapter's rounds have begun and he is on the board."""

    def __init__(self, state: State, circle: int) -> None:
        self.state, self.circle, self.here, self.terrain = state, circle, 1 << circle, terrain_of(state)
        self.campers = state.those(AFOOT, WAITING)
        self.possible = state.deduction.mask if state.deduction else self.here
        spent = frozenset(way for way, bit in SPENDS.items() if state.spent & bit)
        self.haunts = haunts(state.layout, frozenset(state.dots_with(TRAP)), self.terrain.shut, spent)
        self._corpses = frozenset(state.dots_with(CORPSE))
        yet_to_move = any(task.kind in ("maniac_turn", "prowl") for task in state.agenda)
        self.his_turns = ROUNDS - state.round + yet_to_move
        self._campers_wait = yet_to_move and CHAPTERS[state.chapter].briefing.maniac_first
        self._campers_go_again = not yet_to_move and not CHAPTERS[state.chapter].briefing.maniac_first

    def paths(self, colour: str) -> Footpaths:
        state, ability = self.state, self.state.ability(colour)
        digs = ability.passes_corpses or SHOVEL in state.campers[colour].tokens
        launches = state.layout.board.pier_dots if ability.swims else (state.boat,) if state.boat else ()
        return footpaths(state.layout, frozenset() if digs else self._corpses, launches)

    def reach(self, colour: str) -> Sequence[int]:
        """The circles that the camper can pass over within 0, 1, 2... steps."""
        return self.paths(colour).reach[whereabouts(self.state, colour)]

    def lead(self, colour: str) -> int:
        """How many steps the camper is short of passing over him before he next moves."""
        return min(FAR, first_meeting(self.reach(colour), self.here)) - self.head_start(colour)

    def head_start(self, colour: str) -> int:
        """The camper's steps before he next moves."""
        state = self.state
        walk = state.walk if state.walk and state.walk.colour == colour else state.walks.get(colour)
        if self._campers_wait:
            return 0
        if walk:
            return 0 if walk.stopped else walk.steps_left
        due = any(t == ALL_TURNS or (t.kind, t.subject) == ("camper_turn", colour) for t in state.agenda)
        return PACE if due or self._campers_go_again else 0

    def strike(self, dot: str) -> int:
        """His steps until he has passed over `dot`."""
        return min(FAR, 1 + first_meeting(self.haunts.around(self.here), self.haunts.strikes[dot]))

    def gap(self, colour: str) -> int:
        return self.strike(whereabouts(self.state, colour))
