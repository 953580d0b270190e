"""Databases as people really have them: any URL that psql takes, a pooler, cut connections, an old SQLite."""

import json
import os
import re
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import Engine, event

from app.store.database import UnusableDatabase, blocking_connection, describe, parse_url, shares_sessions
from tests import programs
from tests.client import Table
from tests.durability.ledger import duel, to_move
from tests.postgres import free_port
from tests.processes import ROOT
from tests.serving import Server, eventually
from tests.terminal import friday, refusal


def listeners(postgres, name):
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        query = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND query LIKE 'LISTEN%%'"
        return admin.execute(query, [name]).fetchall()


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://friday:two%20words@127.0.0.1:{port}/{name}?options=-c%20work_mem%3D8MB&application_name=a",
        "postgres://friday@127.0.0.1:{closed},127.0.0.1:{port}/{name}?target_session_attrs=read-write",
        "postgresql://friday@{folder}:{port}/{name}",
    ],
)
def test_a_url_that_libpq_takes_serves_and_listens(postgres, form):
    name, folder = postgres.new_database().rpartition("/")[2], quote(str(postgres.socket_folder), safe="")
    with Server(form.format(port=postgres.port, closed=free_port(), name=name, folder=folder)) as server:
        assert server.http.get("/healthz").is_success
        eventually(lambda: listeners(postgres, name))


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://friday@127.0.0.1,127.0.0.1/postgres?port={port}",
        "postgresql:///postgres?host={folder}&port={port}&user=friday",
        "postgresql://friday@:{port}/postgres?host={folder}",
        # Only SQLAlchemy reads these, and version 1.0 took them.
        "postgresql+psycopg://friday:50%/off@127.0.0.1:{port}/postgres",
        "postgresql://friday@/postgres?host=127.0.0.1:{port}&host=127.0.0.1:{closed}",
        "postgresql://friday@127.0.0.1:{port}/postgres?options=-c+work_mem%3D8MB",
    ],
)
def test_other_ways_to_write_a_url_connect(postgres, form):
    url = parse_url(form.format(port=postgres.port, closed=free_port(), folder=postgres.socket_folder))
    with blocking_connection(url) as connection:
        assert connection.exec_driver_sql("SELECT current_user").scalar() == "friday"


def test_a_url_means_what_it_does_to_libpq():
    assert parse_url("postgresql://h/db?ssl=true").query == {"sslmode": "require"}
    assert parse_url("postgresql://h/db?password=a+b%20c").password == "a+b c"
    assert parse_url("postgresql://ann:12/34@h/db").password == "12/34"
    assert parse_url("postgresql://[::1]:1,[::1]:2/db").query == {"host": "::1,::1", "port": "1,2"}
    assert "hunter2" not in describe(parse_url("postgresql://ann:hunter2@a,b/db?sslpassword=hunter2"))
    with pytest.raises(UnusableDatabase, match="%40"):
        parse_url("postgresql://ann:hunter@2@h/db")


@contextmanager
def pgbouncer(postgres, folder):
    """Yields the URLs of one database in transaction mode and in session mode."""
    port, name = free_port(), postgres.new_database().rpartition("/")[2]
    target = f"host=127.0.0.1 port={postgres.port} user=friday dbname={name}"
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\nshared = {target} pool_mode=transaction\nown = {target} pool_mode=session\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    )
    user = ["-u", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    urls = [f"postgresql://friday@127.0.0.1:{port}/{pool}" for pool in ("shared", "own")]

    def answers():
        assert process.poll() is None
        with suppress(psycopg.OperationalError), psycopg.connect(urls[0]):
            return True

    with subprocess.Popen([programs.pgbouncer(), "-q", *user, folder / "pgbouncer.ini"]) as process:
        try:
            eventually(answers)
            yield urls
        finally:
            process.kill()


def test_one_server_works_behind_pgbouncer_and_several_are_told_why_not(postgres, tmp_path, caplog):
    with pgbouncer(postgres, tmp_path) as (shared, own):
        assert [shares_sessions(parse_url(url)) for url in (shared, own, postgres.url())] == [1, 0, 0]
        for _ in range(2):  # the second meets whatever the first left in the pooler's sessions
            with Server(shared) as server:
                table = duel(server)
                for number in range(8):
                    person, offered = to_move(table.people.values())
                    person.act(offered[0])
                    assert person.say(f"Move {number}")["chat"]
                eventually(lambda: "transaction mode" in caplog.text)
        friday("export", tmp_path / "games.gz", DATABASE_URL=shared)
        friday("import", tmp_path / "games.gz", DATABASE_URL=shared)
        assert "transaction mode" in refusal("serve", "--port", 0, "--workers", 2, DATABASE_URL=shared)
    assert "Prepared" not in caplog.text


@pytest.mark.parametrize("ping_after", [0, 3600], ids=["idle", "busy"])
def test_a_connection_that_postgres_cut_costs_no_request(postgres, monkeypatch, ping_after):
    monkeypatch.setattr("app.store.database.PING_AFTER", ping_after)
    with Server(postgres.new_database()) as server, psycopg.connect(postgres.url(), autocommit=True) as admin:
        table = Table(server, start=False)
        for number in range(3):
            admin.execute(
                "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s",
                [server.database_url.rpartition("/")[2]],
            )
            assert table.host.say(f"Still here {number}")["chat"][-1]["text"] == f"Still here {number}"


def test_nothing_is_asked_of_sqlite_that_3_34_lacks(tmp_path):
    newer = r"\bRETURNING\b|DROP COLUMN|\bSTRICT\b|MATERIALIZED|->|(RIGHT|FULL)( OUTER)? JOIN|DISTINCT FROM"
    first, second = (f"sqlite:///{tmp_path}/{name}" for name in ("first", "second"))
    asked = []

    def note(connection, _cursor, statement, *_):
        # Alembic goes by the version that it finds.
        if str(tmp_path) in str(connection.engine.url) and "alembic_version" not in statement:
            asked.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        with Server(first) as server:
            table = duel(server)
            table.host.say("Hello")
            person, offered = to_move(table.people.values())
            person.act(offered[0])
        friday("export", tmp_path / "games.gz", DATABASE_URL=first)
        assert "1 table" in friday("import", tmp_path / "games.gz", DATABASE_URL=second).stdout
        assert "Already here" in friday("import", tmp_path / "games.gz", DATABASE_URL=second).stdout
        friday("prune", "--older-than", "1h", "--yes", DATABASE_URL=second)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert "INSERT INTO messages" in json.dumps(asked)
    assert [statement for statement in asked if re.search(newer, statement)] == []


def test_no_query_uses_returning_which_sqlite_3_34_lacks():
    assert [file for file in (ROOT / "app").rglob("*.py") if ".returning(" in file.read_text("utf-8")] == []


def test_sqlite_flushes_the_drives_cache_on_macos(tmp_path):
    with blocking_connection(parse_url(f"sqlite:///{tmp_path}/db")) as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_an_export_never_replaces_the_database_that_it_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server("sqlite:///games.db") as server:
        Table(server, start=False)
    (tmp_path / "soft").symlink_to("games.db")
    (tmp_path / "hard").hardlink_to("games.db")
    (tmp_path / "here").symlink_to(".")
    for url in ("sqlite:///games.db", "sqlite:///soft"):
        for file in ("games.db", "soft", "hard", "games.db-wal", "here/games.db-shm", "games.db-journal"):
            assert "part of the database" in refusal("export", file, "--force", DATABASE_URL=url)
    assert "1 table" in friday("export", "games.db.gz", DATABASE_URL="sqlite:///games.db").stdout
