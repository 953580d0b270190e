import json

import pytest
from typer.testing import CliRunner

from app.bots.simulation import interval
from app.cli import cli


def simulate(line):
    return CliRunner().invoke(cli, ["simulate", *line.split()])


def test_one_seed_gives_the_same_figures_on_any_number_of_cores():
    line = "last-friday --games 6 --seed 4 --bot all=random --json"
    summary = json.loads(simulate(f"{line} --jobs 1").stdout)
    assert summary == json.loads(simulate(f"{line} --jobs 2").stdout)
    assert (summary["games"], summary["finished"], sum(summary["wins"].values())) == (6, 6, 6)
    assert list(summary["wins"]) == ["maniac", "campers"]
    assert list(summary["reached"]) == ["1", "2", "3", "4"]


def test_a_later_bot_overrides_an_earlier_one():
    line = "last-friday --games 4 --jobs 1 --option chapters=1 --json --bot all=random"
    assert json.loads(simulate(f"{line} --bot campers=normal").stdout)["wins"]["campers"] >= 3
    assert simulate(f"{line} --bot campers=normal --bot all=random").stdout == simulate(line).stdout


def test_the_table_gives_intervals():
    assert "95% interval" in simulate("weeping-oaks --games 2 --jobs 1 --bot all=random").stdout
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("chess", "last-friday"),
        ("last-friday --bot purple=easy", "campers"),
        ("last-friday --bot all=genius", "random"),
        ("last-friday --bot easy", "SEAT=LEVEL"),
        ("freddy --option players=9", "3, 4, 5, 6"),
    ],
)
def test_a_mistake_gets_one_line_that_says_what_is_allowed(line, says):
    result = simulate(line)
    assert result.exit_code == 2
    assert says in result.stderr
    assert result.stderr.count("\n") == 1
