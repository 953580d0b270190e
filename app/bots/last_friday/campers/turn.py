"""A camper's decisions: the move that an `Aim` scores best, and when each token is worth playing."""

from collections.abc import Callable, Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.campers.errands import FETCH, SEARCH, UNLOCK, share_errands
from app.bots.last_friday.campers.goals import Aim, speed_threat
from app.bots.last_friday.campers.guess_circle import Suspicion
from app.bots.last_friday.position import ARRIVAL, Pawn, Position
from app.bots.last_friday.reach import Route, circles_in, first_meeting
from app.engine.game import Action
from app.engine.last_friday.board.geometry import mask_of
from app.engine.last_friday.pieces import HEARING, KEY, LANTERN, SNEAKERS, TRAP, WELCOME
from app.engine.last_friday.view import View

Planner = Callable[[Position, Pawn, Suspicion], Aim]

JITTER = 0.004  # breaks near ties, so that he cannot count on one route
WORTH_PLAYING = 0.22
WORTH_RUNNING = 0.12
EAGER = 0.35  # the share of those that will do in chapter I alone, where a camper meets him about once
TOKEN_REASONS = {
    HEARING: "Either answer rules out many of the circles where he could be.",
    LANTERN: "The light falls where he is likely to be, or to come.",
    TRAP: "A Bear Trap there shuts a trail that he needs.",
}


def route_of(action: Action) -> Route:
    detail = action.detail
    return Route(detail["to"], mask_of(detail["circles"]), tuple(detail["dots"]))


class CamperTurn:
    """One decision by one camper."""

    def __init__(
        self, view: View, actions: Sequence[Action], rng: Random, position: Position, suspicion: Suspicion
    ) -> None:
        self.view, self.actions, self.rng = view, actions, rng
        self.position, self.suspicion = position, suspicion
        self.pawn = position.pawn(actions[0].seat)

    def offered(self, *kinds: str) -> list[Action]:
        return [action for action in self.actions if action.kind in kinds]

    def walk(self, plan: Planner) -> Decision:
        walk = self.view.walk
        assert walk
        if decision := self._underfoot():
            return decision
        moves, ends = self.offered("move"), self.offered("end")
        if not (walk.moved and moves) and (decision := self._token(WORTH_PLAYING, bool(moves))):
            return decision
        if not moves:
            return Decision(ends[0], reason="There is nothing more worth doing this turn.")

        aim = plan(self.position, self.pawn, self.suspicion)
        score, move = self._best(moves, aim)
        if ends and aim.score(Route(self.pawn.dot)) >= score:
            return self._token(WORTH_PLAYING, False) or Decision(
                ends[0], reason="This is a good place to stop."
            )
        if (sneakers := self.offered(SNEAKERS)) and self._sprint(aim) - score > self._patience(WORTH_RUNNING):
            return Decision(sneakers[0], reason="The extra distance matters now.")
        return Decision(move, {} if self._more_to_do(route_of(move)) else {"end": True}, aim.reason)

    def dash(self, plan: Planner) -> Decision:
        aim = plan(self.position, self.pawn, self.suspicion)
        return Decision(self._best(self.actions, aim)[1], reason=aim.reason)

    def stand(self, plan: Planner) -> Decision:
        aim = plan(self.position, self.pawn, self.suspicion)
        best = max(self.actions, key=lambda action: aim.score(Route(action.detail["dot"])))
        return Decision(best, reason=aim.reason)

    def spare(self) -> Decision:
        """A second token of a kind is free to play, so any use beats dropping it."""
        free = self.offered(SNEAKERS) or self.offered("drop") or self.actions
        return self._token(-1.0, False) or Decision(free[0], reason="You cannot carry two of a kind.")

    def push(self) -> Decision:
        approach = self.position.haunts.stalking(self.position.pawn(self.position.predestined).dot)
        best = max(
            self.actions,
            key=lambda push: (
                first_meeting(approach, 1 << push.detail["circle"]) - 1.5 * len(push.detail["victims"])
            ),
        )
        return Decision(best, reason="Push him away from the Predestined.")

    def _best(self, moves: Sequence[Action], aim: Aim) -> tuple[float, Action]:
        scores = [aim.score(route_of(move)) + JITTER * self.rng.random() for move in moves]
        best = max(scores)
        return best, moves[scores.index(best)]

    def _underfoot(self) -> Decision | None:
        """Unlock the door or pick up the token, if that is of any use."""
        actions = self.offered("open", "take")
        errand = share_errands(self.position)[self.pawn.colour] if actions and self._arriving else None
        for action in actions:
            if action.kind == "open":
                if errand and errand.kind == UNLOCK:
                    return self._token(WORTH_PLAYING, False) or Decision(
                        action, reason="Open up, and get in."
                    )
            elif action.detail["kind"] in (WELCOME, KEY):
                if errand and (errand.kind == SEARCH or (errand.kind, errand.goal) == (FETCH, self.pawn.dot)):
                    return Decision(action, reason="You need a key.")
            elif next(t.face for t in self.view.tokens if t.dot == self.pawn.dot) not in self.pawn.tokens:
                return Decision(action, reason="A Clue costs nothing to carry.")
        return None

    @property
    def _arriving(self) -> bool:
        return self.position.chapter == ARRIVAL

    def _sprint(self, aim: Aim) -> float:
        """The best score of the routes that need Sneakers."""
        walk, position = self.view.walk, self.position
        assert walk
        pace = min(4, walk.steps_left + self.pawn.ability.sneaker_steps)
        taken = position.dots() | (position.layout.camper_side_dots if self._arriving else frozenset())
        routes = [r for r in position.paths.routes(self.pawn.dot, pace) if len(r.dots) > walk.steps_left]
        return max(
            (aim.score(r) for r in routes if r.to not in taken and set(walk.visited).isdisjoint(r.dots)),
            default=-1.0,
        )

    def _patience(self, threshold: float) -> float:
        """A token is kept for a better moment only while one may still come."""
        position = self.position
        if self._arriving and not position.single:
            return threshold
        return threshold * min(EAGER if self._arriving else 1.0, (position.rounds_left + 1) / 6)

    def _token(self, threshold: float, before_moving: bool) -> Decision | None:
        uses = self.offered(HEARING) if before_moving else self.offered(HEARING, LANTERN, TRAP)
        if before_moving and self.position.hunted:
            uses += self.offered(LANTERN)
        worths = [
            self._worth(use.kind, use.detail.get("dot", self.pawn.dot), mask_of(use.detail["circles"]))
            for use in uses
        ]
        if not uses or max(worths) <= self._patience(threshold):
            return None
        use = uses[worths.index(max(worths))]
        return Decision(use, reason=TOKEN_REASONS[use.kind])

    def _worth(self, token: str, dot: str, circles: int) -> float:
        """From 0 to 1, how much a token on `dot`, or an ear to its `circles`, would hamper him."""
        position, suspicion = self.position, self.suspicion
        if not position.arrived:
            return 0.0
        # Finding out is worth most when the guess is wrong, so the bare facts count as much as the guess.
        bare = (circles & suspicion.mask).bit_count() / suspicion.mask.bit_count()
        there = (suspicion.chance(circles) + bare) / 2
        if token == HEARING:
            return min(there, 1 - there)
        if token == LANTERN:
            return min(there, 1 - there) + 0.3 * suspicion.chance(
                position.haunts.spread(circles & ~position.lit)
            )
        if not position.hunted:
            return 0.6 * suspicion.chance(position.haunts.strikes[dot])
        prey = self.pawn if self._arriving else position.pawn(position.predestined)
        return 2 * (self._threat(prey.dot, frozenset()) - self._threat(prey.dot, frozenset({dot})))

    def _threat(self, dot: str, traps: frozenset[str]) -> float:
        """The chance that his next turn reaches `dot`, with these traps added."""
        haunts = self.position.haunts
        one = mask_of(
            circle
            for circle in circles_in(haunts.strikes[dot])
            if any(dot in step.crosses and traps.isdisjoint(step.crosses) for step in haunts.steps[circle])
        )
        two = haunts.spread_past(one, traps) & ~one
        return self.suspicion.chance(one) + speed_threat(self.position) * self.suspicion.chance(two)

    def _more_to_do(self, route: Route) -> bool:
        """Whether a token may be worth playing at the end of `route`."""
        walk, haunts = self.view.walk, self.position.haunts
        if not (walk and walk.uses_left) or {HEARING, LANTERN, TRAP}.isdisjoint(self.pawn.tokens):
            return False
        return self.suspicion.chance(haunts.stalking(route.to)[1]) > self._patience(WORTH_PLAYING) / 2
