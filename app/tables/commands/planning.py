"""Asking the way, and giving, withdrawing and stopping standing orders."""

from contextlib import suppress
from typing import Any

from app.engine.plans import NoWay, Planner, Route, Stop
from app.tables.model import plans
from app.tables.model.edit import Edit
from app.tables.model.match import Match
from app.tables.model.table import StandingOrder, Stopped
from app.tables.refusal import Conflict, Forbidden, Malformed
from app.tables.runtime.room import Room


def route(room: Room, secret: str, seat: str, to: str) -> Route:
    """Nobody else can tell that it was asked."""
    table, match = room.table, room.match
    side = table.seat(seat).side
    if not any(table.seat(held).side == side for held in room.viewer(secret).mine):
        raise Forbidden("not_your_side", "Only a seat’s own side can ask for its routes.")
    if match is None or match.result:
        raise Conflict("not_playing", "No game is under way.")
    try:
        return _planner(match).route(plans.view_of(match, seat), seat, to)
    except NoWay as error:
        raise Malformed("no_way", str(error)) from None


def give(edit: Edit, seat: str, to: str) -> None:
    """It replaces the seat's order, and so carries on one that has stopped."""
    holder, match = _holder(edit, seat), edit.need_play()
    planner, view = _planner(match), plans.view_of(match, seat)
    try:
        plan, name = planner.plan(view, seat, to), planner.route(view, seat, to).name
    except NoWay as error:
        raise Malformed("no_way", str(error)) from None
    order = StandingOrder(player=holder, number=match.number, to=to, name=name, notes=dict(plan.notes))
    if edit.table.plans.get(seat) != order:
        edit.table.plans[seat] = order
        edit.table.count_change(edit.table.seat(seat).side)


def follow_ping(edit: Edit, side: str, place: str) -> None:
    """Send the side's nearest bot there, if any has a way."""
    table, match = edit.table, edit.match
    if match is None or match.result or (planner := match.game.planner) is None:
        return
    if table.sides.get(edit.person().id) != side:  # a rematch has come between
        return
    ways = []
    for seat in (each.id for each in table.layout if each.side == side and table.seats[each.id].bot):
        view = plans.view_of(match, seat)
        for goal in planner.goals_at(view, seat, place):
            with suppress(NoWay):
                ways.append((seat, planner.route(view, seat, goal)))
    if not ways:
        return
    seat, way = min(ways, key=lambda each: (each[1].turns, len(each[1].places)))
    with suppress(NoWay):  # it is there already
        notes = dict(planner.plan(plans.view_of(match, seat), seat, way.to).notes)
        table.plans[seat] = StandingOrder(
            player=edit.person().id, number=match.number, to=way.to, name=way.name, notes=notes, pinged=True
        )
        table.count_change(side)


def withdraw(edit: Edit, seat: str) -> None:
    _holder(edit, seat)
    if edit.table.plans.pop(seat, None):
        edit.table.count_change(edit.table.seat(seat).side)


def settle(edit: Edit) -> None:
    """Store each stop, so that no later move can start that plan again, and forget those that have lapsed.

    No version moves, since viewers were shown both with the move that caused them.
    """
    table, match = edit.table, edit.match
    for seat, order in list(table.plans.items()):
        if match is None or not plans.stands(table, match, seat):
            del table.plans[seat]
        elif isinstance(stop := plans.next_of(table, match, seat), Stop):
            order.stopped = Stopped(cause=stop.cause, why=stop.why, acted=match.acted[seat])


def _holder(edit: Edit, seat: str) -> int:
    player = edit.player()
    if edit.table.seats[edit.table.seat(seat).id].player != player.id:
        raise Forbidden("not_your_seat", "Only a seat’s holder can change its plan.")
    return player.id


def _planner(match: Match) -> Planner[Any]:
    if match.game.planner is None:
        raise Malformed("no_plans", f"{match.game.title} has no routes or plans.")
    return match.game.planner
