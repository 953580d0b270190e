"""The group's record, and games that go on from a replay."""

from random import Random

from sqlalchemy import event

from tests.client import CAMPERS, Person, Table, camp, offered
from tests.serving import eventually


def standings(person):
    return {one["name"]: (one["played"], one["won"]) for one in person.do("GET", "history")["standings"]}


def maniac_of(table):
    return table.host.look()["seats"][0]["holder"]


def test_the_record_lists_each_finished_game_and_adds_them_up(any_server):
    table = camp(any_server)
    director = Person(any_server, table.id, table["Max"].do("PUT", "links/director", {})["director"]["code"])
    assert table.watcher.do("GET", "history")["games"] == []
    assert director.refused("GET", "history") == (403, "read_only")
    any_server.sources.skipped += 60
    table["Max"].do("POST", "concede")
    table["Ben"].do("PATCH", "players/2", {"name": "<b>Benny"})
    cookie = {"cookie": f"friday_token={table['Max'].token}"}
    assert "Ann, &lt;b&gt;Benny</bdi> won" in any_server.http.get("/", headers=cookie).text
    table.host.do("POST", "rematch")
    table.host.do("POST", "start")
    history = table.watcher.do("GET", "history")
    [game] = history["games"]
    assert (game["number"], game["game"], game["winners"]) == (1, "last-friday", ["Ann", "<b>Benny"])
    assert 60 <= game["seconds"] < 120
    assert standings(table.host) == {"Ann": (1, 1), "<b>Benny": (1, 1), "Max": (1, 0)}
    assert (history["standings"][0]["won_as"], history["standings"][0]["counts"]) == (
        {"campers": 1},
        {"survivals": 3},
    )
    for page in (f"/t/{table.id}/history", f"/watch/{table.watch}/history"):
        assert "Ann, &lt;b&gt;Benny</bdi> won" in any_server.http.get(page, headers=cookie).text


def test_a_seat_is_credited_to_whoever_really_played_it(server):
    table = camp(server)
    table.play(Random(0), until=lambda seen: offered(seen, "move"))
    table["Max"].do("DELETE", "seats/maniac")
    table.join("Lee").sit("maniac")
    table.host.do("PUT", "players/2/stand-in", {"bot": "random"})
    table.host.do("POST", "concede")
    table["Lee"].do("DELETE", "players/4")
    assert table.host.do("GET", "history")["games"][0]["winners"] == ["Lee"]
    assert standings(table.host) == {"Lee": (1, 1), "Ann": (1, 0), "Ben": (1, 0), "Max": (1, 0)}


def test_a_rematch_proposes_as_maniac_whoever_has_had_the_fewest_turns(server):
    table, maniacs = camp(server), []
    for number in range(4):
        maniacs.append(maniac_of(table))
        table[maniacs[-1]].do("POST", "concede")
        if number == 1:
            table.join("Lee")
        table.host.do("POST", "rematch")
        table.host.do("POST", "start")
    assert sorted(maniacs) == ["Ann", "Ben", "Lee", "Max"]


def finished(server):
    """A conceded game, its replay's code, and the campers' document at its last step but one."""
    table = camp(server, "1")
    seen = table.play(Random(1), until=lambda seen: seen["view"]["round"] == 2 and offered(seen, "move"))
    table["Max"].do("POST", "concede")
    return table, table.host.do("GET", "links")["replays"]["1"]["code"], seen


def fork(server, code, **body):
    return server.http.post(
        f"/api/replays/{code}/forks", json={"step": 0, "seats": CAMPERS, "name": "Zed"} | body
    )


def last_step(server, code):
    return int(fork(server, code, step=-1).json()["error"]["message"].split()[-1].rstrip("."))


def test_a_fork_goes_on_from_its_step_leaves_the_original_and_does_not_count(server):
    table, code, seen = finished(server)
    before = table.host.look()
    made = fork(server, code, step=last_step(server, code) - 1).json()
    zed = Person(server, made["table"], made["token"])
    now = zed.look()
    assert (now["status"], now["view"], now["seats"][0]["bot"]) == ("playing", seen["view"], "normal")
    assert not [line for line in now["log"] if line["kind"] == "route"]
    while (now := zed.look())["view"]["round"] == 2 and not now["result"]:
        zed.act(eventually(lambda: zed.look()["actions"])[0])
    friend = zed.do("POST", "players", {"invite": made["invite"], "name": "Yan"})["token"]
    Person(server, made["table"], friend).sit("maniac").do("POST", "concede")
    assert zed.do("GET", "history")["games"][0]["forked"]
    assert standings(zed) == {"Zed": (0, 0), "Yan": (0, 0)}
    assert table.host.look() == before


def test_a_fork_for_friends_leaves_their_seats_free(server):
    made = fork(server, finished(server)[1], seats=["red"], bots=False).json()
    seats = Person(server, made["table"], made["token"]).look()["seats"]
    assert [seat["holder"] for seat in seats] == ["Nobody", "Zed", *["Nobody"] * 4]


def test_a_bad_fork_gets_a_clear_refusal(server):
    table, code, _ = finished(server)
    last, playing = last_step(server, code), Table(server, "final-girl", seats={"Ann": ["girl"]})
    for asked, body, refusal in (
        (code, {"step": last + 1}, (422, "no_such_step")),
        (code, {"step": last}, (422, "game_over")),
        (code, {"seats": ["red", "maniac"]}, (422, "two_sides")),
        (code, {"seats": []}, (422, "no_such_seat")),
        (code, {"seats": ["p1"]}, (422, "no_such_seat")),
        (code, {"name": " "}, (422, "no_name")),
        (table.watch, {}, (404, "no_such_replay")),
        (server.runtime.rooms[playing.id].table.played[0].replay, {"seats": ["girl"]}, (403, "not_over")),
    ):
        response = fork(server, asked, **body)
        assert (response.status_code, response.json()["error"]["code"]) == refusal


def test_the_home_page_asks_the_database_no_more_for_many_tables_than_for_one(any_server):
    table, counts = camp(any_server), []
    table["Max"].do("POST", "concede")
    code = table.host.do("GET", "links")["replays"]["1"]["code"]
    cookie = {"cookie": f"friday_token={table['Max'].token}"}
    engine = any_server.runtime.store.database._engine.sync_engine

    def note(connection, cursor, statement, *_):
        counts[-1] += statement.startswith("SELECT") and "moves.state" in statement

    for _ in range(3):
        any_server.http.post(
            f"/replay/{code}/fork", data={"side": "maniac", "others": "friends"}, headers=cookie
        )
    counts.append(0)
    event.listen(engine, "before_cursor_execute", note)
    page = any_server.http.get("/", headers=cookie).text
    event.remove(engine, "before_cursor_execute", note)
    assert page.count('href="/t/') == 4
    assert "Ann, Ben</bdi> won" in page
    assert counts == [1]
