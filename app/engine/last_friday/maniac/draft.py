"""The maniac's turn before he confirms it: what it would do, and what he may add to it.

The state keeps only the lines that he has written. Nothing on the board changes until he confirms.
"""

from dataclasses import dataclass

from app.engine.game import UNDO, Action
from app.engine.last_friday.board.geometry import PASSAGE, SWIM, ManiacStep
from app.engine.last_friday.chapters import CHAPTERS, terrain_of
from app.engine.last_friday.deaths import campers_on
from app.engine.last_friday.deduction import PAST, PRESENT, Report
from app.engine.last_friday.maniac.legal_steps import Prowl, Terrain
from app.engine.last_friday.pieces import AXE, INVISIBLE, MANIAC, REVEAL_EVERY, SHADOW, SPEED, TRAP, TWIST
from app.engine.last_friday.state import State
from app.engine.narration import listed

PLAY_TWIST = Action(MANIAC, TWIST, TWIST, "Play Plot Twist for one more turn")
KEEP_TWIST = Action(MANIAC, "end", "end", "Keep Plot Twist and end the chapter")
PLAY_SPEED = Action(MANIAC, SPEED, SPEED, "Play Supernatural Speed for a second step")
CONFIRM = Action(MANIAC, "end", "end", "Confirm the turn")
TAKE_BACK = Action(MANIAC, UNDO, UNDO, "Take back the last choice")
VERBS = {SWIM: "Swim", PASSAGE: "Take the secret passage"}


@dataclass(slots=True)
class Draft:
    state: State
    terrain: Terrain  # with the cabin that he has axed, if any
    encore: bool  # this is the turn that Plot Twist offers
    origin: int | None = None
    prowl: Prowl | None = None  # none until he is on the board
    steps: tuple[ManiacStep, ...] = ()
    token: str | None = None
    axed: str | None = None
    trap: str | None = None
    shadow: int | None = None
    hidden: int | str | None = None  # the circle that Invisible keeps dark, or PAST
    stopped: bool = False

    @classmethod
    def of(cls, state: State, encore: bool) -> "Draft":
        draft = cls(state, terrain_of(state), encore)
        if state.circle is not None:
            draft.origin, draft.prowl = state.circle, Prowl(state.circle, state.spent)
        for kind, target in state.draft:
            draft._write(kind, target)
        return draft

    def _write(self, kind: str, target: str) -> None:
        if kind == "start":
            self.origin, self.prowl = int(target), self.terrain.emerge(int(target))
        elif kind == "step":
            assert self.prowl
            step = next(s for s in self.terrain.layout.maniac_steps[self.prowl.circle] if s.key == target)
            self.prowl, self.steps = self.terrain.take(self.prowl, step), (*self.steps, step)
        elif kind == "disarm":
            self.trap, self.stopped = target, True
        else:
            self.token = kind
            if kind == AXE:
                self.axed, self.terrain, self.stopped = target, self.terrain.axed(target), bool(self.steps)
            elif kind == SHADOW:
                self.shadow, self.stopped = int(target), True
            elif kind == INVISIBLE:
                self.hidden, self.stopped = PAST if target == PAST else int(target), True

    @property
    def pace(self) -> int:
        return 2 if self.token == SPEED else 1

    @property
    def decisive(self) -> bool:
        return self.prowl is not None and self.terrain.decides(self.prowl)

    @property
    def complete(self) -> bool:
        """Whether he has taken the steps that he owes."""
        return self.prowl is not None and (self.stopped or self.terrain.may_stop(self.prowl, self.pace))

    @property
    def reveal(self) -> str | None:
        """PAST or PRESENT, if this turn ends with a scheduled reveal (R26, R38)."""
        if self.state.round % REVEAL_EVERY or self.encore or self.decisive:
            return None
        return PAST if CHAPTERS[self.state.chapter].briefing.delayed else PRESENT

    @property
    def due(self) -> int | None:
        """The true circle for that reveal."""
        if self.reveal is None or self.prowl is None:
            return None
        return self.state.due if self.reveal == PAST else self.prowl.circle

    def onward(self) -> list[ManiacStep]:
        return [] if self.stopped or self.prowl is None else self.terrain.onward(self.prowl, self.pace)

    def report(self) -> Report:
        """What confirming now would make public."""
        assert self.prowl
        here = None if self.hidden == self.prowl.circle else self.prowl.circle
        unseen = self.hidden == PAST or (self.reveal == PRESENT and here is None)
        return Report(
            self.token,
            self.axed,
            frozenset(self.prowl.crossed),
            frozenset(self.prowl.doused),
            tuple(circle for circle in self.prowl.shown if circle != self.hidden),
            self.trap,
            here if self.trap else None,
            self.reveal,
            None if unseen else self.shadow or self.due,
            (self.prowl.in_light and here is not None) if self.state.revised else None,
        )

    def why_not(self, token: str) -> str | None:
        """Why a token in his hand cannot be played now, or None if it can."""
        if self.token:
            return (
                "It is in this turn’s draft."
                if token == self.token
                else "Only one token may be played in a turn."
            )
        if token == TWIST:
            return None if self.encore else "It can be played only once round 15 is over."
        if self.encore:
            return "Only Plot Twist can be played after round 15."
        if self.prowl is None:
            return "Choose where to start first."
        if self.decisive:
            return "This move ends the chapter."
        if token == SPEED:
            if self.stopped or len(self.steps) > 1:
                return "It must be played before the second step."
            return (
                None
                if self.terrain.steps(self.prowl.circle, self.prowl.spent)
                else "You have no step to take."
            )
        if token == AXE:
            if self.stopped:
                return "It must be played before a trap is removed."
            return (
                None
                if self.terrain.cabin_to_axe(self.prowl.circle)
                else "You are not on a closed cabin’s axe circle."
            )
        if token == SHADOW and self.reveal is None:
            return "It works only on the reveal of every third round."
        if not self.complete:
            return "Move first."
        return None if token == SHADOW or self._hideable() else "Nothing is about to show you."

    def actions(self) -> list[Action]:
        if self.encore and not self.token:
            return [PLAY_TWIST, KEEP_TWIST]
        if self.prowl is None:
            return self._starts()
        actions = [self._step(step) for step in self.onward()]
        for token in self.state.hand if not self.token else ():
            if self.why_not(token) is None:
                actions += self._plays(token)
        if self.complete:
            actions += self._disarmings()
            actions.append(CONFIRM)
        return [*actions, TAKE_BACK] if self.state.draft else actions

    def _starts(self) -> list[Action]:
        terrain = self.terrain
        return [
            Action(
                MANIAC,
                "start",
                f"start:{circle}",
                f"Start at {terrain.layout.name(circle)}",
                {"circle": circle},
            )
            for circle in CHAPTERS[self.state.chapter].starts(terrain.layout)
            if terrain.may_stay or terrain.steps(circle)
        ]

    def _step(self, step: ManiacStep) -> Action:
        assert self.prowl
        state, terrain = self.state, self.terrain
        crossed = tuple(
            dot for dot in step.crosses if dot in terrain.campers and dot not in self.prowl.crossed
        )
        victims = list(campers_on(state, crossed)) if crossed else []
        lit = step.to in terrain.lit(self.prowl.doused)
        label = f"{VERBS.get(step.way, 'Step')} to {terrain.layout.name(step.to)}"
        label += ", by the other trail" if step.key.partition(".")[2].isdecimal() else ""
        label += f", across {listed([state.name(colour) for colour in victims])}" if victims else ""
        label += ", into the light" if lit else ""
        detail = {"circle": step.to, "via": list(step.via), "way": step.way, "victims": victims, "lit": lit}
        return Action(MANIAC, "step", f"step:{step.key}", label, detail)

    def _plays(self, token: str) -> list[Action]:
        assert self.prowl
        name = self.terrain.layout.name
        if token == SPEED:
            return [PLAY_SPEED]
        if token == AXE:
            cabin = self.terrain.cabin_to_axe(self.prowl.circle)
            return [Action(MANIAC, AXE, f"{AXE}:{cabin}", f"Break into the {cabin} cabin", {"cabin": cabin})]
        due = self.due
        if token == SHADOW:
            assert due
            return [
                Action(
                    MANIAC,
                    SHADOW,
                    f"{SHADOW}:{c}",
                    f"Play Shadow and show {name(c)}",
                    {"circle": c, "true": c == due},
                )
                for c in self.terrain.shadows(due)
            ]
        return [
            Action(
                MANIAC,
                INVISIBLE,
                f"{INVISIBLE}:{PAST if past else circle}",
                f"Play Invisible to hide {'your old footprints at ' if past else ''}{name(circle)}",
                {"circle": circle, "past": past},
            )
            for circle, past in self._hideable()
        ]

    def _hideable(self) -> list[tuple[int, bool]]:
        """Each circle that this turn would show, and whether as a delayed reveal (★ R34)."""
        assert self.prowl
        here = [self.prowl.circle] if self.trap or self.reveal == PRESENT else []
        circles = [(circle, False) for circle in dict.fromkeys([*self.prowl.shown, *here])]
        return [*circles, (self.due, True)] if self.reveal == PAST and self.due else circles

    def _disarmings(self) -> list[Action]:
        assert self.prowl
        if self.trap or self.decisive or self.token in (SHADOW, INVISIBLE):
            return []
        layout = self.terrain.layout
        return [
            Action(
                MANIAC,
                "disarm",
                f"disarm:{dot}",
                f"Remove the Bear Trap on {layout.name(dot)}, and be seen",
                {"dot": dot},
            )
            for dot in sorted(self.state.dots_with(TRAP))
            if self.prowl.circle in layout.circles_of[dot]
        ]
