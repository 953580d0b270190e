"""Where a camper may walk. It reads nothing secret, so an offer can never betray the maniac."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice

from app.engine.game import Action
from app.engine.last_friday.board.geometry import BOAT, ENTRANCE, Board, CamperStep, Layout, rings
from app.engine.last_friday.board.placement import nearest, shelters
from app.engine.last_friday.danger import exposed_dots
from app.engine.last_friday.pieces import CLOSED, COLOURS, CORPSE
from app.engine.last_friday.state import State
from app.engine.narration import listed

LONGEST = 4  # steps in one action; a camper with more to spare moves again
END_ARG = {"end": "true ends the turn on arrival, unless there is something to decide on the way"}


@dataclass(slots=True, eq=False)
class Route:
    """Steps in a row, with no dot twice."""

    layout: Layout
    steps: tuple[CamperStep, ...]
    dots: tuple[str, ...]
    mask: int  # the circles passed over
    pier: str | None  # where it takes to the water
    has_double: bool = False  # another as long ends on the same dot, past the same circles
    actions: dict[tuple[object, ...], Action] = field(default_factory=dict)

    def then(self, origin: str, step: CamperStep) -> "Route":
        pier = origin if step.way == BOAT else self.pier
        return Route(self.layout, (*self.steps, step), (*self.dots, step.to), self.mask | step.mask, pier)


def legal_routes(
    state: State, colour: str, steps: int, visited: tuple[str, ...] = (), may_dig: bool = False
) -> list[tuple[Route, str | None]]:
    """Each route of up to `steps` that ends on a free dot, with the corpse that it would bury."""
    layout, origin, ability = state.layout, state.campers[colour].dot, state.ability(colour)
    steps = min(steps, LONGEST)
    if origin:
        candidates = _routes_from(_simplest(layout, origin, steps), origin, steps)
    else:
        candidates = tuple(r for dot in _entries(state) for r in _routes_in(layout, dot, steps))
    friends, corpses, safe = state.pawns(but=colour), state.dots_with(CORPSE), shelters(state)
    awkward = safe.union(visited, corpses)
    found: list[tuple[Route, str | None]] = []
    for route in candidates:
        dots, grave = route.dots, None
        if (dots[-1] in friends and dots[-1] not in safe) or (
            route.pier and route.pier != state.boat and not ability.swims
        ):
            continue
        if not awkward.isdisjoint(dots):
            graves = [dot for dot in (dots[-1:] if ability.passes_corpses else dots) if dot in corpses]
            if (
                len(graves) > may_dig
                or any(dot in visited for dot in dots)
                or not safe.isdisjoint(dots[:-1])
                or (dots[-1] in safe and not may_shelter(state, colour, dots[-1]))
            ):
                continue
            grave = graves[0] if graves else None
        found.append((route, grave))
    return _ashore_first(found) if state.campers[colour].afloat else found


def _ashore_first(routes: list[tuple[Route, str | None]]) -> list[tuple[Route, str | None]]:
    """After a crossing comes a step on land, unless there is none to take without digging († R79)."""
    ashore = [(route, grave) for route, grave in routes if route.steps[0].way != BOAT]
    return routes if all(grave for _, grave in ashore) else ashore


def may_shelter(state: State, colour: str, dot: str) -> bool:
    """A cabin takes in the camper who opened it and the camper of its colour (R55)."""
    cabin = state.layout.board.cabin_around[dot]
    return colour in (cabin, state.openers[COLOURS.index(cabin)])


def move_actions(
    state: State, colour: str, routes: Sequence[tuple[Route, str | None]], may_end: bool
) -> list[Action]:
    deduction = state.deduction if state.help else None
    danger = deduction.mask if deduction and deduction.arrived else 0
    fatal = (
        exposed_dots(state, colour, {route.dots[-1] for route, _ in routes})
        if deduction and routes
        else set()
    )
    actions = []
    for route, grave in routes:
        risky = bool(route.mask & danger) if deduction else None
        variant = (colour, grave, risky, route.dots[-1] in fatal, may_end, route.pier == state.boat)
        if variant not in route.actions:
            route.actions[variant] = _move(route, *variant)
        actions.append(route.actions[variant])
    return actions


def steps_of(state: State, action: Action) -> Iterator[CamperStep]:
    """The steps of a `move` action."""
    layout, dot = state.layout, state.campers[action.seat].dot
    for key in action.key.removeprefix("move:").split(":"):
        step = next(s for s in layout.camper_steps[dot] if s.key == key) if dot else _way_in(key)
        yield step
        dot = step.to


def _move(
    route: Route, colour: str, grave: str | None, risky: bool | None, exposed: bool, may_end: bool, boat: bool
) -> Action:
    circles = tuple(circle for step in route.steps for circle in step.crosses)
    verb = "Walk" if route.pier is None else "Take the boat" if boat else "Swim"
    label = f"{verb} to {route.layout.name(route.dots[-1])}"
    label += f", {len(route.steps)} steps" if len(route.steps) > 1 else ""
    label += f", past {listed(dict.fromkeys(circles))}" if circles else ""
    if route.has_double and len(route.dots) > 1:
        label += f", by way of {listed([route.layout.name(dot) for dot in route.dots[:-1]])}"
    label += ", burying a corpse" if grave else ""
    label += ". The maniac could be on the way" if risky else ""
    label += ". He could kill you there" if exposed else ""
    detail: dict[str, object] = {
        "to": route.dots[-1],
        "dots": list(route.dots),
        "nodes": [name for step in route.steps for name in (*step.via, step.to)],
        "circles": list(circles),
        "lake": route.pier is not None,
        "buries": grave,
    }
    if risky is not None:
        detail["risky"], detail["exposed"] = risky, exposed
    key = ":".join(["move", *(step.key for step in route.steps)])
    return Action(colour, "move", key, label, detail, END_ARG if may_end else {})


def _entries(state: State) -> list[str]:
    """The entrance, or the nearest dots to it without a corpse (★ R22)."""
    return nearest(state, [state.layout.board.survey.entrance.dot], set(state.dots_with(CORPSE)))


def _way_in(dot: str) -> CamperStep:
    return CamperStep(dot, dot, ENTRANCE)


@lru_cache(maxsize=512)
def _routes_in(layout: Layout, dot: str, steps: int) -> tuple[Route, ...]:
    first = Route(layout, (_way_in(dot),), (dot,), 0, None)
    return _in_order([first, *_extensions(first, dot, dot, steps - 1)])


@lru_cache(maxsize=4096)
def _routes_from(layout: Layout, dot: str, steps: int) -> tuple[Route, ...]:
    return _in_order(list(_extensions(Route(layout, (), (), 0, None), dot, dot, steps)))


def _in_order(routes: list[Route]) -> tuple[Route, ...]:
    """Shortest first, and each told whether its label needs more to set it apart."""
    alike = Counter((route.dots[-1], len(route.dots), route.mask) for route in routes)
    for route in routes:
        route.has_double = alike[route.dots[-1], len(route.dots), route.mask] > 1
    return tuple(sorted(routes, key=lambda route: len(route.steps)))


def _extensions(route: Route, origin: str, dot: str, steps: int) -> Iterator[Route]:
    for step in route.layout.camper_steps[dot] if steps else ():
        # Two crossings in a row would only repeat a single one.
        if step.to != origin and step.to not in route.dots and not (route.pier and step.way == BOAT):
            longer = route.then(dot, step)
            yield longer
            yield from _extensions(longer, origin, step.to, steps - 1)


def _simplest(layout: Layout, dot: str, steps: int) -> Layout:
    """The layout with every cabin closed that is out of reach, so that all games share cached routes."""
    board = layout.board
    if dot in board.cabin_around:
        return layout
    near = _cabins_near(board, dot, steps)
    if not near:
        return board.layout()
    return board.layout(
        tuple(side if c in near else CLOSED for c, side in zip(COLOURS, layout.sides, strict=True))
    )


@cache
def _cabins_near(board: Board, dot: str, steps: int) -> frozenset[str]:
    outward = rings([dot], lambda near: [step.to for step in board.layout().camper_steps[near]])
    reached = [near for ring in islice(outward, steps + 1) for near in ring]
    return frozenset(board.cabin_at_door[near] for near in reached if near in board.cabin_at_door)
