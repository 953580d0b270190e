"""Chapter I: who will be indoors by nightfall, given where the keys really are."""

from math import log

from app.analysis.last_friday.distances import FAR, doors, steps_to
from app.analysis.last_friday.features.race import Features, Race, soft
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters.arrival import MAJORITY
from app.engine.last_friday.pieces import AXE, CLOSED, COLOURS, KEY, WELCOME
from app.engine.last_friday.state import DEAD, SHELTERED, State

UNLOCKING = 2  # steps lost at a door


def features(race: Race) -> Features:
    state = race.state
    needed, beds = _steps_to_bed(state, race.campers)
    lives, in_time, threats = [], [], []
    for colour in race.campers:
        spare = race.head_start(colour) + PACE * (race.his_turns - 1) - needed[colour]
        turns = needed[colour] / PACE
        way_gap = min(race.gap(colour), race.strike(beds[colour]) if colour in beds else FAR)
        threats.append(soft(turns - way_gap) * (0.4 + soft(3 - race.gap(colour))) / 1.4)
        in_time.append(soft((spare - 0.15 * needed[colour]) / (1 + needed[colour] / 8)))
        lives.append(in_time[-1] * (1 - 0.5 * threats[-1]))
    dead = len(state.those(DEAD))
    to_die = (MAJORITY if state.single else len(COLOURS)) - dead
    return {
        "safe": len(state.those(SHELTERED)),
        "with a way in": sum(bool(doors(state, colour)) for colour in race.campers),
        "in time": sum(in_time),
        "likely to live": sum(lives),
        "odds on the race": _log_odds(in_time, to_die),
        "odds with him about": _log_odds(lives, to_die),
        "threatened": sum(threats),
        "in his reach": sum(race.gap(c) <= 1 and not race.head_start(c) for c in race.campers),
        "near him": sum(soft(3 - race.gap(colour)) for colour in race.campers),
        "door to axe": sum(
            soft(3 - state.layout.circle_distances(race.circle).get(cabin.axe, FAR))
            for colour, cabin in state.layout.board.survey.cabins.items()
            if AXE in state.hand and state.layout.side(colour) == CLOSED and cabin.door in beds.values()
        ),
        "keys hidden": sum(t.kind == WELCOME and t.face in COLOURS for t in state.tokens.values()),
    }


def _steps_to_bed(state: State, campers: list[str]) -> tuple[dict[str, float], dict[str, str]]:
    """Each camper's steps to safety and its door, if those without a key try the nearest tokens in turn."""
    layout, cabins = state.layout, state.layout.board.survey.cabins
    needed: dict[str, float] = dict.fromkeys(campers, 3 * FAR)
    beds: dict[str, str] = {}

    def offer(colour: str, steps: float, door: str) -> None:
        if colour in needed and steps < needed[colour]:
            needed[colour], beds[colour] = steps, door

    def carry(colour: str, dot: str, steps: float, key: str) -> None:
        door = cabins[key].door
        steps += steps_to(layout, dot, [door]) + UNLOCKING
        offer(colour, steps, door)
        if key in needed:  # the cabin's own camper may come in too
            offer(key, max(steps, steps_to(layout, state.dot(key), [door])) + 1, door)

    searchers = {}
    for colour in campers:
        dot, key, open_doors = state.dot(colour), state.campers[colour].key, doors(state, colour)
        if key and layout.side(key) == CLOSED:
            carry(colour, dot, 0, key)
        if open_doors and open_doors[0] in layout.camper_side_dots:
            offer(colour, steps_to(layout, dot, open_doors), open_doors[0])
        if not open_doors:
            searchers[colour] = (0, dot)
    tokens = {dot: token.face for dot, token in state.tokens.items() if token.kind in (WELCOME, KEY)}
    while searchers and tokens:
        steps, colour, dot = min(
            (walked + layout.dot_distances(token).get(here, FAR), colour, token)
            for colour, (walked, here) in searchers.items()
            for token in tokens
        )
        face, searchers[colour] = tokens.pop(dot), (steps, dot)
        if face in COLOURS and layout.side(face) == CLOSED:
            carry(colour, dot, steps, face)
            del searchers[colour]
    return needed, beds


def _log_odds(lives: list[float], to_die: int) -> float:
    """Of at least `to_die` deaths, among campers who each live with one of these chances."""
    deaths = [1.0]
    for lives_on in lives:
        deaths = [a * lives_on + b * (1 - lives_on) for a, b in zip([*deaths, 0], [0, *deaths], strict=True)]
    chance = sum(deaths[max(0, to_die) :])
    return log((chance + 0.005) / (1.005 - chance))
