"""The maniac's turn. Each call weighs every way to finish the draft, and writes the next line of the best."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

from app.bots.bot import Decision
from app.bots.last_friday.maniac.evaluate import Outlook, at_a_glance, gives_up
from app.bots.last_friday.position import ARRIVAL, CHASE, FINAL, MASSACRE, Position
from app.bots.last_friday.reach import FAR, first_meeting
from app.bots.last_friday.weighted import among_best
from app.engine.game import Action
from app.engine.last_friday.board.geometry import PASSAGE, SWIM
from app.engine.last_friday.maniac.legal_steps import SPENDS, Prowl
from app.engine.last_friday.pieces import AXE, INVISIBLE, REVEAL_EVERY, SHADOW, SPEED, TWIST
from app.engine.last_friday.view import View

Seer = Callable[[Position], Outlook]

JITTER = 0.004
# How far he may underrate a step of the opening. In III he has none to spare.
BLURS = {ARRIVAL: 0.015, CHASE: 0.04, MASSACRE: 0.0, FINAL: 0.04}
OPENING = 3  # rounds, after which no two games are alike anyway
NEARLY_AS_GOOD = 0.08
# The share of the best start's worth that another needs, to be drawn.
FAIR_STARTS = {ARRIVAL: 0.6, CHASE: 0.9, MASSACRE: 0.65, FINAL: 0.9}
# How far he may underrate a start. A chase is won or lost by a step.
START_WHIMS = {ARRIVAL: 0.25, CHASE: 0.05, MASSACRE: 0.05, FINAL: 0.05}
WIN = 10.0
GUARD_WORTH = 0.15  # one friend fewer to push him about
SPEED_PRICES = {ARRIVAL: 0.5, CHASE: 0.25, MASSACRE: 1.5, FINAL: 0.1}
SHORTCUT_PRICE = 0.02  # the swim or the passage
STEP_REASONS = {
    ARRIVAL: "Lie in wait on the way to a key or a door.",
    CHASE: "Keep out of reach, with room to run.",
    MASSACRE: "Close in on wherever the Predestined can go next.",
    FINAL: "Keep away from the Predestined, and out of the corners.",
}


class Ending(NamedTuple):
    """A way to finish moving, and the key of its first action. It has none if he stops where he is."""

    first: str | None
    prowl: Prowl
    speeds: bool


class ManiacTurn:
    def __init__(self, view: View, actions: Sequence[Action], rng: Random) -> None:
        self.view, self.rng = view, rng
        self.actions = {action.key: action for action in actions}
        self.position, self.terrain = Position.of(view), view.terrain()

    def offered(self, kind: str) -> list[Action]:
        return [action for action in self.actions.values() if action.kind == kind]

    def prowl(self, seer: Seer, varies: bool = False, whims: Mapping[int, float] = START_WHIMS) -> Decision:
        if TWIST in self.actions:
            return self._twist()
        if starts := self.offered("start"):
            return self._start(starts, seer(self.position), varies, whims[self.position.chapter])
        if (axes := self.offered(AXE)) and self._axe_pays(axes[0].detail["cabin"]):
            return Decision(axes[0], reason="A broken cabin shelters nobody, and gives you a way back in.")
        endings = self._shortlist([e for e in self._endings() if not self._wastes_speed(e)])
        best = endings[0] if endings else None
        if len({ending.first for ending in endings}) > 1:
            outlook = self._glance if seer is at_a_glance else cache(seer(self.position))
            outlook = self._blurred(outlook) if varies and self.position.round <= OPENING else outlook
            best = max(endings, key=lambda ending: self._worth(ending, outlook) + JITTER * self.rng.random())
        if best and best.first:
            kills = best.prowl.crossed and self.position.hunted
            reason = "Somebody is within reach: strike." if kills else STEP_REASONS[self.position.chapter]
            return Decision(self.actions[best.first], reason=reason)
        return (
            self._disarm() or self._hide() or Decision(self.actions["end"], reason="Your turn is complete.")
        )

    def vanish(self) -> Decision:
        assert self.view.position
        if self._gap(self.view.position) <= 2:
            return Decision(self.actions[INVISIBLE], reason="Being seen this close would cost too much.")
        return Decision(self.actions["show"], reason="Keep Invisible for a tighter spot.")

    def _start(self, starts: Sequence[Action], outlook: Outlook, varies: bool, whim: float) -> Decision:
        worths = {start.key: self._start_worth(start.detail["circle"], outlook, whim) for start in starts}
        best = max(worths, key=worths.__getitem__)
        if varies and worths[best] < WIN:
            bar = FAIR_STARTS[self.position.chapter] * worths[best]
            if self.position.hunted:  # a start that stands out would be his usual one
                bar = min(bar, *sorted(worths.values())[-2:])
            best = among_best([key for key in worths if worths[key] >= bar], worths.__getitem__, self.rng)
        return Decision(self.actions[best], reason="From here the campers are soon within reach.")

    def _blurred(self, outlook: Outlook) -> Outlook:
        """Any step that is nearly as good as the best may come out ahead."""
        most = BLURS[self.position.chapter]
        blur: dict[int, float] = defaultdict(lambda: 1 - most * self.rng.random())
        return lambda circle, seen, victims: outlook(circle, seen, victims) * blur[circle]

    @cached_property
    def _glance(self) -> Outlook:
        return cache(at_a_glance(self.position))

    @cached_property
    def _so_far(self) -> Prowl:
        draft, sheet = self.view.draft, self.view.sheet
        assert draft
        assert draft.circle
        assert sheet
        spent = SPENDS[SWIM] * (not sheet.may_swim) | SPENDS[PASSAGE] * (not sheet.may_use_passage)
        crossed = tuple(self.position.pawn(colour).dot for colour in draft.victims)
        steps = len(draft.ways)
        rage = draft.steps_left + steps - self._pace if draft.steps_left else 0
        return Prowl(draft.circle, spent, steps, rage, crossed, draft.doused)

    @property
    def _pace(self) -> int:
        return 2 if self.view.draft and self.view.draft.token == SPEED else 1

    def _endings(self) -> Iterator[Ending]:
        prowl, may_speed = self._so_far, SPEED in self.actions
        if "end" in self.actions:
            yield Ending(None, prowl, False)
        for step in self.terrain.steps(prowl.circle, prowl.spent):
            if (key := f"step:{step.key}") in self.actions:
                after = self.terrain.take(prowl, step)
                yield from (Ending(key, end, False) for end in self._onward(after, self._pace))
                if may_speed and not prowl.steps:
                    yield from (Ending(key, end, True) for end in self._onward(after, 2))
        if may_speed and prowl.steps:
            yield from (Ending(SPEED, end, True) for end in self._onward(prowl, 2))

    def _wastes_speed(self, ending: Ending) -> bool:
        """Whether it spends Speed that is worth more than any circle, and kills nobody."""
        last_chance = not self.position.rounds_left and self.position.chapter == MASSACRE
        return ending.speeds and self._speed_price() > 1 and not (ending.prowl.crossed or last_chance)

    def _shortlist(self, endings: list[Ending]) -> list[Ending]:
        """Without the uses of Speed that are plainly not worth it, so that no search is spent on them."""
        if not any(ending.speeds for ending in endings):
            return endings
        worths = [self._worth(ending, self._glance) for ending in endings]
        bar = max(worths) - NEARLY_AS_GOOD
        return [
            ending for ending, worth in zip(endings, worths, strict=True) if not ending.speeds or worth > bar
        ]

    def _onward(self, prowl: Prowl, pace: int) -> Iterator[Prowl]:
        if self.terrain.may_stop(prowl, pace):
            yield prowl
        for step in self.terrain.onward(prowl, pace):
            yield from self._onward(self.terrain.take(prowl, step), pace)

    def _worth(self, ending: Ending, outlook: Outlook) -> float:
        position, prowl = self.position, ending.prowl
        price = self._speed_price() * ending.speeds
        if self.terrain.decides(prowl):
            return (WIN if position.hunted else -WIN) - price
        if not position.rounds_left and TWIST in position.hand and self._twist_wins(prowl):
            return WIN - 1 - price
        if prowl.spent != self._so_far.spent:
            price += SHORTCUT_PRICE
        revealed = not position.hunted and position.round % REVEAL_EVERY == 0
        seen = revealed or bool(position.lit >> prowl.circle & 1)
        kills = len(prowl.crossed) * (1.0 if position.chapter == ARRIVAL else GUARD_WORTH)
        return kills + outlook(prowl.circle, seen, prowl.crossed) - price

    def _speed_price(self) -> float:
        """What Speed would be worth later. In the whole story the last two chapters need it most."""
        position = self.position
        if not position.single and position.chapter in (ARRIVAL, CHASE):
            return 1.5
        price = SPEED_PRICES[position.chapter]
        if position.chapter == MASSACRE:  # with Plot Twist, it gives the last round a reach of three steps
            return price
        return price * min(1.0, (position.rounds_left + 0.5) / 4)

    def _start_worth(self, circle: int, outlook: Outlook, whim: float) -> float:
        onward = [outlook(step.to, False, ()) for step in self.terrain.onward(Prowl(circle), 1)]
        kills = any(self.terrain.quarry in step.crosses for step in self.terrain.steps(circle))
        return WIN * kills + max(onward, default=0.0) * self.rng.uniform(1 - whim, 1.0)

    def _twist_wins(self, prowl: Prowl) -> bool:
        ends = self._onward(Prowl(prowl.circle, prowl.spent, crossed=prowl.crossed), 1)
        return self.position.chapter == MASSACRE and any(map(self.terrain.decides, ends))

    def _twist(self) -> Decision:
        if self._twist_wins(self._so_far):
            return Decision(self.actions[TWIST], reason="One more turn reaches the Predestined.")
        if self.position.chapter == MASSACRE and not self.position.single:
            return Decision(
                self.actions[TWIST], reason="It is no use in the last chapter, so take a step’s start."
            )
        return Decision(self.actions["end"], reason="One more turn would gain nothing.")

    def _axe_pays(self, cabin: str) -> bool:
        position = self.position
        if position.chapter != ARRIVAL:
            return position.chapter == FINAL and not {"end"} & set(self.actions) and not self.offered("step")
        return any(pawn.key == cabin for pawn in position.pawns) or position.rounds_left < 4

    def _gap(self, circle: int) -> int:
        """Turns between him and the camper who matters most."""
        position = self.position
        if position.hunted:
            gaps = [first_meeting(position.haunts.stalking(p.dot), 1 << circle) + 1 for p in position.prey()]
        else:
            gaps = [
                (first_meeting(position.paths.reach[p.dot], 1 << circle) + 1) // 2 for p in position.prey()
            ]
        return min(gaps, default=0)

    def _disarm(self) -> Decision | None:
        """Remove a trap when he is seen anyway, or when it is what keeps him from his prey."""
        position, draft = self.position, self.view.draft
        assert draft
        assert draft.circle
        for action in self.offered("disarm"):
            if not position.hunted:
                pays = draft.circle in draft.shown and self._gap(draft.circle) > 1
                pays |= not position.haunts.next[draft.circle]
            else:
                pays = self._steps_across(draft.circle, action.detail["dot"]) < self._gap(draft.circle)
            if pays:
                return Decision(action, reason="That trap is in your way.")
        return None

    def _steps_across(self, circle: int, trap: str) -> int:
        """To his nearest prey if his next step is over `trap`, and no trap stops him."""
        free = self.position.haunts.untrapped
        return min(
            (
                1 if pawn.dot in step.crosses else 2 + first_meeting(free.stalking(pawn.dot), 1 << step.to)
                for step in free.steps[circle]
                if trap in step.crosses
                for pawn in self.position.prey()
            ),
            default=FAR,
        )

    def _saves_for_the_end(self) -> bool:
        """A last reveal of chapter III comes too late to help the Predestined, and chapter IV has five."""
        return gives_up(self.position) or (
            self.position.chapter == MASSACRE and not self.position.rounds_left
        )

    def _hide(self) -> Decision | None:
        """Spoil a reveal when the campers are near enough to use it."""
        position, draft = self.position, self.view.draft
        assert draft
        assert draft.circle
        if not position.single and (position.chapter in (ARRIVAL, CHASE) or self._saves_for_the_end()):
            return None
        gap, last_reveal = self._gap(draft.circle), position.rounds_left <= REVEAL_EVERY
        if gap > 2 and not last_reveal:
            return None
        if (invisible := self.offered(INVISIBLE)) and (gap <= 1 or not position.hunted):
            return Decision(invisible[-1], reason="Do not let them see you this close.")
        lies = [action for action in self.offered(SHADOW) if not action.detail["true"]]
        if lies and not position.lit >> draft.circle & 1:
            cover = position.haunts.spread(position.possible) if not position.hunted else -1

            def doubt(action: Action) -> int:
                return sum(cover >> circle & 1 for circle in self.terrain.shadows(action.detail["circle"]))

            return Decision(max(lies, key=doubt), reason="Show a false circle that leaves the most doubt.")
        return None
