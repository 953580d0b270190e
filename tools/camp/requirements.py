"""What docs/last-friday-board.md requires of a board. Steps are counted with the game's own rules."""

from cmath import phase
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from statistics import mean, median
from typing import TypeVar

from app.engine.last_friday.board.geometry import Board, CamperStep, Layout, ManiacStep, rings
from app.engine.last_friday.pieces import CAMPER_SIDE, COLOURS, MANIAC_SIDE
from tools.camp.geometry import encloses, segments_cross
from tools.camp.plan import CIRCLES
from tools.camp.safe_cycles import campers_safe_cycles, maniacs_safe_cycles

P = TypeVar("P", str, int)


class Camp:
    """A board, and the measures that the requirements share."""

    def __init__(self, board: Board) -> None:
        self.board, self.file, self.outdoors = board, board.survey, board.layout()
        self.lit, self.axed = (board.layout((side,) * len(COLOURS)) for side in (CAMPER_SIDE, MANIAC_SIDE))
        self.opened = self.lit, self.axed
        self.centre = complex(self.file.width, self.file.height) / 2
        self.degrees = Counter(name for edge in self.edges(self.outdoors) for name in edge)

    def at(self, place: str | int, layout: Layout | None = None) -> complex:
        node = (layout or self.lit).nodes[str(place)]
        return complex(node.x, node.y)

    def edges(self, layout: Layout) -> list[tuple[str, str]]:
        trails = [*self.file.trails, *(trail for tile in layout.tiles.values() for trail in tile.trails)]
        return [edge for trail in trails for edge in pairwise(trail)]

    def quarter(self, place: str | int) -> tuple[bool, bool]:
        return self.at(place).real > self.centre.real, self.at(place).imag > self.centre.imag

    @cached_property
    def shore(self) -> list[str]:
        """The nodes of the trail round the water: the face of the map that the piers reach into."""
        links = defaultdict(list)
        for a, b in self.edges(self.outdoors):
            if not {a, b} & set(self.board.pier_dots):
                links[a].append(b)
                links[b].append(a)

        def leftmost(came_from: str, here: str) -> str:
            heading = self.at(here) - self.at(came_from)
            onward = [name for name in links[here] if name != came_from]
            return min(
                onward, key=lambda name: phase((self.at(name) - self.at(here)) / heading), default=here
            )

        walk = [self.file.piers[0].dot, str(self.file.piers[0].circle)]
        while (onward := leftmost(*walk[-2:])) not in walk:
            walk.append(onward)
        return walk[walk.index(onward) :]

    def steps_to_strike(self) -> list[int]:
        """From each of his starts, the steps that he needs to pass over a camper's."""
        starts, steps = set(self.file.camper_starts.values()), self.outdoors.maniac_steps
        striking = [circle for circle in steps if any(starts & {*step.crosses} for step in steps[circle])]
        tables = [_steps_from(start, steps) for start in self.file.maniac_starts]
        return [min(table[circle] for circle in striking) + 1 for table in tables]

    def walks_home(self) -> list[int]:
        """Camper steps from each Welcome dot to each door, the boat always at hand."""
        tables = [_steps_from(dot, self.outdoors.camper_steps) for dot in self.file.welcome_dots]
        return [table[cabin.door] for table in tables for cabin in self.file.cabins.values()]

    def by_quarter(self, ways: Mapping[P, Sequence[P]]) -> list[list[int]]:
        """For each quarter, how many neighbours each of its places has."""
        quarters = defaultdict(list)
        for place, onward in ways.items():
            quarters[self.quarter(place)].append(len(onward))
        return [quarters[quarter] for quarter in sorted(quarters)]


def _steps_from(start: P, steps: Mapping[P, Sequence[CamperStep | ManiacStep]]) -> dict[P, int]:
    """Distances by one of a layout's tables of steps, which include the boat and the swim."""
    outward = rings([start], lambda place: [type(place)(step.to) for step in steps[place]])
    return {place: distance for distance, ring in enumerate(outward) for place in ring}


REQUIREMENTS: dict[str, Callable[[Camp], bool]] = {}


def required(check: Callable[[Camp], bool]) -> Callable[[Camp], bool]:
    REQUIREMENTS[check.__name__.replace("_", " ")] = check
    return check


def missed(board: Board) -> list[str]:
    camp = Camp(board)
    return [name for name, check in REQUIREMENTS.items() if not check(camp)]


@required
def the_circles_are_numbered_1_to_201_with_the_cabins_open(camp: Camp) -> bool:
    return all(sorted(layout.maniac_steps) == list(range(1, CIRCLES + 1)) for layout in camp.opened)


@required
def numbers_run_roughly_in_reading_order(camp: Camp) -> bool:
    places = [camp.at(number) for number in sorted(camp.lit.maniac_steps)]
    downwards = all(later.imag > at.imag for at, later in zip(places, places[34:], strict=False))
    # All but the line ends and a few of the numbers that the rules fix.
    return downwards and sum(later.real > at.real for at, later in pairwise(places)) >= 180


@required
def there_are_300_to_450_dots_however_they_are_counted(camp: Camp) -> bool:
    every = camp.lit.camper_steps | camp.axed.camper_steps
    return len(camp.outdoors.camper_steps) >= 300 and len(every) <= 450


@required
def no_two_trails_cross_without_a_node(camp: Camp) -> bool:
    for layout in camp.opened:
        lines = [(camp.at(a, layout), camp.at(b, layout)) for a, b in camp.edges(layout)]
        reach = max(abs(a - b) for a, b in lines) * 2
        near = ((one, other) for one, other in combinations(lines, 2) if abs(one[0] - other[0]) < reach)
        if any(segments_cross(*one, *other) for one, other in near):
            return False
    return True


@required
def both_sides_can_walk_everywhere(camp: Camp) -> bool:
    return all(
        layout.dot_distances(camp.file.entrance.dot).keys() == layout.camper_steps.keys()
        and layout.circle_distances(camp.file.maniac_starts[0]).keys() == layout.maniac_steps.keys()
        for layout in camp.opened
    )


@required
def the_piers_are_the_only_dead_ends(camp: Camp) -> bool:
    return {name for name, trails in camp.degrees.items() if trails < 2} == set(camp.board.pier_dots)


@required
def no_one_corpse_cuts_the_camp_in_two(camp: Camp) -> bool:
    next_dots = camp.outdoors.next_dots

    def has_a_way_round(corpse: str) -> bool:
        unreached = set(next_dots[corpse])
        for ring in rings([min(unreached)], lambda dot: set(next_dots[dot]) - {corpse}):
            unreached -= set(ring)
            if not unreached:
                return True
        return False

    return all(map(has_a_way_round, next_dots))


@required
def neither_side_has_a_cycle_that_the_other_can_never_touch(camp: Camp) -> bool:
    layouts = camp.outdoors, *camp.opened
    return not any(campers_safe_cycles(layout) or maniacs_safe_cycles(layout) for layout in layouts)


@required
def some_forks_are_dots_and_some_are_circles(camp: Camp) -> bool:
    forks = Counter(camp.file.nodes[name].kind for name, trails in camp.degrees.items() if trails > 2)
    return min(forks["dot"], forks["circle"]) >= 10


@required
def numbers_and_tokens_have_room(camp: Camp) -> bool:
    radius = {"circle": 22, "dot": 13}
    for layout in camp.opened:
        marks = [(complex(n.x, n.y), radius[n.kind]) for n in layout.nodes.values() if n.kind in radius]
        if any(abs(a - b) < r + s for (a, r), (b, s) in combinations(marks, 2)):
            return False
    return True


@required
def a_fast_path_takes_its_side_at_most_half_the_steps_of_the_other(camp: Camp) -> bool:
    edges = set(map(frozenset, camp.edges(camp.outdoors)))
    for path in camp.file.fast_paths:
        own = "dot" if path.favours == "campers" else "circle"
        kinds: list[str] = [camp.file.nodes[name].kind for name in path.nodes]
        joined = set(map(frozenset, pairwise(path.nodes))) <= edges and kinds[0] == kinds[-1] == own
        if not joined or 2 * (kinds.count(own) - 1) > len(kinds) - kinds.count(own):
            return False
    return True


@required
def each_side_has_a_fast_path_in_every_quarter(camp: Camp) -> bool:
    return len({(p.favours, camp.quarter(p.nodes[len(p.nodes) // 2])) for p in camp.file.fast_paths}) == 8


@required
def every_quarter_has_about_as_many_places_and_ways_on(camp: Camp) -> bool:
    sides = camp.by_quarter(camp.outdoors.next_dots), camp.by_quarter(camp.outdoors.next_circles)
    places: list[list[float]] = [[len(quarter) for quarter in side] for side in sides]
    ways = [[mean(quarter) for quarter in side] for side in sides]
    return all(max(figures) <= 1.15 * min(figures) for figures in places + ways)


@required
def a_trail_runs_all_round_the_central_lake_and_its_piers(camp: Camp) -> bool:
    outline = [camp.at(name) for name in camp.shore]
    return abs(sum(outline) / len(outline) - camp.centre) < 60 and all(
        str(pier.circle) in camp.shore
        and encloses(outline, camp.at(pier.dot))
        and encloses(outline, complex(pier.mooring.x, pier.mooring.y))
        for pier in camp.file.piers
    )


@required
def the_piers_are_beside_106_109_111_and_123(camp: Camp) -> bool:
    beside = [camp.outdoors.circles_of[dot] for dot in camp.board.pier_dots]
    return beside == [(106,), (109,), (111,), (123,)] and camp.board.pier_circles == (106, 109, 111, 123)


@required
def the_maniac_starts_on_2_6_132_150_or_196_near_the_rim(camp: Camp) -> bool:
    return camp.file.maniac_starts == (2, 6, 132, 150, 196) and all(
        min(at.real, at.imag, camp.file.width - at.real, camp.file.height - at.imag) < 100
        for at in map(camp.at, camp.file.maniac_starts)
    )


@required
def the_maniac_needs_4_to_7_steps_to_cross_a_campers_start(camp: Camp) -> bool:
    return all(4 <= steps <= 7 for steps in camp.steps_to_strike())


@required
def five_camper_starts_and_ten_welcome_dots_are_different_dots_near_the_lake(camp: Camp) -> bool:
    dots = {*camp.file.camper_starts.values(), *camp.file.welcome_dots}
    counted = tuple(camp.file.camper_starts) == COLOURS and len(camp.file.welcome_dots) == 10
    near = all(min(abs(camp.at(dot) - camp.at(name)) for name in camp.shore) < 150 for dot in dots)
    return counted and len(dots) == 15 and near


@required
def the_entrance_is_at_the_bottom_left_with_a_place_for_each_newcomer(camp: Camp) -> bool:
    at, queue = camp.at(camp.file.entrance.dot), set(camp.file.entrance.queue)
    return at.real < camp.file.width / 5 and at.imag > camp.file.height * 4 / 5 and len(queue) == 5


@required
def every_door_is_at_most_24_steps_from_every_welcome_dot_and_the_median_is_10_to_14(camp: Camp) -> bool:
    walks = camp.walks_home()
    return max(walks) <= 24 and 10 <= median(walks) <= 14


@required
def each_cabin_has_an_axe_circle_by_its_door_and_two_different_interiors(camp: Camp) -> bool:
    return set(camp.file.cabins) == set(COLOURS) and all(
        cabin.axe in camp.outdoors.circles_of[cabin.door]
        and cabin.camper_side.trails != cabin.maniac_side.trails
        and len(camp.lit.dots_in(colour)) >= 3
        and not set(camp.lit.next_dots[cabin.door]).isdisjoint(camp.lit.dots_in(colour))
        and cabin.maniac_side.trapdoor in camp.axed.next_circles[cabin.axe]
        for colour, cabin in camp.file.cabins.items()
    )


@required
def eight_to_twelve_areas_are_named_and_none_is_empty(camp: Camp) -> bool:
    areas = camp.file.areas
    used = {node.area for node in camp.file.nodes.values()} == set(areas)
    return used and 8 <= len({area.name for area in areas.values()}) == len(areas) <= 12
