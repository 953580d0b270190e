"""Every camp against what docs/last-friday-board.md requires of a board, and the tool that draws them."""

import gzip
import json
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from xml.etree import ElementTree

import pytest

from app.engine.last_friday.board.camps import BOARDS, CAMPS
from app.engine.last_friday.board.geometry import add_board, load_board
from app.engine.last_friday.pieces import CAMPER_SIDE, MANIAC_SIDE
from app.engine.last_friday.state import FIRST_RULES
from tests.last_friday.small_boards import nodes, ring_file
from tools.camp.__main__ import draw, main
from tools.camp.plan import PLANS, BadPlan, read_plan
from tools.camp.requirements import REQUIREMENTS, Camp, missed
from tools.camp.safe_cycles import campers_safe_cycles, maniacs_safe_cycles
from tools.camp.search import find_seed

PICTURES = Path(__file__).parents[2] / "static/last_friday"

every_camp = pytest.mark.parametrize("revision", CAMPS)


@cache
def camp(revision):
    return Camp(load_board(revision))


def test_every_plan_is_a_camp_on_offer():
    assert tuple(sorted(path.stem for path in PLANS.glob("*.toml"))) == CAMPS
    assert CAMPS[:3] == ("camp-1", "camp-2", "camp-3")


@every_camp
@pytest.mark.parametrize("requirement", REQUIREMENTS)
def test_a_camp_meets_the_requirement(revision, requirement):
    assert REQUIREMENTS[requirement](camp(revision))


def test_a_spoilt_board_misses_the_requirements_that_it_breaks():
    board = json.loads((BOARDS / "camp-1.json").read_bytes())
    board["revision"], board["nodes"]["d999"] = "spoilt", {**board["nodes"]["d200"]}
    board["trails"].append(["1", "d999"])
    board["fast_paths"].pop()
    board["camper_starts"]["red"] = board["entrance"]["dot"]
    assert set(missed(add_board(board))) >= {
        "no two trails cross without a node",
        "the piers are the only dead ends",
        "numbers and tokens have room",
        "each side has a fast path in every quarter",
        "five camper starts and ten welcome dots are different dots near the lake",
    }


@every_camp
def test_the_check_finds_the_piers_where_a_camper_may_row_to_and_fro(revision):
    assert campers_safe_cycles(camp(revision).lit, FIRST_RULES) == set(load_board(revision).pier_dots)


def test_the_check_finds_circles_that_no_camper_passes_over():
    spur = ring_file()
    spur |= {"revision": "spur", "trails": [*spur["trails"], ["3", "25", "26"]]}
    spur["nodes"] = nodes(spur["trails"])
    assert maniacs_safe_cycles(add_board(spur).layout()) == {25, 26}


@pytest.mark.parametrize(("revision", "crossings"), [("camp-2", [2, 2]), ("camp-3", [3, 4])])
def test_only_the_planned_trails_cross_a_barrier(revision, crossings):
    board = camp(revision)
    trails = [[board.at(name) for name in trail] for trail in board.file.trails]
    found = [
        sum(any(barrier.distance(at) < 0 for at in trail) for trail in trails)
        for barrier in read_plan(PLANS / f"{revision}.toml").barriers
    ]
    assert found == crossings


@every_camp
def test_the_board_file_and_its_pictures_are_what_the_plan_draws(revision):
    drawn = draw(PLANS / f"{revision}.toml")
    stale = [path.name for path, contents in drawn.items() if path.read_text(encoding="utf-8") != contents]
    assert stale == [], "run python -m tools.camp"


def test_the_released_board_is_unchanged():
    text = (BOARDS / "camp-1.json").read_text(encoding="utf-8")
    assert (
        sha256(text.encode()).hexdigest()
        == "df6db3646ed835bd6219c8f954801e631c03b0de238d0e8ecff7b1826dc8a1b1"
    )


@every_camp
def test_each_cabin_picture_covers_its_frame(revision):
    for colour, cabin in load_board(revision).survey.cabins.items():
        frame = cabin.frame
        for side in CAMPER_SIDE, MANIAC_SIDE:
            view = ElementTree.parse(PICTURES / f"{revision}/{colour}-{side}.svg").getroot().get("viewBox")
            assert list(map(float, view.split())) == [frame.x, frame.y, frame.width, frame.height]


@every_camp
def test_the_scenery_is_light_enough_for_a_phone(revision):
    picture = (PICTURES / f"{revision}.svg").read_bytes()
    assert len(gzip.compress(picture)) < 60_000
    assert b"<filter" not in picture


def plan_file(folder, old="", new=""):
    path = folder / "camp-9.toml"
    path.write_text((PLANS / "camp-1.toml").read_text("utf-8").replace(old, new), "utf-8")
    return path


def test_a_plan_without_a_seed_is_given_the_first_that_passes(tmp_path, capsys):
    path = plan_file(tmp_path, "seed = 9\n")
    main([str(path), "--first-seed", "8"], tmp_path)
    assert "Seed 8 misses: " in capsys.readouterr().out
    assert read_plan(path).seed == 9
    drawn = json.loads((tmp_path / "app/engine/last_friday/boards/camp-9.json").read_bytes())
    assert drawn == json.loads((BOARDS / "camp-1.json").read_bytes()) | {"revision": "camp-9"}


def test_a_search_that_fails_names_what_the_plan_misses():
    plan = read_plan(PLANS / "camp-1.toml")
    with pytest.raises(BadPlan, match=r"each side has a fast path in every quarter \(1\)"):
        find_seed(replace(plan, fast_paths=plan.fast_paths[:4]), [9], print)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("width = 2000", "width = ", "line 3"),
        ("width = 2000", "width = 2000\nwidht = 1", "widht"),
        ("entrance = [250, 1290]", "entrance = [250]", "entrance"),
        ("circle = [655, 735]", "circle = [650, 735]", "pier 106 is not on the shore trail"),
        ("width = 2000", "widht = 2000", "widht: there is no such key"),
        ("width = 2000", "width = 200", "is outside a picture of 200 by"),
        ('"Camp Stillwater"', '""', "name: String should have at least 1"),
        ("red.centre", "rde.centre", "cabins must be red, yellow, green, blue, brown"),
        ("\n132 = ", "\nx = ", "maniac_starts must be 2, 6, 132, 150, 196"),
        ("seed = 9", "dot_spacing = 0", "dot_spacing: Input should be greater than 0"),
        ("seed = 9", "dot_junctions = 900", "dot_junctions: Input should be less"),
        ("seed = 9", "row_ends = [14, 300]", "row_ends must rise to 201"),
        ("seed = 9", "crossings = [[[5, 5], [5, 5]]]", "one point twice in a row"),
        ("seed = 9", 'look.banks = ["#40402f", "#76c52"]', "look.banks.1: '#76c52' is not a colour"),
        (
            "seed = 9",
            'barriers = [{kind = "river", width = -5, line = [[0, 0], [9, 9]]}]',
            "barriers.0.width",
        ),
        ("mooring = [", "mooring = [9", "piers.106: [9775, 782] is outside a picture"),
        ("chapel = {", "casino = {", "no drawing called casino"),
    ],
)
def test_a_bad_plan_is_refused_with_its_fault(tmp_path, capsys, old, new, message):
    with pytest.raises(SystemExit):
        main([str(plan_file(tmp_path, old, new))], tmp_path)
    assert message in capsys.readouterr().err
