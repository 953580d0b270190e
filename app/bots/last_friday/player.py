"""Puts each of the game's questions to the part of a bot that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.campers import CamperTurn, Planner
from app.bots.last_friday.maniac import ManiacTurn, Seer
from app.bots.last_friday.position import Position
from app.bots.last_friday.staging import CHOOSERS
from app.bots.last_friday.suspicion import suspect
from app.engine.game import Action
from app.engine.last_friday.view import View


@dataclass(frozen=True)
class Player:
    """A bot for any seat. The levels differ in how they judge a camper's route and the maniac's circle."""

    plan: Planner
    seer: Seer

    def __call__(self, view: View, actions: Sequence[Action], rng: Random) -> Decision:
        assert view.asking
        question = view.asking.kind
        if question in CHOOSERS:
            return CHOOSERS[question](view, actions, rng)
        if question == "prowl":
            return ManiacTurn(view, actions, rng).prowl(self.seer)
        if question == "vanish":
            return ManiacTurn(view, actions, rng).vanish()
        position = Position.of(view)
        turn = CamperTurn(view, actions, rng, position, suspect(position))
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
