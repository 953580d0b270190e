"""A full disk, a damaged file and a second server on one file are each named for what they are, once."""

import asyncio
import os
import sqlite3
from contextlib import closing

import psycopg
import pytest

from app.store import sole_server
from app.store.database import UnusableDatabase, parse_url
from app.store.migrate import migrate
from app.tables.runtime import sync
from tests.durability.ledger import actions_of, check_unbroken, duel, to_move
from tests.durability.test_damage import page as visit
from tests.serving import Server, eventually


def on_its_connection(server, statement):
    async def run():
        async with server.runtime.store.database.connect() as connection:
            await connection.exec_driver_sql(statement)

    asyncio.run_coroutine_threadsafe(run(), server.loop).result()


def play_until_refused(table):
    """The refused move, its player, and how many were accepted."""
    for accepted in range(50):
        person, (action, *_) = to_move(table.people.values())
        if not person.request("POST", "actions", {"id": action["id"]}).is_success:
            return person, action, accepted
    pytest.fail("nothing was refused")


def test_a_full_disk_is_named_once_and_fails_the_health_check_until_there_is_room(tmp_path, caplog):
    with Server(f"sqlite:///{tmp_path}/db") as server:
        table = duel(server)
        for outages in (1, 2):
            before = len(actions_of(table))
            on_its_connection(server, "VACUUM")
            on_its_connection(server, "PRAGMA max_page_count = 1")  # which means no more than it has
            person, action, accepted = play_until_refused(table)
            for _ in range(3):
                assert person.refused("POST", "actions", {"id": action["id"]}) == (503, "database_unwritable")
                assert server.http.get("/healthz").status_code == 503
            assert person.look()["actions"]
            assert caplog.text.count("disk is full") == outages
            on_its_connection(server, "PRAGMA max_page_count = 1000000")
            assert server.http.get("/healthz").status_code == 200
            person.act(action)
            assert len(actions_of(table)) == before + accepted + 1
        check_unbroken(table)
    assert "away" not in caplog.text
    assert caplog.text.count("can store again") == 2


def test_a_postgres_that_turns_read_only_or_us_away_is_named_once(postgres, caplog, monkeypatch):
    monkeypatch.setattr(sync, "POLL_GAP", 0.1)
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with Server(url) as server, psycopg.connect(postgres.url(), autocommit=True) as admin:

        def alter(how):
            admin.execute(f"ALTER DATABASE {name} {how}")
            sessions = f"FROM pg_stat_activity WHERE datname = '{name}'"
            pids = [pid for pid, _ in admin.execute(f"SELECT pid, pg_terminate_backend(pid) {sessions}")]
            eventually(lambda: not admin.execute(f"SELECT {sessions} AND pid = ANY(%s)", [pids]).fetchall())

        def health():
            return server.http.get("/healthz").json().get("error", {}).get("code")

        def times_named():
            return sum("is away" in line and "not currently accepting" in line for line in caplog.messages)

        duel(server)
        alter("SET default_transaction_read_only = on")
        eventually(lambda: health() == "database_unwritable")
        assert "cannot store anything (cannot execute INSERT in a read-only transaction)" in caplog.text
        alter("RESET default_transaction_read_only")
        eventually(lambda: health() is None)
        alter("ALLOW_CONNECTIONS false")
        eventually(lambda: health() and times_named())
        before = times_named()
        assert [health(), health()] == ["database_away"] * 2
        assert times_named() == before


@pytest.mark.parametrize("length", [50, 5000, 20_000])
def test_a_file_that_is_cut_short_is_called_damaged(tmp_path, length):
    migrate(url := parse_url(f"sqlite:///{tmp_path}/db"))
    os.truncate(tmp_path / "db", length)
    with pytest.raises(UnusableDatabase, match="damaged, cut short") as refusal:
        migrate(url)
    assert "permissions" not in str(refusal.value)


def test_a_damaged_page_is_logged_once_and_is_no_outage(tmp_path, caplog):
    with Server(url := f"sqlite:///{tmp_path}/db") as server:
        table = duel(server)
    with closing(sqlite3.connect(tmp_path / "db")) as file:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'moves'"
        page, size = file.execute(query).fetchone()
    with (tmp_path / "db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with Server(url) as server:
        for _ in range(3):
            assert "damaged" in table.host.on(server).refused("GET")[1]
        assert not server.runtime.database_away
        host = table.host.on(server)
        assert "Damaged" in visit(host, "/").text
        visit(host, f"/t/{table.id}/unlist", "POST")
        assert table.id not in visit(host, "/").text
    assert caplog.text.count("malformed") == 1
    assert "Traceback" not in caplog.text


def test_a_second_server_on_one_file_is_warned_and_a_later_one_is_not(tmp_path, caplog):
    (tmp_path / "link").symlink_to(tmp_path)
    with Server(f"sqlite:///{tmp_path}/db") as first:
        assert first.http.get("/healthz").is_success
        with Server(f"sqlite:///{tmp_path}/link/db"):
            eventually(lambda: caplog.messages)
    with Server(f"sqlite:///{tmp_path}/db") as later:
        assert later.http.get("/healthz").is_success
    assert caplog.messages == [sole_server.SHARED % (tmp_path.resolve() / "db")]
