"""Play waits for a database that has gone away, and goes on when it is back."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests import programs
from tests.client import Table
from tests.durability.ledger import actions_of, check_unbroken, duel, hear_all, to_move
from tests.postgres import Postgres
from tests.processes import LONG_RUN, Process
from tests.serving import Server, eventually


@pytest.fixture(scope="module")
def own_postgres():
    with Postgres(programs.postgres_folder(), fsync=True) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def process(own_postgres):
    with Process(own_postgres.url()) as running:
        yield running.ready()


def heading(socket, wanted):
    while not wanted(found := json.loads(socket.recv(timeout=30).partition("\n")[0])):
        pass
    return found


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


@contextmanager
def frozen(postgres):
    """Connections stay open and nothing answers, as when the database's disk hangs."""
    with psycopg.connect(postgres.url()) as connection:
        query = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> %s"
        pids = [postgres.pid, *(pid for (pid,) in connection.execute(query, [connection.info.backend_pid]))]
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


# Waiting out a frozen database takes twenty idle seconds, so that is for the long run.
@pytest.mark.parametrize("outage", [stopped, frozen] if LONG_RUN else [stopped])
def test_play_waits_for_postgres_and_goes_on(own_postgres, process, outage):
    table = duel(process)
    person, (first, *_) = to_move(table.people.values())
    person.act(first)
    person, (second, *_) = to_move(table.people.values())
    with person.page_socket() as page, person.stream() as stream, ThreadPoolExecutor() as pool:
        heading(page, lambda found: "away" not in found)
        stream.recv(timeout=30)
        with outage(own_postgres):
            page.send(json.dumps({"id": second["id"]}))
            health = pool.submit(process.http.get, "/healthz")
            assert person.refused("POST", "actions", {"id": second["id"]}) == (503, "database_away")
            assert health.result().status_code == 503
            told = heading(page, lambda found: "replies" in found)
            assert told["away"]
            assert told["replies"][0]["status"] == 503
        heading(page, lambda found: "away" not in found)
        person.act(second)
        hear_all(stream, person)
    assert actions_of(table) == [first["id"], second["id"]]
    check_unbroken(table)


def test_a_bot_whose_move_could_not_be_stored_plays_on_afterwards(own_postgres):
    with Server(own_postgres.new_database(), bot_delay=0.1) as server:
        table = Table(server, "freddy", {"players": 3}, bots={f"p{n}": "random" for n in (1, 2, 3)})
        with stopped(own_postgres):
            assert table.host.refused("GET") == (503, "database_away")
        played = len(actions_of(table))
        eventually(lambda: len(actions_of(table)) > played + 2)
        check_unbroken(table, "freddy")


def test_a_server_whose_listening_connection_is_killed_listens_again_and_catches_up(postgres, monkeypatch):
    monkeypatch.setattr("app.tables.runtime.sync.POLL_GAP", 3600)  # so that the poll cannot stand in for it
    url, listening = postgres.new_database(), "datname = %s AND query LIKE 'LISTEN%%'"
    name = url.rpartition("/")[2]
    with Server(url) as deaf, psycopg.connect(postgres.url(), autocommit=True) as admin:

        def listeners():
            return admin.execute(f"SELECT pid FROM pg_stat_activity WHERE {listening}", [name]).fetchall()

        [(pid,)] = eventually(listeners)
        with Server(url) as other:
            table = duel(other)
            with table.host.on(deaf).stream() as socket:
                hear_all(socket, table.host)
                admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
                admin.execute("SELECT pg_terminate_backend(%s, 30000)", [pid])
                table.host.say("Said while it could not hear")
                admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
                hear_all(socket, table.host)
                eventually(lambda: len(listeners()) == 2)
                table.host.say("Said afterwards")
                hear_all(socket, table.host)
