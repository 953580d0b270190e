"""Judges the maniac's turn against the others that he had. It reads nothing that he cannot know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from app.analysis.last_friday.distances import his_steps, is_hunted, principals
from app.analysis.last_friday.verdict import MISTAKE, SOUND, Verdict, camper_name, counted
from app.engine.last_friday.camper.legal_moves import Route, legal_routes
from app.engine.last_friday.camper.turn import new_walk
from app.engine.last_friday.chapters import terrain_of
from app.engine.last_friday.deaths import campers_on
from app.engine.last_friday.maniac.legal_steps import Prowl, Terrain
from app.engine.last_friday.pieces import ROUNDS, SHOVEL, SNEAKERS, SPEED
from app.engine.last_friday.state import AFOOT, State
from app.engine.narration import listed


@dataclass(frozen=True, slots=True)
class Way:
    """A whole turn of his, as every node from where he stood."""

    nodes: tuple[str, ...]
    needs_speed: bool = False

    @property
    def to(self) -> int:
        return int(self.nodes[-1])

    @property
    def advice(self) -> str:
        return f"{'Supernatural Speed' if self.needs_speed else 'Going'} to {self.to}"


def ways(state: State, origin: int) -> list[Way]:
    """His turns from `origin`, those that cost no token first."""
    terrain, start = terrain_of(state), Prowl(origin, state.spent)
    paces = (1, 2) if SPEED in state.hand and state.agenda[0].subject == "" else (1,)
    return [Way(nodes, pace > 1) for pace in paces for nodes in _lines(terrain, start, pace, (str(origin),))]


def _lines(terrain: Terrain, prowl: Prowl, pace: int, nodes: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if terrain.may_stop(prowl, pace):
        yield nodes
    for step in terrain.onward(prowl, pace):
        yield from _lines(terrain, terrain.take(prowl, step), pace, (*nodes, *step.via, str(step.to)))


def _routes(state: State, colour: str) -> list[Route]:
    """Where the camper could walk in this round, with the tokens that they hold."""
    camper, steps = state.campers[colour], new_walk(state, colour).steps_left
    steps += state.ability(colour).sneaker_steps * (SNEAKERS in camper.tokens and camper.dot is not None)
    return [route for route, _ in legal_routes(state, colour, steps, may_dig=SHOVEL in camper.tokens)]


def hunters_reach(state: State) -> dict[int, str]:
    """The circles that a camper who can kill him could pass over in this round, each with one who could."""
    return {
        circle: colour
        for colour in principals(state)
        for route in _routes(state, colour)
        for step in route.steps
        for circle in step.crosses
    }


def _dead_ends(state: State, options: Sequence[Way]) -> set[int]:
    """The circles whose every way out a camper could stand on, in the chapter that he loses by that."""
    terrain = terrain_of(state)
    if terrain.may_stay:
        return set()
    manned = {route.dots[-1] for colour in state.those(AFOOT) for route in _routes(state, colour)}
    exits = {way.to: terrain.steps(way.to, state.spent) for way in options}
    return {circle for circle, steps in exits.items() if all(manned & set(step.crosses) for step in steps)}


def victims(state: State, way: Way) -> list[str]:
    return list(campers_on(state, way.nodes))


def judge(state: State, played: Way) -> Verdict | None:
    """`state` is the one in which his turn began. None if there is nothing to say."""
    options = [played, *ways(state, int(played.nodes[0]))]
    verdict = _judge_flight(state, options) if is_hunted(state) else _judge_hunt(state, options)
    return verdict and replace(verdict, marks="Unsafe" if is_hunted(state) else "His prey")


def _judge_flight(state: State, options: Sequence[Way]) -> Verdict | None:
    if state.agenda[0].subject:  # nobody moves after Plot Twist
        return None
    played, reach = options[0], hunters_reach(state)
    unsafe = _dead_ends(state, options).union(reach)
    marked = sorted({str(way.to) for way in options if way.to in unsafe})
    safe = [way for way in options if way.to not in unsafe and not victims(state, way)]
    if met := victims(state, played):
        danger = f"The maniac stepped over {camper_name(state, met[0])}, which is the end of him here."
    elif played.to in reach:
        danger = (
            f"The maniac stopped on {played.to}, which {camper_name(state, reach[played.to])} could reach."
        )
    elif played.to in unsafe:
        danger = f"The maniac stopped on {played.to}, where the campers could block every way out."
    else:
        text = f"The maniac went to {played.to}, out of the hunt’s reach as the campers stood then."
        return Verdict(SOUND, text, played.nodes, marked=marked)
    better = safe or ([way for way in options if not victims(state, way)] if met else [])
    if not better:
        return Verdict(SOUND, f"{danger} No other move was safe either.", played.nodes, marked=marked)
    gain = "would have been safe" if safe else "would have left them to find him"
    text = f"{danger} {better[0].advice} {gain}."
    return Verdict(MISTAKE, text, played.nodes, better[0].nodes, marked, 1 if met else 0.3)


def _judge_hunt(state: State, options: Sequence[Way]) -> Verdict | None:
    played, layout = options[0], state.layout
    quarry = {c: dot for c in principals(state) if (dot := state.campers[c].dot)}
    if not quarry:
        return None

    def kills(way: Way) -> list[str]:
        return [colour for colour in victims(state, way) if colour in quarry]

    def gap(way: Way) -> tuple[int, str]:
        return min((his_steps(layout, way.to, dot), colour) for colour, dot in quarry.items())

    best = max(options, key=lambda way: len(kills(way)))
    if len(kills(best)) > len(kills(played)):
        names = listed([camper_name(state, colour) for colour in kills(best)])
        text = f"The maniac went to {played.to}. {best.advice} would have killed {names}."
        return Verdict(MISTAKE, text, played.nodes, best.nodes, [quarry[c] for c in kills(best)], 0.9)
    if victims(state, played) or state.round == ROUNDS or not set(played.nodes) <= layout.nodes.keys():
        return None  # he killed, has no turn left to close in for, or broke into a cabin
    best = min((way for way in options if not way.needs_speed), key=lambda way: gap(way)[0])
    steps, colour = gap(best)
    if (lost := gap(played)[0] - steps) < 1:
        text = f"The maniac went to {played.to}. No step led nearer to {camper_name(state, colour)}."
        return Verdict(SOUND, text, played.nodes, marked=[quarry[colour]])
    text = (
        f"The maniac went to {played.to}, {counted(gap(played)[0], 'step')} from a kill. {best.advice} "
        f"would have put him {counted(steps, 'step')} from {camper_name(state, colour)}."
    )
    return Verdict(
        MISTAKE, text, played.nodes, best.nodes, [quarry[colour]], min(lost, 3) * 0.3 / (steps + 1)
    )
