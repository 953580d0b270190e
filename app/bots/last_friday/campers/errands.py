"""Chapter I: who goes for which Welcome token, key or door."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from app.bots.last_friday.campers.key_odds import UNLOCKING, chance_with, key_odds
from app.bots.last_friday.position import Pawn, Position
from app.bots.last_friday.reach import FAR
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.pieces import AXE, CLOSED, COLOURS

ENTER, UNLOCK, WAIT, FETCH, SEARCH = "enter", "unlock", "wait", "fetch", "search"
DODGING = 6  # steps that a guest keeps in hand
FANCY = 0.3  # how far a camper may overrate one of many tokens, or a maniac would know who goes where
GUEST = 0.5  # what a key is worth to a camper who has a bed in prospect
NEARER = 0.003  # for each step, which settles the choice when there is plenty of time, or none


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

    offers = {}
    for pawn in position.pawns:
        errand = errands.get(pawn.colour)
        if errand is None or errand.steps > time + 1:
            offers[pawn.colour] = _searches(position, pawn, time)
        elif errand.kind == WAIT and AXE in position.hand:  # that door may not last, so look for a second key
            steps, back = position.paths_of(pawn).to, position.paths_of(pawn).to(errand.goal)
            offers[pawn.colour] = {
                search: worth * GUEST
                for search, worth in _searches(position, pawn, time).items()
                if steps(search.goal).get(pawn.dot, FAR) + back.get(search.goal, FAR) + DODGING <= time
                and search.steps <= time
            }
    for colour, search in _allot(offers).items():
        own = errands.get(colour)
        errands[colour] = search if own is None or own.kind == WAIT else min(search, own)
    for pawn in position.pawns:  # with nothing left to find, hope that a friend opens the right door
        if pawn.colour not in errands:
            errands[pawn.colour] = _errand(position, pawn, WAIT, position.door(pawn.colour), 1, pawn.colour)
    return errands


def _allot(offers: Mapping[str, Mapping[Errand, float]]) -> dict[str, Errand]:
    """A different goal for each colour: the best offers first, and then any swap that gains."""
    by_goal = {colour: {search.goal: search for search in own} for colour, own in offers.items()}
    worths = {(colour, search.goal): worth for colour, own in offers.items() for search, worth in own.items()}
    goals: dict[str, str] = {}
    for colour, goal in sorted(worths, key=worths.__getitem__, reverse=True):
        if colour not in goals and goal not in goals.values():
            goals[colour] = goal
    for one, other in combinations(goals, 2):
        swapped = worths.get((one, goals[other]), -FAR) + worths.get((other, goals[one]), -FAR)
        if swapped > worths[one, goals[one]] + worths[other, goals[other]]:
            goals[one], goals[other] = goals[other], goals[one]
    return {colour: by_goal[colour][goal] for colour, goal in goals.items()}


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


@lru_cache(maxsize=512)
def _fancy(hunch: int, colour: str, dot: str) -> float:
    """From 0 to 1, and the same in every turn of a game."""
    return Random(f"{hunch} {colour} {dot}").random()


def _searches(position: Position, pawn: Pawn, time: int) -> dict[Errand, float]:
    """Each token that could be a key, and the chance that going for it ends in a bed within `time` steps."""
    paths, searches = position.paths_of(pawn), {}
    for dot, key in position.keys.items():
        homeward = paths.to(position.door(key)).get(dot, FAR) + UNLOCKING
        fetch = _errand(position, pawn, FETCH, dot, homeward, key)
        searches[fetch] = chance_with(time - fetch.steps) - NEARER * fetch.steps
    found = {*position.keys.values(), *(other.key for other in position.pawns), *position.openers}
    missing = tuple(c for c in COLOURS if c not in found and position.layout.side(c) == CLOSED)
    if missing and position.welcomes:
        odds = key_odds(position.paths, tuple(position.welcomes), missing, position.hunch)
        most = FANCY if len(position.welcomes) > len(position.pawns) else 0
        for dot in position.welcomes:
            search = _errand(position, pawn, SEARCH, dot, odds.homeward(dot))
            steps, fancy = search.steps - search.after, most * _fancy(position.hunch, pawn.colour, dot)
            searches[search] = odds.worth(dot, time - steps) - NEARER * steps + fancy
    return searches
