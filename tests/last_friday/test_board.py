"""Camp Stillwater against what docs/last-friday-board.md requires of a board."""

import gzip
from cmath import phase
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path
from statistics import mean, median
from xml.etree import ElementTree

import pytest

from app.engine.last_friday.board.geometry import add_board, load_board, rings
from app.engine.last_friday.pieces import CAMPER_SIDE, COLOURS, MANIAC_SIDE
from app.engine.last_friday.state import FIRST_RULES
from tests.last_friday.small_boards import nodes, ring_file
from tools.camp.__main__ import draw
from tools.camp.geometry import encloses, segments_cross
from tools.camp.safe_cycles import campers_safe_cycles, maniacs_safe_cycles

BOARD = load_board("camp-1")
CAMP = BOARD.survey
OUTDOORS = BOARD.layout()
LIT, AXED = BOARD.layout((CAMPER_SIDE,) * 5), BOARD.layout((MANIAC_SIDE,) * 5)
CENTRE = complex(CAMP.width, CAMP.height) / 2
PICTURES = Path(__file__).parents[2] / "static/last_friday"

either_side = pytest.mark.parametrize("layout", [LIT, AXED], ids=[CAMPER_SIDE, MANIAC_SIDE])


def at(place, layout=LIT):
    node = layout.nodes[str(place)]
    return complex(node.x, node.y)


def edges(layout):
    trails = [*CAMP.trails, *(trail for tile in layout.tiles.values() for trail in tile.trails)]
    return [edge for trail in trails for edge in pairwise(trail)]


def degrees(layout):
    return Counter(name for edge in edges(layout) for name in edge)


def quarter(place):
    return at(place).real > CENTRE.real, at(place).imag > CENTRE.imag


def steps_from(start, steps):
    """Distances by one of a layout's tables of steps, which include the boat and the swim."""
    outward = rings([start], lambda place: [step.to for step in steps[place]])
    return {place: distance for distance, ring in enumerate(outward) for place in ring}


def shore():
    """The nodes of the trail that runs round the water: the face of the map that the piers reach into."""
    links = {name: [] for name in CAMP.nodes}
    for a, b in edges(OUTDOORS):
        if not {a, b} & set(BOARD.pier_dots):
            links[a].append(b)
            links[b].append(a)

    def leftmost(came_from, here):
        turns = {n: (at(n) - at(here)) / (at(here) - at(came_from)) for n in links[here] if n != came_from}
        return min(turns, key=lambda name: phase(turns[name]))

    walk = [CAMP.piers[0].dot, str(CAMP.piers[0].circle)]
    while (onward := leftmost(*walk[-2:])) not in walk:
        walk.append(onward)
    return walk[walk.index(onward) :]


def from_shore(place):
    return min(abs(at(place) - at(name)) for name in SHORE)


SHORE = shore()


@either_side
def test_the_circles_are_numbered_1_to_201_with_the_cabins_open(layout):
    assert sorted(layout.maniac_steps) == list(range(1, 202))


def test_numbers_run_roughly_in_reading_order():
    for number in range(1, 202 - 34):
        assert at(number + 34).imag > at(number).imag
    rightwards = sum(at(number + 1).real > at(number).real for number in range(1, 201))
    assert rightwards >= 180  # all but the line ends and a few of the numbers that the rules fix


def test_there_are_300_to_450_dots_however_they_are_counted():
    assert len(OUTDOORS.camper_steps) >= 300
    assert len(LIT.camper_steps | AXED.camper_steps) <= 450


@either_side
def test_no_two_trails_cross_without_a_node(layout):
    lines = [(at(a, layout), at(b, layout)) for a, b in edges(layout)]
    reach = max(abs(a - b) for a, b in lines) * 2
    near = ((one, other) for one, other in combinations(lines, 2) if abs(one[0] - other[0]) < reach)
    assert [pair for pair in near if segments_cross(*pair[0], *pair[1])] == []


@either_side
def test_both_sides_can_walk_everywhere(layout):
    assert layout.dot_distances(CAMP.entrance.dot).keys() == layout.camper_steps.keys()
    assert layout.circle_distances(2).keys() == layout.maniac_steps.keys()


def test_the_piers_are_the_only_dead_ends():
    assert {name for name, trails in degrees(OUTDOORS).items() if trails < 2} == set(BOARD.pier_dots)


def test_no_one_corpse_cuts_the_camp_in_two():
    for corpse, beside in OUTDOORS.next_dots.items():
        unreached = set(beside)
        for ring in rings([min(beside)], lambda dot, c=corpse: set(OUTDOORS.next_dots[dot]) - {c}):
            unreached -= set(ring)
            if not unreached:
                break
        assert not unreached, corpse


@either_side
def test_neither_side_has_a_cycle_that_the_other_can_never_touch(layout):
    assert campers_safe_cycles(layout) == set()
    assert maniacs_safe_cycles(layout) == set()


def test_the_check_finds_the_piers_where_a_camper_may_row_to_and_fro():
    assert campers_safe_cycles(LIT, FIRST_RULES) == set(BOARD.pier_dots)


def test_the_check_finds_circles_that_no_camper_passes_over():
    spur = ring_file()
    spur |= {"revision": "spur", "trails": [*spur["trails"], ["3", "25", "26"]]}
    spur["nodes"] = nodes(spur["trails"])
    assert maniacs_safe_cycles(add_board(spur).layout()) == {25, 26}


def test_some_forks_are_dots_and_some_are_circles():
    forks = Counter(CAMP.nodes[name].kind for name, trails in degrees(OUTDOORS).items() if trails > 2)
    assert forks["dot"] >= 10
    assert forks["circle"] >= 10


@either_side
def test_numbers_and_tokens_have_room(layout):
    radius = {"circle": 22, "dot": 13}
    marks = [(at(name, layout), radius[n.kind]) for name, n in layout.nodes.items() if n.kind in radius]
    assert [(a, b) for (a, r), (b, s) in combinations(marks, 2) if abs(a - b) < r + s] == []


@pytest.mark.parametrize("path", CAMP.fast_paths, ids=lambda path: f"{path.favours}-{path.nodes[0]}")
def test_a_fast_path_takes_its_side_at_most_half_the_steps_of_the_other(path):
    assert set(map(frozenset, pairwise(path.nodes))) <= set(map(frozenset, edges(OUTDOORS)))
    own = "dot" if path.favours == "campers" else "circle"
    kinds = [CAMP.nodes[name].kind for name in path.nodes]
    assert kinds[0] == kinds[-1] == own
    assert 2 * (kinds.count(own) - 1) <= len(kinds) - kinds.count(own)


@pytest.mark.parametrize("side", ["campers", "maniac"])
def test_each_side_has_a_fast_path_in_every_quarter(side):
    middles = [path.nodes[len(path.nodes) // 2] for path in CAMP.fast_paths if path.favours == side]
    assert len({quarter(name) for name in middles}) == 4


@pytest.mark.parametrize("ways", [OUTDOORS.next_dots, OUTDOORS.next_circles], ids=["campers", "maniac"])
def test_every_quarter_has_about_as_many_places_and_ways_on(ways):
    quarters = {}
    for place, onward in ways.items():
        quarters.setdefault(quarter(place), []).append(len(onward))
    for measure in len, mean:
        figures = [measure(choices) for choices in quarters.values()]
        assert max(figures) <= 1.15 * min(figures)


def test_a_trail_runs_all_round_the_central_lake_and_its_piers():
    outline = [at(name) for name in SHORE]
    assert abs(sum(outline) / len(outline) - CENTRE) < 60
    for pier in CAMP.piers:
        assert str(pier.circle) in SHORE
        assert encloses(outline, at(pier.dot))
        assert encloses(outline, complex(pier.mooring.x, pier.mooring.y))


def test_the_piers_are_beside_106_109_111_and_123():
    assert [OUTDOORS.circles_of[dot] for dot in BOARD.pier_dots] == [(106,), (109,), (111,), (123,)]
    assert BOARD.pier_circles == (106, 109, 111, 123)


def test_the_maniac_starts_on_2_6_132_150_or_196_near_the_rim():
    assert CAMP.maniac_starts == (2, 6, 132, 150, 196)
    for start in map(at, CAMP.maniac_starts):
        assert min(start.real, start.imag, CAMP.width - start.real, CAMP.height - start.imag) < 100


@pytest.mark.parametrize("start", CAMP.maniac_starts)
def test_the_maniac_needs_4_to_7_steps_to_cross_a_campers_start(start):
    distances = steps_from(start, OUTDOORS.maniac_steps)
    starts = set(CAMP.camper_starts.values())
    striking = [c for c, steps in OUTDOORS.maniac_steps.items() if any(starts & {*s.crosses} for s in steps)]
    assert 4 <= min(distances[circle] for circle in striking) + 1 <= 7


def test_five_camper_starts_and_ten_welcome_dots_are_different_dots_near_the_lake():
    assert tuple(CAMP.camper_starts) == COLOURS
    assert len(CAMP.welcome_dots) == 10
    dots = {*CAMP.camper_starts.values(), *CAMP.welcome_dots}
    assert len(dots) == 15
    assert max(map(from_shore, dots)) < 150


def test_the_entrance_is_at_the_bottom_left_with_a_place_for_each_newcomer():
    assert at(CAMP.entrance.dot).real < CAMP.width / 5
    assert at(CAMP.entrance.dot).imag > CAMP.height * 4 / 5
    assert len(set(CAMP.entrance.queue)) == 5


def test_every_door_is_at_most_24_steps_from_every_welcome_dot_and_the_median_is_10_to_14():
    tables = [steps_from(dot, OUTDOORS.camper_steps) for dot in CAMP.welcome_dots]
    walks = [table[cabin.door] for table in tables for cabin in CAMP.cabins.values()]
    assert max(walks) <= 24
    assert 10 <= median(walks) <= 14


@pytest.mark.parametrize("colour", COLOURS)
def test_a_cabin_has_an_axe_circle_by_its_door_and_two_different_interiors(colour):
    cabin = CAMP.cabins[colour]
    assert cabin.axe in OUTDOORS.circles_of[cabin.door]
    assert cabin.camper_side.trails != cabin.maniac_side.trails
    assert len(LIT.dots_in(colour)) >= 3
    assert set(LIT.next_dots[cabin.door]) & set(LIT.dots_in(colour))
    assert cabin.maniac_side.trapdoor in AXED.next_circles[cabin.axe]


def test_eight_to_twelve_areas_are_named_and_none_is_empty():
    assert 8 <= len({area.name for area in CAMP.areas.values()}) == len(CAMP.areas) <= 12
    assert {node.area for node in CAMP.nodes.values()} == set(CAMP.areas)


def test_the_board_file_and_its_pictures_are_what_the_plan_draws():
    stale = [path.name for path, contents in draw().items() if path.read_text(encoding="utf-8") != contents]
    assert stale == [], "run python -m tools.camp"


def test_each_cabin_picture_covers_its_frame():
    for colour, cabin in CAMP.cabins.items():
        frame = cabin.frame
        for side in CAMPER_SIDE, MANIAC_SIDE:
            view = ElementTree.parse(PICTURES / f"camp-1/{colour}-{side}.svg").getroot().get("viewBox")
            assert list(map(float, view.split())) == [frame.x, frame.y, frame.width, frame.height]


def test_the_scenery_is_light_enough_for_a_phone():
    picture = (PICTURES / "camp-1.svg").read_bytes()
    assert len(gzip.compress(picture)) < 60_000
    assert b"<filter" not in picture
