"""A damaged row harms only its own table, whose players can go back to its last sound move or leave."""

import asyncio
import json
from random import Random

import pytest
from sqlalchemy import text

from app.engine.registry import GAMES
from app.store import transfer
from app.store.database import blocking_connection, parse_url
from app.tables.export_check import CheckedExport
from tests.client import Table, camp, to_the_maniacs_turn
from tests.durability.ledger import to_move, write
from tests.serving import Server, eventually
from tests.terminal import friday

LAST = "seq = (SELECT max(seq) FROM moves WHERE table_id = :id)"
CUT_STATE = f"UPDATE moves SET state = substr(state, 1, 200) WHERE table_id = :id AND {LAST}"
CUT_DOCUMENT = "UPDATE tables SET document = substr(document, 1, 200) WHERE id = :id"
# Each with whether going back loses the last move.
HARMS = {
    "state": (CUT_STATE, True),
    "last events": (f"UPDATE moves SET events = '[{{' WHERE table_id = :id AND {LAST}", False),
    "witnesses": ("UPDATE moves SET witnesses = 'mani' WHERE table_id = :id AND seq = 2", False),
    "missing row": ("DELETE FROM moves WHERE table_id = :id AND seq = 2", False),
}


def harm(table, statement):
    """Damage a table that is no longer in memory."""
    write(table.server.database_url, text(statement).bindparams(id=table.id))
    table.server.loop.call_soon_threadsafe(table.server.runtime.rooms._listed.pop, table.id, None)


def page(person, path, method="GET"):
    headers = {"Cookie": f"friday_token={person.token}", "Accept": "text/html"}
    return person.server.http.request(method, path, headers=headers)


def rows_of(table):
    with blocking_connection(parse_url(table.server.database_url)) as connection:
        return set(connection.execute(text("SELECT * FROM moves WHERE table_id = :id"), {"id": table.id}))


def looks(table):
    return [person.look() for person in (*table.people.values(), table.watcher)]


def views(documents):
    return [(one["view"], [action["label"] for action in one["actions"]]) for one in documents]


def named(caplog, table):
    return [record for record in caplog.records if f"{table.id} is damaged" in record.getMessage()]


def under_way(server):
    table = camp(server, "1")
    table.play(Random(1), moves=5)
    return table


def finished(server):
    table = under_way(server)
    table["Max"].do("POST", "concede")
    return table


def replay_of(table, number=1):
    return "/replay/" + table.host.do("GET", "links")["replays"][str(number)]["code"]


@pytest.mark.parametrize("kind", HARMS)
def test_a_damaged_table_says_so_and_goes_back_with_nothing_deleted(server, caplog, kind):
    table, (statement, loses_a_move) = under_way(server), HARMS[kind]
    earlier = looks(table)
    table.play(Random(2), moves=1)
    latest = looks(table)
    harm(table, statement)
    stored = rows_of(table)

    for person in table.people.values():
        assert person.refused("GET") == (409, "damaged")
        assert table.id in page(person, "/").text
        assert "Go back to the last sound move" in page(person, f"/t/{table.id}").text
    assert "<button" not in page(table.watcher, f"/watch/{table.watch}").text
    assert table.watcher.refused("POST", "repair") == (403, "read_only")
    [line] = named(caplog, table)
    assert line.exc_info is None

    table["Ben"].do("POST", "repair")
    assert table.host.refused("POST", "repair") == (409, "not_damaged")
    after = looks(table)
    assert views(after) == views(earlier if loses_a_move else latest)
    assert stored < rows_of(table)
    for person, old, older, new in zip(table.people.values(), latest, earlier, after, strict=False):
        assert new["version"] > old["version"]
        assert "Ben took it back" in new["log"][-1]["text"]
        assert person.do("GET", "log")["log"][-len(new["log"]) :] == new["log"]
        assert not {a["id"] for a in new["actions"]} & {a["id"] for a in old["actions"] + older["actions"]}
        for action in old["actions"][:1]:
            assert person.refused("POST", "actions", {"id": action["id"]}) == (409, "stale")

    table.play(Random(3), moves=3)
    table["Max"].do("POST", "concede")
    assert table.host.do("GET", "record")["result"]
    assert table.host.do("GET", "history")["games"][0]["winners"] == ["Ann", "Ben"]
    assert page(table.host, replay_of(table) + "?step=3").status_code == 200
    assert len(named(caplog, table)) == 1


def test_a_move_that_was_undone_is_not_acknowledged_when_it_is_sent_again(server):
    table = camp(server, "1")
    person, (action, *_) = to_move(table.people.values())
    person.act(action)
    harm(table, CUT_STATE)
    person.do("POST", "repair")
    assert person.refused("POST", "actions", {"id": action["id"]}) == (409, "stale")


@pytest.mark.parametrize("loaded_by_a_clock", [False, True])
def test_a_state_that_parses_but_cannot_be_played_is_damage(server, loaded_by_a_clock):
    table = camp(server, "1")
    to_the_maniacs_turn(table)
    harm(table, f"""UPDATE moves SET state = replace(state, '"d1', '"z1') WHERE table_id = :id AND {LAST}""")
    GAMES["last-friday"].load(max(rows_of(table), key=lambda row: row.seq).state)
    with transfer.snapshot(parse_url(server.database_url)) as snapshot:
        export = CheckedExport(snapshot)
        list(export.records([table.id]))
    assert list(export.damaged) == [table.id]
    if loaded_by_a_clock:
        opening = server.runtime.open(table.id, keep=False)
        room = asyncio.run_coroutine_threadsafe(opening, server.loop).result()
        assert room.match
    assert table["Max"].refused("GET") == (409, "damaged")
    assert table["Max"].do("POST", "repair")["status"] == "playing"


def test_a_byte_that_is_not_text_is_damage_and_no_outage(tmp_path, caplog):
    with Server(f"sqlite:///{tmp_path}/db") as server:
        table = under_way(server)
        harm(table, CUT_STATE.replace("200)", "200) || CAST(x'e2' AS TEXT)"))
        assert table.host.refused("GET") == (409, "damaged")
        assert "Damaged" in page(table.host, "/").text
        assert table.host.do("POST", "repair")["status"] == "playing"
    assert "away" not in caplog.text
    assert '"format"' not in caplog.text


def test_a_game_with_no_sound_move_goes_back_to_the_lobby(server):
    table = under_way(server)
    harm(table, "DELETE FROM moves WHERE table_id = :id")
    assert "Damaged" in page(table.host, "/").text
    assert page(table.host, f"/t/{table.id}/repair", "POST").status_code == 303
    assert table.host.look()["status"] == "lobby"
    assert table.host.do("GET", "history")["games"][0]["damaged"]
    assert table.host.do("POST", "start")["actions"] or table["Max"].look()["actions"]


def test_a_damaged_table_can_be_left(server):
    table = under_way(server)
    harm(table, CUT_STATE)
    assert table["Ben"].refused("DELETE", "players/3") == (403, "not_host")
    table["Ben"].do("DELETE", "players/2")
    assert page(table["Max"], f"/t/{table.id}/leave", "POST").status_code == 303
    assert table["Max"].refused("POST", "repair") == (401, "bad_token")
    assert table.host.refused("GET") == (409, "damaged")
    page(table.host, f"/t/{table.id}/leave", "POST")  # its last player
    assert not any(table.id in page(person, "/").text for person in table.people.values())
    assert [player["name"] for player in table.host.do("POST", "repair")["players"]] == ["Ann"]
    table.host.do("POST", "concede")


def test_a_table_whose_document_is_damaged_is_listed_until_it_is_taken_off(server, caplog):
    table = under_way(server)
    harm(table, CUT_DOCUMENT)
    assert "Damaged" in page(table.host, "/").text
    assert "from a backup" in page(table.host, f"/join/{table.invite}").text
    assert table.host.refused("POST", "repair") == (409, "damaged")
    page(table.host, f"/t/{table.id}/leave", "POST")
    assert [table.id in page(table[name], "/").text for name in ("Ann", "Ben")] == [False, True]
    assert len(named(caplog, table)) == 1


@pytest.mark.parametrize(
    "statement",
    [
        f"""UPDATE moves SET state = '{{"format": 99}}' WHERE table_id = :id AND {LAST}""",
        """UPDATE tables SET document = '{"format": 2}' WHERE id = :id""",
    ],
)
def test_a_newer_format_is_not_damage(server, caplog, statement):
    table = under_way(server)
    harm(table, statement)
    assert table.host.refused("GET") == table.host.refused("POST", "repair") == (503, "newer_format")
    assert "Needs a newer server" in page(table.host, "/").text
    assert not named(caplog, table)


def test_a_damaged_message_closes_nothing_and_gains_no_reader(server, caplog):
    table = under_way(server)
    table.host.say("Hello")
    table.host.say("He is by the lake", "campers")
    harm(table, "UPDATE messages SET marks = '[\"8' WHERE table_id = :id AND seq = 0")
    harm(table, "UPDATE messages SET readers = '1 x' WHERE table_id = :id AND seq = 1")
    for chat in (table["Max"].look()["chat"], table["Max"].do("GET", "chat")["chat"]):
        assert [message["text"] for message in chat] == ["Hello (This message is damaged.)"]
    assert len(named(caplog, table)) == 1


def test_damage_to_an_earlier_game_stays_in_that_game(server, caplog):
    table = finished(server)
    table.host.do("POST", "rematch")
    table.host.do("POST", "start")
    table.host.do("POST", "concede")
    harm(table, CUT_STATE + " AND game = 1")
    harm(table, "UPDATE moves SET events = '[' WHERE table_id = :id AND game = 1 AND seq = 1")
    assert [game["damaged"] for game in table.host.do("GET", "history")["games"]] == [True, False]
    assert "is damaged" in page(table.host, f"/t/{table.id}/history").text
    assert [page(table.host, replay_of(table, number)).status_code for number in (1, 2)] == [200, 200]
    assert table.host.refused("GET", "record?number=1") == (409, "damaged")
    assert table.host.refused("GET", "analysis?number=1") == (409, "damaged")
    assert table.host.refused("POST", "repair") == (409, "not_damaged")
    assert len(named(caplog, table)) == 1


def test_a_damaged_step_leaves_the_rest_of_the_replay_and_the_record(server):
    table = finished(server)
    harm(table, "UPDATE moves SET state = substr(state, 1, 200) WHERE table_id = :id AND seq = 1")
    assert [page(table.host, f"{replay_of(table)}?step={n}").status_code for n in range(3)] == [200, 409, 200]
    assert [move["seq"] for move in table.host.do("GET", "record")["moves"] if not move["saved"]] == [1]


def test_a_table_that_went_back_moves_to_another_database(server, tmp_path):
    table, file, target = under_way(server), tmp_path / "export", f"sqlite:///{tmp_path}/db"
    for statement in (
        "DELETE FROM moves WHERE table_id = :id",
        CUT_STATE,
        HARMS["missing row"][0] + " AND game = 2",
    ):
        harm(table, statement)
        if table.host.do("POST", "repair")["status"] == "lobby":
            table.host.do("POST", "start")
        table.play(Random(1), moves=3)
    friday("export", file, "--table", table.id, "--database-url", server.database_url)
    friday("import", file, "--database-url", target)
    with Server(target) as other:
        for person in table.people.values():
            here, there = person.look(), person.on(other).look()
            assert all(here[key] == there[key] for key in ("version", "view", "log", "actions"))


def test_a_damaged_analysis_is_made_again(server):
    table = finished(server)
    analysis = table.host.do("GET", "analysis")
    harm(table, "UPDATE analyses SET document = substr(document, 1, 20) WHERE table_id = :id")
    assert table.host.do("GET", "analysis") == analysis


def test_a_server_that_had_the_table_in_memory_follows_it_back(server):
    table = under_way(server)
    with Server(server.database_url) as other, table.host.stream() as socket:
        socket.recv(10)
        write(server.database_url, text(CUT_STATE).bindparams(id=table.id))
        assert "Damaged" not in page(table.host, "/").text
        there = table["Max"].on(other).do("POST", "repair")
        while "error" not in (frame := json.loads(socket.recv(30))):
            pass  # the table may have changed in other ways first
        assert frame["error"]["code"] == "went_back"
        here = table["Max"].look()
        assert [here[key] for key in ("version", "log", "actions")] == [
            there[key] for key in ("version", "log", "actions")
        ]


def test_bots_play_on_after_going_back(server):
    table = Table(server, options={"chapters": "1"}, seats={"Ann": ["maniac"]}, start=False)
    table.host.do("POST", "start", {"fill": "random"})
    eventually(lambda: table.host.look()["waiting"] == ["maniac"])
    harm(table, "UPDATE moves SET events = '' WHERE table_id = :id AND seq = 0")
    table.host.do("POST", "repair")
    table.play(Random(0), moves=1)
    table.host.do("PUT", "players/1/stand-in", {"bot": "random"})
    count = len(rows_of(table))
    eventually(lambda: len(rows_of(table)) > count + 3)
    table.host.do("DELETE", "players/1/stand-in")
