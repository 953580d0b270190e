"""The set-up of chapter III: how much room the Predestined has to run, and how the maniac narrows it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from app.bots.last_friday.position import MASSACRE
from app.bots.last_friday.reach import first_meeting, haunts
from app.engine.last_friday.board.geometry import PASSAGE, SWIM, Layout, mask_of
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import CHAPTERS

FLIGHT = 18  # the steps that are counted
NEARBY = 9  # steps from the refuge, beyond which a corpse is easily walked round
ROUNDS_OF_PLACING = 2
DIGS = 1  # the weight of the room that is left after digging
HEAD_START = 4  # turns: he can come by only one of the trails, and the campers move first


def leads(layout: Layout, starts: Iterable[int]) -> dict[str, int]:
    """For each dot, the steps that a camper can take before a maniac from one of `starts` could be there."""
    ways = haunts(layout, frozenset(), frozenset(), frozenset({SWIM, PASSAGE}))
    balls = ways.around(mask_of(starts))
    return {dot: PACE * (first_meeting(balls, whence) + HEAD_START) for dot, whence in ways.strikes.items()}


def open_ground(
    layout: Layout, start: str, lead: Mapping[str, int], corpses: Collection[str] = ()
) -> dict[str, int]:
    """The steps from `start` to each dot that a camper can get to ahead of him."""
    found, queue = {start: 0}, [start]
    for dot in queue:
        steps = found[dot] + 1
        for near in layout.next_dots[dot] if steps <= FLIGHT else ():
            if near not in found and near not in corpses and steps <= lead[near]:
                found[near] = steps
                queue.append(near)
    return found


def room(layout: Layout, start: str, lead: Mapping[str, int], corpses: Collection[str] = ()) -> int:
    """The open ground, of which the furthest counts most."""
    return sum(open_ground(layout, start, lead, corpses).values())


def best_refuge(layout: Layout, broken: Sequence[str]) -> int:
    """The room behind the best cabin that is not `broken`, and a little for the rest."""
    outdoors, cabins = layout.board.layout(), layout.board.survey.cabins
    lead = leads(outdoors, [*layout.board.pier_circles, *(cabins[colour].axe for colour in broken)])
    rooms = [room(outdoors, cabin.door, lead) for colour, cabin in cabins.items() if colour not in broken]
    return 4 * max(rooms, default=0) + sum(rooms)


def pen(layout: Layout, refuge: str, detail: Mapping[str, Any], rng: Random) -> list[str]:
    """Corpses on the ways that lead away from him, so that the Predestined has to come his way or dig."""
    lead, corpses = leads(layout, CHAPTERS[MASSACRE].starts(layout)), list[str]()
    allowed = set(detail["corpse_dots"])
    nearby = [
        dot for dot, steps in open_ground(layout, refuge, lead).items() if steps <= NEARBY and dot in allowed
    ]

    @cache
    def room_past(walls: frozenset[str]) -> int:
        return room(layout, refuge, lead, walls)

    def room_with(dot: str) -> float:
        """The Predestined's one Shovel can remove any corpse."""
        walls = frozenset([*corpses, dot])
        dug = max(room_past(walls - {corpse}) for corpse in walls)
        return (room_past(walls) + DIGS * dug) * rng.uniform(1, 1.05)

    for _ in range(detail["corpses"] * ROUNDS_OF_PLACING):  # each is placed again, now that the others are
        del corpses[: len(corpses) == detail["corpses"]]
        crowded = set(corpses).union(*(detail["too_close"][corpse] for corpse in corpses))
        if free := [dot for dot in nearby if dot not in crowded]:
            corpses.append(min(free, key=room_with))
    return corpses
