"""How the bot reads a position: where it wants to be, and what things are worth to it, counted in Time."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Literal

from app.engine.final_girl import effects as do
from app.engine.final_girl.box import BOXES
from app.engine.final_girl.components import ActionCard, Item, Perk
from app.engine.final_girl.view import View

DAMAGE = 3.5
STEP = 2.2
ITEM = 4.0
LETHAL = 30.0


@dataclass(frozen=True)
class Goal:
    """`why` finishes a sentence such as "Move …"."""

    kind: Literal["save", "gather", "search", "fight", "hide"]
    space: str
    why: str


class Outlook:
    def __init__(self, view: View) -> None:
        self.view = view
        self.box = BOXES[view.settings.revision]
        self.spaces = self.box.location.spaces
        self.distance = self.box.location.distance
        self.away = self.distance[view.girl.at]
        self.gap = self.away[view.killer.at]
        self.hand = [self.box.actions[held.card] for held in view.hand]
        self.crowds = Counter(victim.at for victim in view.victims)
        self.wounds = self.box.girls[view.settings.girl].health - view.girl.health
        self.items = [self.box.location.items[carried.item] for carried in view.girl.items]

    @cached_property
    def bonus(self) -> int:
        return max((item.bonus for item in self.items), default=0)

    @cached_property
    def armed(self) -> bool:
        return sum(item.bonus * (item.uses or 4) for item in self.items) >= 3

    @cached_property
    def punch(self) -> int:
        """Roughly the damage that the attacks in her hand would do."""
        attacks = [card for card in self.hand if card.use == "attack"]
        return sum(1 + card.cost // 3 + self.bonus for card in attacks)

    @cached_property
    def goal(self) -> Goal:
        view, killer = self.view, self.view.killer
        fight = Goal("fight", killer.at, f"to get at {self.box.killer.name}")
        if self.punch >= killer.health + sum(power.health for power in killer.minor_powers):
            return fight
        late = view.terror_left <= 2
        door = min(self.box.location.having("exit"), key=lambda space: self.away[space])
        if self.crowds[view.girl.at] and (self.away[door] <= 1 or (view.saved < 4 and not late)):
            return Goal("save", door, f"to lead victims out by {self.spaces[door].called}")
        errands = [] if late else self._errands()
        if errands:
            return max(errands, key=lambda errand: errand[0])[1]
        if self.punch >= 3 + self.bonus or (
            self.gap <= 1 and self.punch and view.girl.health > killer.attack
        ):
            return fight
        return Goal("hide", view.girl.at, "to gather better cards first")

    def _errands(self) -> list[tuple[float, Goal]]:
        errands: list[tuple[float, Goal]] = []
        for pile in self.view.piles:
            if pile.cards and not self.armed:
                top = self.item_worth(self.box.location.items[pile.top]) if pile.top else ITEM
                goal = Goal("search", pile.space, f"to search {self.spaces[pile.space].called}")
                errands.append((top + 1 - 1.5 * self.away[pile.space], goal))
        exits = self.box.location.having("exit")
        for space, victims in self.crowds.items():
            if self.view.saved < 4 and space not in (self.view.killer.at, self.view.girl.at):
                trip = self.away[space] + min(self.distance[space][door] for door in exits)
                goal = Goal("gather", space, f"to fetch the victims at {self.spaces[space].called}")
                errands.append((3.5 * min(2, victims) - 1.5 * trip, goal))
        return [errand for errand in errands if errand[0] > 0]

    def item_worth(self, item: Item) -> float:
        if item.bonus:
            return 2 + item.bonus * (item.uses or 4) * (0.5 if self.armed else 1.3)
        return ITEM if item.effects or Perk.TIME in item.perks else ITEM / 2

    def worth(self, effects: do.Effects) -> float:
        return sum(map(self._worth, effects))

    def _worth(self, effect: do.Effect) -> float:
        view = self.view
        match effect:
            case do.Time():
                return effect.amount
            case do.Horror():
                calm = view.horror + effect.amount < 0
                return -effect.amount * (1.0 if calm else 3.0)
            case do.Health():
                return self._health(effect.amount)
            case do.Recover():
                return self._health(self.wounds)
            case do.Move():
                return STEP * min(effect.spaces, self.away[self.goal.space]) + (
                    self.goal.space != view.girl.at
                )
            case do.Strike():
                return DAMAGE * (effect.damage + self.bonus)
            case do.Block():
                blocked = max(0, min(effect.amount or view.incoming, view.incoming - effect.leaves))
                return self._health(blocked - view.incoming) - self._health(-view.incoming)
            case do.Search():
                return (ITEM if self.armed else 2 * ITEM) + effect.cards
            case do.Improvise() | do.ExtraDice():
                return 3.0
            case do.End():
                return -1.5
            case do.Either():
                return max(self.worth(effect.first), self.worth(effect.second))
        return 0.0

    def _health(self, amount: int) -> float:
        health = self.view.girl.health
        if health + amount <= 0:
            return -LETHAL
        return min(amount, max(0, self.wounds)) * (2.0 if health > 3 else 3.0)

    def expected(self, card: ActionCard) -> float:
        """What playing it is worth on average, with no dice bought up."""
        dice, odds = self.view.dice, 2 / 3 if self.view.improvising else 1 / 3
        none, one = (comb(dice, hits) * odds**hits * (1 - odds) ** (dice - hits) for hits in (0, 1))
        if len(self.hand) >= 3:  # spare cards rescue many a miss
            none, one = none / 2, one + none / 2
        chances = (none, one, 1 - none - one)
        return sum(chance * self.worth(row) for chance, row in zip(chances, card.rows, strict=True))

    def want(self, card: ActionCard, copy: int = 0) -> float:
        """What it is worth to hold `card` for later, with `copy` of them in hand already."""
        view, goal = self.view, self.goal
        war = goal.kind in ("fight", "hide") or self.gap <= 1
        danger = self.gap <= 2 * view.killer.move or view.killer.finale is not None
        travel = self.away[goal.space]
        match card.use:
            case "attack":
                worth = (0.5 + card.cost + 1.5 * self.bonus) * (1.2 if war else 0.6)
            case "reaction":
                worth = (
                    card.cost / 2
                    + view.killer.attack * (1.2 if danger or war else 0.4)
                    + card.cost // 4 * 2 * self.bonus
                )
            case "move":
                worth = (1.3 + card.cost * 0.9) if travel else (0.9 + card.cost * 0.3)
            case "search":
                worth = 6.0 if goal.kind == "search" and travel <= 2 else 0.3
            case "rest":
                worth = min(self.wounds, 1 + card.cost // 2) * 1.5
            case "reroll":
                worth = 1.4
            case "steady" if any(isinstance(effect, do.Horror) for effect in card.rows[2]):
                worth = (1.4 + card.cost) if view.horror > 1 else (0.9 + card.cost * 0.6)
            case _:
                worth = 1.0
        return worth * (0.7 if copy else 1.0)
