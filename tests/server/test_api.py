"""Making a table and playing at it, through the JSON API."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from app.engine.registry import GAMES
from app.web.routes.schemas import Document
from tests.client import CAMPERS, Person, Table, camp, offered, to_the_maniacs_turn
from tests.serving import Server, eventually


def first_walk(table):
    return table.play(Random(0), until=lambda seen: offered(seen, "move"))


def test_a_game_is_played_to_its_end_and_then_gives_up_its_record(any_server):
    any_server.sources.fixed_seed = 1
    table = camp(any_server, "2")
    table["Ann"].say("a private whisper", "campers")
    assert table.watcher.refused("GET", "record") == (403, "not_over")
    end = table.play(Random(1))
    Document.model_validate(end)
    assert end["status"] == "finished"
    assert end["result"]["winners"] in (["maniac"], CAMPERS)
    record = table.watcher.do("GET", "record")
    assert record["result"]["winners"] == end["result"]["winners"]
    assert any(move["saved"]["state"]["circle"] for move in record["moves"])
    assert "a private whisper" not in json.dumps(record)


@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_every_game_by_themselves(server, game):
    seats = [seat.id for seat in GAMES[game].seats(GAMES[game].settle({}))]
    table = Table(server, game, bots=dict.fromkeys(seats, "random"))
    eventually(lambda: server.runtime.rooms[table.id].match.result, 120)
    assert Document.model_validate(table.watcher.look()).status == "finished"


def test_the_lobby_has_no_view_and_no_actions(any_server):
    table = camp(any_server, start=False)
    seen = table.host.look()
    Document.model_validate(seen)
    assert (seen["status"], seen["view"], seen["actions"], seen["result"]) == ("lobby", None, [], None)
    assert table.host.refused("POST", "actions", {"id": "1-red-0-end"}) == (409, "not_playing")


def test_only_the_host_starts_and_only_a_full_table(any_server):
    table = Table(any_server, seats={"Ann": CAMPERS, "Max": []}, start=False)
    assert table.host.refused("POST", "start") == (409, "empty_seats")
    assert table["Max"].sit("maniac").refused("POST", "start") == (403, "not_host")
    assert table.host.do("POST", "start")["status"] == "playing"
    assert table.host.refused("POST", "start") == (409, "started")


def test_starting_can_share_out_the_free_campers_and_seat_bots_in_the_rest(server):
    table = Table(server, seats={"Ann": ["red"], "Ben": ["blue"]}, start=False)
    seats = table.host.do("POST", "start", {"fill": "random"})["seats"]
    assert seats[0]["bot"] == "random"
    assert sorted(seat["holder"] for seat in seats[1:]) == ["Ann", "Ann", "Ann", "Ben", "Ben"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess", "name": "Ann"}, "no_such_game"),
        ({"game": "last-friday", "name": " \u200b "}, "no_name"),
        ({"game": "last-friday", "name": "A" * 33}, "name_too_long"),
        ({"game": "last-friday", "name": "Ann", "options": {"chapters": "5"}}, "bad_option"),
        ({"game": "freddy", "name": "Ann", "options": {"players": 2}}, "bad_option"),
        ({"game": "freddy", "name": "Ann", "options": {"colour": "red"}}, "bad_option"),
        ({"game": "last-friday"}, "malformed"),
        ([], "malformed"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, body, code):
    reply = server.http.post("/api/tables", json=body)
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, code)


@pytest.mark.parametrize("value", [True, None, 1.5, [1]])
def test_an_option_of_the_wrong_type_is_refused_with_its_choices(server, value):
    options, table = {"options": {"handicap": value}}, Table(server, start=False)
    made = server.http.post("/api/tables", json={"game": "last-friday", "name": "Ann"} | options)
    changed = server.http.patch(
        f"/api/tables/{table.id}", json=options, headers={"Authorization": f"Bearer {table.host.token}"}
    )
    refusal = {"code": "bad_option", "message": "The option 'handicap' must be one of: -2, -1, 0, 1, 2."}
    for reply in made, changed:
        assert (reply.status_code, reply.json()["error"]) == (422, refusal)


def test_names_in_any_script_are_kept_and_twins_are_told_apart(any_server):
    names = ["美咲", "Åsa", "ليلى", "<b>Bob</b>", "Ann"]
    table = Table(any_server, start=False)
    for name in names:
        Person(any_server, table.id, None).do("POST", "players", {"invite": table.invite, "name": name})
    assert [player["name"] for player in table.host.look()["players"]] == ["Ann", *names[:-1], "Ann 2"]


def test_an_action_sent_twice_takes_effect_once(any_server):
    table = camp(any_server)
    move = offered(first_walk(table), "move")[0]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(table["Ann"].act, [move] * 4))
    assert all(reply == replies[0] for reply in replies)
    assert table["Ann"].act(move) == replies[0]
    assert table["Ann"].refused("POST", "actions", {"id": move["id"], "args": {"end": True}})[0] == 409


def test_stale_foreign_and_made_up_actions_change_nothing(any_server):
    table = camp(any_server)
    chosen, other = offered(first_walk(table), "move")[:2]
    assert table["Ben"].refused("POST", "actions", {"id": chosen["id"]}) == (403, "not_your_seat")
    assert table.watcher.refused("POST", "actions", {"id": chosen["id"]}) == (403, "spectator")
    assert table["Ann"].refused("POST", "actions", {"id": chosen["id"], "args": {"fly": 1}}) == (
        422,
        "malformed",
    )
    before = table["Ann"].act(chosen)
    assert table["Ann"].refused("POST", "actions", {"id": other["id"]}) == (409, "stale")
    assert table["Ann"].refused("POST", "actions", {"id": "nonsense"}) == (422, "not_offered")
    assert table["Ben"].refused("POST", "actions", {"id": "1-brown-99-end"}) == (422, "not_offered")
    assert table["Ann"].look() == before


def test_a_take_back_makes_the_earlier_ids_stale(server):
    table = camp(server)
    first, second = offered(to_the_maniacs_turn(table), "start")[:2]
    table["Max"].act(offered(table["Max"].act(first), "undo")[0])
    assert table["Max"].refused("POST", "actions", {"id": second["id"]}) == (409, "stale")


def test_the_maniacs_draft_moves_no_version_but_his_own(any_server):
    table = camp(any_server)
    seen = to_the_maniacs_turn(table)
    before = table["Ann"].look(), table.watcher.look()
    after = table["Max"].act(offered(seen, "start")[0])
    assert after["version"] > seen["version"]
    assert after["view"]["position"] in (2, 6, 132, 150, 196)
    assert (table["Ann"].look(), table.watcher.look()) == before
    assert "position" not in before[0]["view"]


def test_a_teams_choice_goes_to_its_first_human(server):
    seats = {"Max": ["maniac"], "Ann": ["green"], "Ben": ["blue", "brown"]}
    table = Table(server, "last-friday", {"chapters": "2"}, seats, bots={"red": "random", "yellow": "random"})
    seen = table.play(Random(0), until=lambda seen: seen["actions"][0]["shared"], moves=200)
    assert {action["seat"] for action in seen["actions"]} == {"green"}
    assert not table["Ben"].look()["actions"]


def test_the_log_is_paged_by_a_cursor_that_counts_only_what_the_viewer_may_know(any_server):
    table = camp(any_server)
    table.play(Random(3), moves=150)
    for person in (table["Max"], table.watcher):
        lines = person.look()["log"]
        assert lines[0]["n"] > 0
        while lines[0]["n"]:
            lines = person.do("GET", f"log?before={lines[0]['n']}&limit=25")["log"] + lines
        assert [line["n"] for line in lines] == list(range(len(lines)))
        assert lines == person.do("GET", "log?limit=500")["log"]


def test_the_stream_sends_the_document_now_and_at_each_change(any_server):
    table = camp(any_server)
    with table["Ben"].stream() as socket:
        assert json.loads(socket.recv(30)) == table["Ben"].look()
        for turn in range(3):
            table["Ann"].say(f"message {turn}")
            assert json.loads(socket.recv(30)) == table["Ben"].look()


def test_the_stream_refuses_a_bad_token_with_the_cause(server):
    with Person(server, camp(server).id, "guess").stream() as socket:
        assert json.loads(socket.recv(30))["error"]["code"] == "bad_token"
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.recv(30)


def test_a_restart_resumes_the_same_seat_at_the_same_decision(database_url):
    with Server(database_url) as server:
        table = camp(server)
        table["Max"].act(offered(to_the_maniacs_turn(table), "start")[0])
        table["Ann"].say("psst", "campers")
        before = [person.request("GET").text for person in table.people.values()]
    with Server(database_url) as server:
        assert [person.on(server).request("GET").text for person in table.people.values()] == before


def test_a_hint_is_an_offered_action_and_nobody_else_can_tell(server):
    table = camp(server)
    seen, before = first_walk(table), table["Max"].look()
    assert table["Ann"].do("POST", "hint")["id"] in [action["id"] for action in seen["actions"]]
    assert table["Ben"].refused("POST", "hint") == (409, "not_your_turn")
    assert table["Max"].look() == before


def test_the_maniacs_hints_cannot_be_learnt_at_another_table(server):
    def hinted_layout():
        table = camp(server)
        table.play(Random(0), until=lambda seen: offered(seen, "welcome"))
        first, again = (table["Max"].do("POST", "hint")["args"] for _ in range(2))
        assert first == again
        return str(first)

    server.sources.fixed_seed = 1
    assert len({hinted_layout() for _ in range(3)}) > 1


def test_the_prompt_says_when_the_seat_on_turn_is_empty(server):
    table = camp(server)
    first_walk(table)
    table["Ann"].do("DELETE", "seats/red")
    page = server.http.get(f"/t/{table.id}", headers={"Cookie": f"friday_token={table['Max'].token}"})
    assert "Waiting for someone to take the empty seat." in page.text


def test_unknown_things_are_404(any_server):
    table = camp(any_server, start=False)
    assert Person(any_server, "nowhere", "x").refused("GET") == (404, "no_such_table")
    assert table.host.refused("PUT", "seats/purple", {}) == (404, "no_such_seat")
    assert table.host.refused("GET", "nothing") == (404, "not_found")
    assert any_server.http.get("/healthz").status_code == 200


def test_a_games_own_refusal_reaches_the_player(server):
    ann = Table(server, "final-girl", seats={"Ann": ["girl"]}).host
    error = ann.request("POST", "actions", {"id": "1-girl-0-undo"}).json()["error"]
    assert error == {"code": "not_offered", "message": "Nothing can be taken back past a roll or a reveal."}
