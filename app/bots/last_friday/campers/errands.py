"""Chapter I: who goes for which Welcome token, key or door."""

from typing import NamedTuple

from app.bots.last_friday.position import Pawn, Position
from app.bots.last_friday.reach import FAR
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import CLOSED, COLOURS

ENTER, UNLOCK, WAIT, FETCH, SEARCH = "enter", "unlock", "wait", "fetch", "search"
UNLOCKING = 2  # steps lost at a door: opening it ends the turn
RUMMAGING = 15  # the steps that it usually takes from an unturned Welcome token to a bed


class Errand(NamedTuple):
    steps: int  # from the camper's dot to safety
    kind: str
    goal: str
    after: int  # the steps still to take from the goal
    cabin: str = ""


def share_errands(position: Position) -> dict[str, Errand]:
    """An errand for each colour. No two campers are sent to one token while there are enough to go round."""
    errands = {pawn.colour: min(ways) for pawn in position.pawns if (ways := _own_ways(position, pawn))}
    time = PACE * (position.rounds_left + 1)
    for holder in position.pawns:
        errand = errands.get(holder.colour)
        if errand and errand.kind == UNLOCK and errand.steps <= time:
            for guest in position.pawns:
                if guest.colour == errand.cabin and guest is not holder:
                    wait = _errand(position, guest, WAIT, errand.goal, 1, errand.cabin)
                    if wait.steps <= time and guest.colour not in errands:
                        errands[guest.colour] = wait._replace(steps=max(wait.steps, errand.steps))

    seekers = [p for p in position.pawns if p.colour not in errands or errands[p.colour].steps > time + 1]
    offers = sorted((errand, pawn.colour) for pawn in seekers for errand in _searches(position, pawn))
    sent: dict[str, Errand] = {}
    for errand, colour in offers:
        if colour not in sent and all(errand.goal != other.goal for other in sent.values()):
            sent[colour] = errand
    for colour, errand in sent.items():
        errands[colour] = min(errand, errands.get(colour, errand))
    for pawn in seekers:  # with nothing left to find, hope that a friend opens the right door
        errands.setdefault(
            pawn.colour, _errand(position, pawn, WAIT, position.door(pawn.colour), 1, pawn.colour)
        )
    return errands


def _errand(position: Position, pawn: Pawn, kind: str, goal: str, after: int, cabin: str = "") -> Errand:
    return Errand(position.paths_of(pawn).to(goal).get(pawn.dot, FAR) + after, kind, goal, after, cabin)


def _own_ways(position: Position, pawn: Pawn) -> list[Errand]:
    ways = [
        _errand(position, pawn, ENTER, position.door(cabin), 1, cabin)
        for cabin, opener in position.openers.items()
        if pawn.colour in (cabin, opener)
    ]
    if pawn.key:
        after = 0 if pawn.ability.enters_at_once else UNLOCKING
        unlock = _errand(position, pawn, UNLOCK, position.door(pawn.key), after, pawn.key)
        # A friend may be counting on this key, so it is worth a longer walk.
        wanted = any(other.colour == pawn.key and not other.key for other in position.pawns)
        if wanted and unlock.steps <= PACE * position.rounds_left:
            return [unlock]
        ways.append(unlock)
    return ways


def _searches(position: Position, pawn: Pawn) -> list[Errand]:
    paths = position.paths_of(pawn)
    searches = [
        _errand(position, pawn, FETCH, dot, paths.to(position.door(key)).get(dot, FAR) + UNLOCKING, key)
        for dot, key in position.keys.items()
    ]
    found = {*position.keys.values(), *(other.key for other in position.pawns), *position.openers}
    if any(cabin not in found and position.layout.side(cabin) == CLOSED for cabin in COLOURS):
        searches += [_errand(position, pawn, SEARCH, dot, RUMMAGING) for dot in position.welcomes]
    return searches
