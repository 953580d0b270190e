"""A first-timer: keeps a notebook, but plays whichever card comes to hand and cannot wait to guess."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.weeping_oaks.deduction import Case
from app.engine.game import Action
from app.engine.weeping_oaks.cards import DayEffect, NightEffect
from app.engine.weeping_oaks.state import HIDDEN_ARTIFACTS
from app.engine.weeping_oaks.view import View

IMPATIENCE = 0.2


def decide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    case = Case(view, actions[0].seat)
    kinds = {action.kind: action for action in actions}
    doubts = len(case.suspects) - HIDDEN_ARTIFACTS
    tempted = doubts == 0 or (doubts == 1 and rng.random() < IMPATIENCE)
    if guess := kinds.get("seal") or (kinds.get("guess") if tempted else None):
        return Decision(guess, {"artifacts": rng.sample(case.suspects, HIDDEN_ARTIFACTS)})
    for kind in ("draw", "recover", "accept", "sell", "ready"):
        if kind in kinds:
            return Decision(kinds[kind])
    if case.hand.night_card:
        keep = case.box.night[case.hand.night_card].effect is not NightEffect.NIGHTMARE
        places = [action for action in actions if (action.detail["target"] == case.seat) == keep]
        return Decision(rng.choice(places or actions))
    card = case.box.day[rng.choice(case.hand.day_cards)]
    plays = [action for action in actions if action.detail["card"] == card.id]
    if card.effect is DayEffect.RECOVERY:
        plays = [action for action in plays if action.detail["target"] == case.seat]
    return Decision(rng.choice(plays))
