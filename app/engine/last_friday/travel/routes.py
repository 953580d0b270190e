"""The shortest way to a place, and how many turns it takes."""

from collections.abc import Sequence

from app.engine.last_friday.board.geometry import BOAT, ENTRANCE, PASSAGE, SWIM, CamperStep, ManiacStep
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.maniac.legal_steps import SPENDS
from app.engine.last_friday.pieces import MANIAC, ROUNDS, SHOVEL
from app.engine.last_friday.state import DEAD, SHELTERED
from app.engine.last_friday.travel.footing import Footing, ability_of, corpses_in, entry_dot
from app.engine.last_friday.view import View
from app.engine.plans import NoWay, Route


def route_to(view: View, seat: str, to: str) -> Route:
    return _maniac_route(view, to) if seat == MANIAC else _camper_route(view, seat, to)


def _camper_route(view: View, colour: str, to: str) -> Route:
    camper, layout = view.camper(colour), view.layout
    if camper.status in (DEAD, SHELTERED):
        raise NoWay(f"{camper.name} has no more turns in this chapter.")
    if to not in layout.camper_steps:
        shut = layout.board.cabin_around.get(to) if not to.isdecimal() else None
        raise NoWay(
            f"There is no way into the {shut} cabin yet." if shut else "A camper’s goal must be a dot."
        )
    start = camper.dot or entry_dot(view)
    way = [] if camper.dot else [CamperStep(start, start, ENTRANCE)]
    way += _camper_way(view, colour, start, to)
    places = tuple([step.to for step in way])
    first, turns = _turns(view, colour, places)
    nodes = (*([camper.dot] if camper.dot else ()), *(node for s in way for node in (*s.via, s.to)))
    return Route(to, layout.name(to), places or (to,), turns, ROUNDS + 1 - first - turns, nodes)


def _camper_way(view: View, colour: str, start: str, to: str) -> list[CamperStep]:
    """The Shovel is counted on only where there is no way without it."""
    camper, footing, corpses = view.camper(colour), Footing.of(view, colour), corpses_in(view)
    if to in footing.shelters:
        cabin = next(each for each in view.cabins if each.colour == view.layout.board.cabin_around[to])
        if colour not in (cabin.colour, cabin.opener):  # R55
            raise NoWay(f"The {cabin.colour} cabin has no bed for {camper.name}.")
    way = None if to in corpses else footing.way(start, to)
    if way and way[0].way == BOAT and camper.afloat:  # † R79
        ashore = [step for step in footing.steps(start) if step.way != BOAT]
        ways = [[step, *rest] for step in ashore if (rest := footing.way(step.to, to)) is not None]
        way = min(ways, key=len, default=way)
    if way is None and any(held.token == SHOVEL for held in camper.tokens):
        way = Footing.of(view, colour, digs=True).way(start, to)
        if way and sum(step.to in corpses for step in way) > 1 and not ability_of(view, colour).keeps_shovel:
            way = None
    if way is not None:
        return way
    if to in footing.shelters and not any(near not in footing.shelters for near in view.layout.next_dots[to]):
        raise NoWay("A camper is safe, and stops, on the first dot inside the door. Pick that one.")
    raise NoWay("A corpse lies there." if to in corpses else "Corpses block every way there.")


def _turns(view: View, colour: str, places: Sequence[str]) -> tuple[int, int]:
    """The round of the first turn on the way, and the number of turns."""
    ability, walk = ability_of(view, colour), view.walk_of(colour)
    first, turns, left = view.round + (colour not in view.yet_to_move), 0, len(places)
    if walk and left:
        now = next((i for i, dot in enumerate(places) if dot in walk.visited), left)
        if now := min(now, walk.steps_left):
            turns, left = 1, left - now
        else:
            first += 1
    while left > 0:
        left -= PACE + (first + turns in ability.spurt_rounds)
        turns += 1
    return first, turns


def maniac_way(view: View, goal: int) -> tuple[int, list[ManiacStep]]:
    """Where he sets out from, and his steps. He swims or takes the passage only if that is quicker."""
    assert view.sheet
    terrain, here = view.terrain(), view.draft.circle if view.draft else view.position
    spent = SPENDS[SWIM] * (not view.sheet.may_swim) | SPENDS[PASSAGE] * (not view.sheet.may_use_passage)
    starts = [here] if here else CHAPTERS[view.chapter].starts(view.layout)
    ring: dict[tuple[int, int], tuple[int, list[ManiacStep]]] = {(c, spent): (c, []) for c in starts}
    seen = set(ring)
    while ring:
        if arrivals := [at for at in ring if at[0] == goal]:
            return ring[min(arrivals)]
        ring, last = {}, ring
        for (circle, spent), (start, way) in last.items():
            for step in terrain.steps(circle, spent):
                if (at := (step.to, spent | SPENDS[step.way])) not in seen:
                    seen.add(at)
                    ring[at] = start, [*way, step]
    raise NoWay("There is no way there as things stand.")


def _maniac_route(view: View, to: str) -> Route:
    goal = next((circle for circle in view.layout.maniac_steps if str(circle) == to), None)
    if goal is None:
        raise NoWay("The maniac’s goal must be a circle that is on the board now.")
    start, way = maniac_way(view, goal)
    stepped = view.draft is not None and len(view.draft.circles) > 1
    first = view.round + (stepped or MANIAC not in view.yet_to_move)
    places = tuple([str(step.to) for step in way])
    nodes = (str(start), *(node for step in way for node in (*step.via, str(step.to))))
    return Route(to, view.layout.name(goal), places or (to,), len(way), ROUNDS + 1 - first - len(way), nodes)
