"""The analysis and the picture of a finished game, over HTTP."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from xml.etree import ElementTree

from limits import parse
from sqlalchemy import select

from app.store.schema import analyses
from app.tables import limits
from tests.client import Table, camp
from tests.durability.ledger import rows
from tests.serving import Server


def conceded(server, moves=60):
    table = camp(server, "1")
    table.play(Random(0), moves=moves)
    table["Max"].do("POST", "concede")
    return table


def replay_of(table):
    return f"/replay/{table.host.do('GET', 'links')['replays']['1']['code']}"


def test_it_is_refused_until_the_game_is_over_and_stays_after_a_rematch(server):
    table = camp(server, "1")
    table.play(Random(0), moves=60)
    for person in table["Max"], table.watcher:
        assert person.refused("GET", "analysis") == (403, "not_over")
    table["Max"].do("POST", "concede")
    analysis = table.watcher.do("GET", "analysis")
    assert analysis["chances"][-1]["maniac"] == 0
    assert len(analysis["turning_points"]) == 3
    assert {note["player"] for note in analysis["turning_points"]} <= {"Ann", "Ben", "Max"}
    assert server.http.get(f"{replay_of(table)}/analysis").json() == analysis
    table.host.do("POST", "rematch")
    assert table.host.refused("GET", "analysis") == (403, "not_over")
    assert table.host.refused("GET", "analysis?number=3") == (404, "no_such_game")
    assert table.host.do("GET", "analysis?number=1") == analysis


def test_two_servers_asked_at_once_store_one_and_then_only_read_it(server, monkeypatch):
    table = conceded(server)
    with Server(server.database_url) as other, ThreadPoolExecutor() as threads:
        people = [table.host, table.watcher, table.host.on(other), table.watcher.on(other)]
        first, *rest = threads.map(lambda person: person.do("GET", "analysis"), people)
    assert rest == [first] * 3
    assert len(rows(server.database_url, select(analyses).where(analyses.c.table_id == table.id))) == 1
    monkeypatch.setattr(server.runtime.bot_pool, "run", None)
    assert table.host.do("GET", "analysis") == first


def test_a_failed_analysis_says_so_and_can_be_asked_for_again(server, monkeypatch):
    table = conceded(server, moves=1)
    with monkeypatch.context() as broken:
        broken.setattr(server.runtime.bot_pool, "run", None)
        assert table.host.refused("GET", "analysis") == (503, "analysis_failed")
    assert table.host.do("GET", "analysis")["chances"]


def test_beginning_one_counts_against_a_limit_and_reading_it_again_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES", parse("1 per hour"))
    with Server(f"sqlite:///{tmp_path}/friday.sqlite3", no_rate_limit=False) as server:
        one, another = conceded(server, moves=1), conceded(server, moves=1)
        assert one.host.do("GET", "analysis") == one.host.do("GET", "analysis")
        assert another.host.refused("GET", "analysis") == (429, "too_fast")
        assert server.http.get(f"{replay_of(another)}/analysis").status_code == 429


def test_names_are_data_beside_the_drawing_and_never_in_it(server):
    name = "<b>&שרה"
    table = Table(
        server, seats={name: ["red", "yellow"], "Ben": ["green", "blue", "brown"], "Max": ["maniac"]}
    )
    table["Max"].do("POST", "concede")
    picture = server.http.get(f"{replay_of(table)}/picture").json()
    assert picture["caption"]["credits"] == [
        {"name": "Max", "role": "The maniac", "won": False},
        {"name": name, "role": "Campers: red, yellow", "won": True},
        {"name": "Ben", "role": "Campers: green, blue, brown", "won": True},
    ]
    assert "שרה" not in "".join(ElementTree.fromstring(picture["art"]).itertext())
