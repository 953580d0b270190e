"""Lazy campers. Each scores routes in one simple way, and leaves the rest to the `normal` bot."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from app.bots.bot import Bot, Decision
from app.bots.last_friday import normal
from app.bots.last_friday.campers.goals import Aim, aim_of, peril
from app.bots.last_friday.campers.guess_circle import Suspicion
from app.bots.last_friday.campers.turn import Planner
from app.bots.last_friday.position import Pawn, Position
from app.bots.last_friday.reach import FAR, first_meeting
from app.engine.game import Action
from app.engine.last_friday.pieces import SHOVEL, TRAP
from app.engine.last_friday.view import View


def campers(plan: Planner) -> Bot:
    return replace(normal.decide, plan=plan)


def rush(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """Run the errand as if there were no maniac."""
    return aim_of(position, pawn, Suspicion((), 0))


def pack(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """Everybody makes straight for the nearest circle where he could be."""
    reach = position.paths_of(pawn).reach
    return Aim(lambda r: suspicion.chance(r.mask) - 0.02 * first_meeting(reach[r.to], suspicion.mask), "")


def row(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """The Predestined makes for the boat, and keeps to it."""
    if pawn.colour != position.predestined or not position.boat:
        return aim_of(position, pawn, suspicion)
    steps, piers = position.paths_of(pawn).to(position.boat[0]), position.layout.board.pier_dots
    return Aim(
        lambda r: -0.02 * steps.get(r.to, FAR) * (r.to not in piers) - peril(position, suspicion, r), ""
    )


def dig(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """The Predestined runs as if there were no corpses, for as long as the Shovel lasts."""
    digs = pawn.colour == position.predestined and SHOVEL in pawn.tokens
    return aim_of(replace(position, corpses=frozenset()) if digs else position, pawn, suspicion)


def stay_in(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """The Predestined paces indoors."""
    if pawn.colour != position.predestined:
        return aim_of(position, pawn, suspicion)
    indoors = position.layout.camper_side_dots
    return Aim(lambda r: (r.to in indoors) - peril(position, suspicion, r), "")


def barricade(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """The Predestined sets the Bear Trap at the cabin's door, and stays in."""
    doors, seat = view.layout.board.cabin_at_door, actions[0].seat
    for action in actions if seat == view.predestined else ():
        if action.kind == TRAP and action.detail["dot"] in doors:
            return Decision(action)
        if action.kind == "stand" and not doors.keys().isdisjoint(
            view.layout.next_dots[action.detail["dot"]]
        ):
            return Decision(action)
    return campers(stay_in)(view, actions, rng)


def huddle(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """The friends keep as close to the Predestined as they can."""
    if pawn.colour == position.predestined:
        return aim_of(position, pawn, suspicion)
    steps = position.paths_of(pawn).to(position.pawn(position.predestined).dot)
    return Aim(lambda r: suspicion.chance(r.mask) - 0.05 * steps.get(r.to, FAR), "")


def bolt(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """The Predestined gets as far as possible from wherever he could be."""
    if pawn.colour != position.predestined:
        return aim_of(position, pawn, suspicion)
    stalking = position.haunts.stalking
    return Aim(
        lambda r: 0.02 * first_meeting(stalking(r.to), suspicion.mask) - peril(position, suspicion, r), ""
    )
