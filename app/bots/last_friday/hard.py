"""The bot that searches."""

from app.bots.last_friday.campers.errands import WAIT, share_errands
from app.bots.last_friday.campers.flee import dodge
from app.bots.last_friday.campers.goals import Aim, aim_of
from app.bots.last_friday.campers.guess_circle import Suspicion, suspect
from app.bots.last_friday.campers.hunt import hunt_together
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.last_friday.maniac.search import by_search
from app.bots.last_friday.opening_book import start_by_the_book
from app.bots.last_friday.openings import STUDIED
from app.bots.last_friday.other_choices import CHOOSERS
from app.bots.last_friday.player import Player
from app.bots.last_friday.position import ARRIVAL, Pawn, Position
from app.bots.last_friday.reach import circles_in, first_meeting
from app.engine.last_friday.camper.turn import PACE

SHARPNESS = 7  # a circle twice as good for him is 2 to this power times as likely
TIERS = 6
WHIM = 0.02  # he may be anywhere that the facts allow


def in_his_shoes(position: Position, mover: str) -> Suspicion:
    """Weighs each possible circle by how much he would like to be on it."""
    if not position.arrived:
        return suspect(position)
    outlook = at_a_glance(position if position.hunted else _as_he_saw_it(position, mover))
    worths = {circle: outlook(circle, False, ()) for circle in circles_in(position.possible)}
    best, tiers = max(worths.values()) or 1.0, [0] * TIERS
    for circle, worth in worths.items():
        weight = (worth / best) ** SHARPNESS
        tiers[next((tier for tier in range(TIERS) if weight > 0.7 * 0.5**tier), TIERS - 1)] |= 1 << circle
    return Suspicion.weighing(
        position.possible, [(mask, 0.5**tier + WHIM) for tier, mask in enumerate(tiers)], 0.0
    ).allowing_for(position.sitting)


def _as_he_saw_it(position: Position, mover: str) -> Position:
    """The hunters who have moved since his turn were probably a move further from him."""
    before, reach = position.copy(), position.paths.reach
    for pawn in before.pawns[: position.pawns.index(position.pawn(mover))]:
        dots = [route.to for route in position.paths.routes(pawn.dot, PACE)] or [pawn.dot]
        pawn.dot = max(dots, key=lambda dot: first_meeting(reach[dot], position.possible))
    return before


def search(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    if not position.hunted:
        return hunt_together(position, pawn, suspicion)
    if position.chapter == ARRIVAL:
        flees = share_errands(position)[pawn.colour].kind != WAIT
    else:
        flees = pawn.colour == position.predestined
    return (dodge if flees else aim_of)(position, pawn, suspicion)


decide = Player(in_his_shoes, search, by_search, CHOOSERS | STUDIED, varies=True, book=start_by_the_book)
