"""Puts each of the game's questions to the part of a bot that answers it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.campers.guess_circle import Suspicion
from app.bots.last_friday.campers.turn import CamperTurn, Planner
from app.bots.last_friday.maniac.turn import START_WHIMS, ManiacTurn, Seer
from app.bots.last_friday.other_choices import Chooser
from app.bots.last_friday.position import Position
from app.engine.game import Action
from app.engine.last_friday.view import View


@dataclass(frozen=True)
class Player:
    """A bot for any seat. The levels differ in how they guess, judge a route and judge a circle."""

    guess: Callable[[Position, str], Suspicion]
    plan: Planner
    seer: Seer
    choosers: Mapping[str, Chooser]
    varies: bool = False  # whether the maniac draws his start and his steps from among the near-best
    start_whims: Mapping[int, float] = field(default_factory=START_WHIMS.copy, hash=False)
    # Asked first in each of the maniac's turns, for a move that was worked out beforehand.
    book: Callable[[View, Sequence[Action], Random], Decision | None] | None = None

    def __call__(self, view: View, actions: Sequence[Action], rng: Random) -> Decision:
        assert view.asking
        question = view.asking.kind
        if question in self.choosers:
            return self.choosers[question](view, actions, rng)
        if question == "prowl":
            known = self.book(view, actions, rng) if self.book else None
            return known or ManiacTurn(view, actions, rng).prowl(self.seer, self.varies, self.start_whims)
        if question == "vanish":
            return ManiacTurn(view, actions, rng).vanish()
        position = Position.of(view)
        turn = CamperTurn(view, actions, rng, position, self.guess(position, actions[0].seat))
        match question:
            case "walk":
                return turn.walk(self.plan)
            case "dash":
                return turn.dash(self.plan)
            case "stand":
                return turn.stand(self.plan)
            case "spare":
                return turn.spare()
        return turn.push()
