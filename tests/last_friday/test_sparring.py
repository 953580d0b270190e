"""The league of sparring strategies, and the search for new ones."""

import json
from random import Random

import pytest
from typer.testing import CliRunner

from app.bots.simulation import outcomes
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.pieces import COLOURS, MANIAC
from tools.sparring.__main__ import cli
from tools.sparring.keys import search
from tools.sparring.league import STRATEGIES


def states(name, chapter, seed=0, **options):
    strategy, options = STRATEGIES[name], GAME.settle({"chapters": chapter, **options})
    bots = {seat.id: strategy.bot if seat.side == strategy.side else "normal" for seat in GAME.seats(options)}
    return (outcome.state for outcome in outcomes(GAME, options, bots, seed))


@pytest.mark.parametrize(("index", "name"), list(enumerate(STRATEGIES)))
def test_each_strategy_finishes_a_chapter(index, name):
    options = {
        "camp": f"camp-{index % 3 + 1}",
        "order": ["printed", "free"][index % 2],
        "handicap": index % 5 - 2,
    }
    *_, last = states(name, STRATEGIES[name].chapters[-1], **options)
    assert GAME.result(last)


def test_the_sealed_maniac_starts_where_nobody_can_walk():
    state = next(state for state in states("sealed", 2) if state.circle)
    corpses, reached = set(state.dots_with("corpse")), list(state.layout.dots_of[state.circle])
    for dot in reached:
        reached += [near for near in state.layout.next_dots[dot] if near not in {*reached, *corpses}]
    assert state.layout.board.survey.entrance.dot not in reached


def test_the_search_finds_the_placings_that_gain_through_noise():
    board, luck = load_board(), Random(1)
    good = dict(zip(board.survey.welcome_dots[3:], ["owner", *COLOURS, "owner"], strict=True))

    def margin(hiding):
        return len(hiding.items() & good.items()) + luck.gauss(0, 1)

    assert search(board, margin, 1000, Random(0)) == good


def test_the_search_prints_a_whole_layout_and_its_wins():
    layout, wins = CliRunner().invoke(cli, ["keys", "--tries", "1", "--games", "1"]).output.splitlines()
    assert sorted(json.loads(layout).values()) == sorted([*COLOURS, "owner", "owner"])
    assert wins.startswith("On fresh seeds: ")


def test_the_command_prints_a_line_for_each_chapter():
    lines = CliRunner().invoke(cli, ["league", "runner", "--games", "1"]).output.splitlines()
    assert [line.partition(":")[0] for line in lines] == [f"runner ({MANIAC}), chapter {n}" for n in (2, 4)]


@pytest.mark.parametrize("words", [["nobody"], ["--level", "nobody"], ["--camp", "nowhere"]])
def test_the_command_refuses_what_does_not_exist(words):
    assert CliRunner().invoke(cli, ["league", *words]).exit_code == 2


def test_the_search_of_cabins_plays_every_pair_and_keeps_the_hopeless_ones(monkeypatch, tmp_path):
    kept = tmp_path / "pairs.json"
    kept.write_text('{"camp-2": []}')
    monkeypatch.setattr("tools.sparring.__main__.HOPELESS_HUNTS", kept)
    lines = CliRunner().invoke(cli, ["cabins", "--games", "1", "--keep"]).output.splitlines()
    won = [line.partition(":")[0].split(" and ") for line in lines if ": 1/1" in line]
    assert (len(lines), json.loads(kept.read_text())) == (10, {"camp-2": [], "camp-1": won})
