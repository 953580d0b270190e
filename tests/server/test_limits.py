"""Past a stated limit comes a quick, clear refusal, and six friends never meet one."""

import json
from contextlib import ExitStack
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from app.tables import limits
from tests.client import CAMPERS, Table, camp
from tests.serving import Server

NEW_TABLE = {"game": "final-girl", "name": "Ann"}


@pytest.fixture
def limited(tmp_path):
    with Server(f"sqlite:///{tmp_path}/db", no_rate_limit=False) as server:
        yield server


def statuses(send, times):
    return [send(number).status_code for number in range(times)]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b'{"name": "' + b"a" * limits.BODY_BYTES + b'"}', 413, "too_large"),
        (iter([b" " * 9000] * 5), 413, "too_large"),
        (b"[" * 9 + b"]" * 9, 422, "too_deep"),
        (b"[" * 20_000, 422, "too_deep"),
        (b'{"game": ', 422, "malformed"),
        (b"\xff\xfe\xfd", 422, "malformed"),
        (b'{"game": "freddy", "name": "A\\u0000"}', 422, "malformed"),
        (b'{"game": "freddy", "name": "A\\ud800"}', 422, "malformed"),
        (b'{"game": "freddy", "name": "A", "options": {"players": NaN}}', 422, "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hostile_body_is_refused(server, body, status, code):
    reply = server.http.post("/api/tables", content=body)
    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)


def test_a_large_frame_is_refused_and_a_huge_one_closes_the_socket(server):
    with camp(server).host.page_socket() as socket:
        socket.recv(30)
        socket.send("x" * (limits.BODY_BYTES + 1))
        assert json.loads(socket.recv(30))["replies"][0]["status"] == 413
        socket.send("x" * (3 * limits.BODY_BYTES))
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv(30)


def test_a_table_takes_only_so_many_players(server):
    table = Table(server, start=False)
    for number in range(limits.PLAYERS - 1):
        table.join(f"Friend {number}")
    assert table.host.refused("POST", "players", {"invite": table.invite, "name": "Lee"}) == (
        409,
        "table_full",
    )


def test_sockets_are_limited_and_spectators_cannot_crowd_out_a_player(server, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATOR_SOCKETS", 3)
    table = camp(server)
    with ExitStack() as stack:
        for person, most in ((table.watcher, 3), (table.host, limits.PLAYER_SOCKETS)):
            firsts = [json.loads(stack.enter_context(person.stream()).recv(30)) for _ in range(most + 1)]
            assert ["error" in first for first in firsts] == [False] * most + [True]
            assert firsts[-1]["error"]["code"] == "too_many_sockets"


def test_new_tables_are_limited_whatever_address_the_client_claims(limited):
    def make(number):
        return limited.http.post(
            "/api/tables", json=NEW_TABLE, headers={"X-Forwarded-For": f"192.0.2.{number}"}
        )

    assert statuses(make, limits.NEW_TABLES.amount + 1)[-2:] == [201, 429]


def test_a_trusted_proxy_tells_its_clients_apart(tmp_path):
    with Server(f"sqlite:///{tmp_path}/db", no_rate_limit=False, trusted_proxies="127.0.0.1") as server:

        def make(client):
            return server.http.post("/api/tables", json=NEW_TABLE, headers={"X-Forwarded-For": client})

        assert statuses(lambda _: make("192.0.2.1"), limits.NEW_TABLES.amount + 1)[-1] == 429
        assert make("192.0.2.2").status_code == 201


def test_joins_and_messages_are_limited(limited):
    table = camp(limited)
    said = statuses(lambda _: table.host.request("POST", "chat", {"text": "hi"}), 3 * limits.MESSAGES.amount)
    assert said[0] == 200
    assert 429 in said
    assert table["Ben"].say("slow down")
    guess = {"invite": "guess", "name": "Eve"}
    assert statuses(lambda _: table.host.request("POST", "players", guess), limits.JOINS.amount)[-1] == 429


def test_six_friends_behind_one_address_meet_no_limit(limited):
    table = Table(limited, options={"chapters": "1"}, seats={seat: [seat] for seat in ["maniac", *CAMPERS]})
    for person in table.people.values():
        for _ in range(8):
            person.say("good evening")
    assert table.play(Random(1), moves=100)["view"]["round"] > 3
