"""What the table's standing orders do now. The game decides, from each seat's own view."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from app.bots.aims import aims
from app.engine.plans import ARRIVED, NoWay, Plan, Route, Step, Stop
from app.tables.model.match import Match
from app.tables.model.table import Table


@dataclass(frozen=True, slots=True)
class StoppedPlan:
    """`why` is empty once its seat has acted since."""

    to: str
    name: str
    cause: str
    why: str


@dataclass(frozen=True, slots=True)
class BotPlan:
    """What a bot is trying to do. It has a `route` if it is making for a place of its own choosing."""

    text: str
    route: Route | None = None


@dataclass(frozen=True, slots=True)
class Plans:
    """One side's, by seat."""

    standing: dict[str, Route]
    stopped: dict[str, StoppedPlan]
    moving: frozenset[str] = frozenset()  # the seats that a plan is about to move
    bots: dict[str, BotPlan] = field(default_factory=dict)


NO_PLANS = Plans({}, {})


def view_of(match: Match, seat: str) -> Any:
    return match.view(match.game.audience(frozenset({seat})))


def stands(table: Table, match: Match, seat: str) -> bool:
    """Whether the seat has an order that has not lapsed. It may have stopped."""
    order, planner = table.plans.get(seat), match.game.planner
    if order is None or planner is None or match.result:
        return False
    view = view_of(match, seat)
    if order.stopped and order.stopped.acted != match.acted[seat] and planner.is_at(view, seat, order.to):
        return False  # its person has gone the rest of the way by hand
    return planner.stands(view, seat, Plan(order.to, order.notes))


def next_of(table: Table, match: Match, seat: str) -> Step | Stop | None:
    """What the seat's order does now. None if it has none, or has stopped, or has nothing to do."""
    if not stands(table, match, seat) or (order := table.plans[seat]).stopped:
        return None
    assert match.game.planner
    plan, actions = Plan(order.to, order.notes), match.actions(table, seat)
    return match.game.planner.follow(view_of(match, seat), seat, plan, actions)


def needing_attention(table: Table, match: Match) -> str | None:
    """A seat whose order has a step to take, or else one that stops or has lapsed.

    Steps come first, since a team-mate's step may clear the way.
    """
    others = []
    for seat in table.plans:
        if isinstance(following := next_of(table, match, seat), Step):
            return seat
        if following or not stands(table, match, seat):
            others.append(seat)
    return others[0] if others else None


def plans_of(table: Table, match: Match | None, seats: tuple[str, ...]) -> Plans:
    """What the holder of `seats` may know: the plans of their own side."""
    if not (seats and match and match.game.planner) or match.result:
        return NO_PLANS
    bots = [seat for seat, holder in table.seats.items() if holder.bot not in (None, "random")]
    if not (table.plans or bots):
        return NO_PLANS
    side, standing, stopped, moving = table.seat(seats[0]).side, {}, {}, set()
    for seat in (each.id for each in table.layout if each.side == side and stands(table, match, each.id)):
        order, following = table.plans[seat], next_of(table, match, seat)
        if isinstance(following, Stop):  # it is about to be stored
            stopped[seat] = StoppedPlan(order.to, order.name, following.cause, following.why)
        elif stop := order.stopped:
            fresh = stop.acted == match.acted[seat]
            if fresh or not (stop.cause == ARRIVED or order.pinged):
                stopped[seat] = StoppedPlan(order.to, order.name, stop.cause, stop.why if fresh else "")
        else:
            standing[seat] = match.game.planner.route(view_of(match, seat), seat, order.to)
            if following:
                moving.add(seat)
    mates = [seat for seat in bots if table.seat(seat).side == side]
    own = _own_plans(match, side, mates[0]) if mates else {}
    shown = {seat: own[seat] for seat in mates if seat in own}
    shown |= {
        s: BotPlan(f"Following a ping to {standing[s].name}.") for s in standing if table.plans[s].pinged
    }
    return Plans(standing, stopped, frozenset(moving), shown)


def _own_plans(match: Match, side: str, member: str) -> dict[str, BotPlan]:
    """What a bot would be doing in each seat of a side, from the view that its people have."""
    if side not in match.bot_plans:
        view, found = view_of(match, member), {}
        for seat, aim in aims(match.game, view).items():
            found[seat] = BotPlan(aim.text)
            if aim.to and match.game.planner:
                with suppress(NoWay):
                    found[seat] = BotPlan(aim.text, match.game.planner.route(view, seat, aim.to))
        match.bot_plans[side] = found
    return match.bot_plans[side]
