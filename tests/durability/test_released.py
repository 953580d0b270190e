"""Games stored by each release, which every later version must open, show, replay and play on.

If one of these fails, add an upgrade step to the game. Never make the files of a release again.
"""

import json
import re
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from app.engine.game import UNDO
from app.engine.registry import GAMES
from app.store.schema import moves
from tests.client import Person
from tests.durability.ledger import rows, to_move
from tests.serving import Server
from tests.terminal import friday

RELEASES = sorted(Path(__file__).with_name("released").glob("*.json"))
TABLES = [(path.stem, table) for path in RELEASES for table in json.loads(path.read_text("utf-8"))]
STORED = {f"{release}-{t['game']}-{t['status']}": t for release, t in TABLES if "plans" not in t}
SLOW = {release: table for release, table in TABLES if "plans" in table}


def stored(status):
    return pytest.mark.parametrize(
        "table", [pytest.param(t, id=n) for n, t in STORED.items() if t["status"] == status]
    )


@pytest.fixture(scope="module")
def museum(postgres):
    url = postgres.new_database()
    for path in RELEASES:
        friday("import", path.with_suffix(".jsonl.gz"), DATABASE_URL=url)
    with Server(url) as running:
        yield running


def page(server, address, token=""):
    response = server.http.get(address, headers={"cookie": f"friday_token={token}"})
    assert response.status_code == 200, address
    return response.text


def reopen(server, table):
    """Its players, once each has been shown the game from their own seats."""
    people = [Person(server, table["table"], player["token"]) for player in table["players"]]
    for person, player in zip(people, table["players"], strict=True):
        document = person.look()
        assert (document["status"], document["you"]["seats"]) == (table["status"], player["seats"])
        assert document["log"]
        assert "Is anybody there?" in page(server, f"/t/{person.table}", person.token)
    assert GAMES[table["game"]].title in page(server, f"/watch/{table['watch']}")
    assert GAMES[table["game"]].title in page(server, f"/join/{table['invite']}")
    return people


def test_each_game_is_stored_in_progress_and_finished():
    kinds = {(table["game"], table["status"]) for table in STORED.values()}
    assert kinds == {(game, status) for game in GAMES for status in ("playing", "finished")}


@stored("playing")
def test_a_stored_game_opens_and_plays_on_to_its_end(museum, table):
    people, rng, rules = reopen(museum, table), Random(1), GAMES[table["game"]]
    for _ in range(10):
        person, offered = to_move(people)
        if person:
            person.act(rng.choice(offered))
    # The rest is quicker without the server.
    [(saved,)] = rows(
        museum.database_url,
        select(moves.c.state).where(moves.c.table_id == table["table"]).order_by(moves.c.seq.desc()).limit(1),
    )
    state = rules.load(saved)
    for _ in range(20_000):
        if rules.result(state):
            break
        offered = [
            a for seat in rules.turn(state).seats for a in rules.actions(state, seat) if a.kind != UNDO
        ]
        state = rules.apply(state, rng.choice(offered), {}).state
    assert rules.result(state)


@stored("finished")
def test_a_stored_result_stands_and_its_replay_plays(museum, table):
    host, *_ = reopen(museum, table)
    assert host.do("GET", "record")["result"]["winners"] == table["winners"]
    replay = f"/replay/{host.do('GET', 'links')['replays']['1']['code']}"
    last = int(re.search(r'type="range"[^>]* max="(\d+)"', page(museum, replay))[1])
    steps = {page(museum, f"{replay}/step?step={last * part // 8}") for part in range(9)}
    assert len(steps) > 4
    page(museum, f"{replay}/step?step={last}&side=public")
    body = {"step": last // 2, "seats": table["players"][0]["seats"], "name": "Zed"}
    made = museum.http.post(f"/api/replays/{replay.split('/')[-1]}/forks", json=body).json()
    assert Person(museum, made["table"], made["token"]).look()["status"] != "lobby"
    host.do("POST", "rematch")
    assert host.do("POST", "start")["status"] == "playing"
    host.do("PATCH", "players/1", {"name": "Annie"})
    won = [int(not set(player["seats"]).isdisjoint(table["winners"])) for player in table["players"]]
    standings = sorted(host.do("GET", "history")["standings"], key=lambda one: one["player"])
    assert [(one["played"], one["won"]) for one in standings] == [(1, wins) for wins in won]


@pytest.mark.parametrize("table", SLOW.values(), ids=SLOW)
def test_a_stored_slow_table_keeps_its_plan_and_its_whisper_for_the_campers(museum, table):
    *campers, maniac = [person.look() for person in reopen(museum, table)]
    for document in campers:
        assert {seat: plan["to"] for seat, plan in document["plans"].items()} == table["plans"]
        assert [message["channel"] for message in document["chat"]] == ["table", "campers"]
    assert (maniac["pace"], maniac["plans"], len(maniac["chat"])) == ("slow", {}, 1)
