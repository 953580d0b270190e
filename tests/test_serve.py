"""`friday serve`: its flags, its complaints, its metrics and log, and the wheel that carries it."""

import inspect
import json
import os
import re
import socket
import subprocess
import sys
import sysconfig
import venv

import httpx
import psycopg
import pytest

from app.commands.serve import serve
from app.engine.registry import GAMES
from app.settings import Settings
from tests.client import Table
from tests.durability.ledger import duel, to_move
from tests.postgres import free_port
from tests.processes import ROOT, Process
from tests.serving import Server, eventually
from tests.terminal import friday, refusal


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/friday.sqlite3"


@pytest.fixture
def served(monkeypatch):
    """The settings of each server that would have been run."""
    found = []
    monkeypatch.setattr("app.web.server.process.run", lambda settings, _: found.append(settings))
    return found


def test_a_taken_port_gets_one_line(sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("serve", "--port", port, DATABASE_URL=sqlite_url)
        line = refusal("serve", "--port", 0, "--metrics-port", port, DATABASE_URL=sqlite_url)
        assert "--metrics-port" in line


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"DATABASE_URL": "games.db"}, "sqlite:///PATH"),
        ({"DATABASE_URL": "postgresql://ann:hunter2@127.0.0.1:port/games"}, "postgresql://USER"),
        ({"DATABASE_URL": "mysql://ann:hunter2@127.0.0.1/games"}, "not supported"),
        ({"DATABASE_URL": "sqlite://"}, "needs a file"),
        ({"FRIDAY_WORKERS": "2"}, "Use --workers 1, or Postgres"),
        ({"FRIDAY_PORT": "eighty"}, "FRIDAY_PORT"),
        ({"FRIDAY_PUBLIC_URL": "games.example.org"}, "https://games.example.org"),
        ({"FRIDAY_TRUSTED_PROXIES": "nginx"}, "FRIDAY_TRUSTED_PROXIES"),
    ],
)
def test_a_bad_setting_gets_one_line_that_says_what_to_do(sqlite_url, served, variables, advice):
    line = refusal("serve", **{"DATABASE_URL": sqlite_url, "FRIDAY_PORT": "0"} | variables)
    assert advice in line
    assert "hunter2" not in line


def test_a_database_that_cannot_be_used_gets_one_line_without_its_password(postgres, tmp_path, served):
    (tmp_path / "notes.txt").write_text("This is no database. " * 20)
    causes = {
        f"postgres://ann:hunter2@127.0.0.1:{free_port()}/games": "Connection refused",
        postgres.url("missing") + "?password=hunter2": "does not exist",
        postgres.url() + "?sslmod=require": "sslmod",
        f"sqlite:///{tmp_path}/notes.txt": "not a database",
        f"sqlite:///{tmp_path}/notes.txt/games": "Check the path",
        f"sqlite:///{tmp_path}": "Check the path",
    }
    for url, cause in causes.items():
        line = refusal("serve", "--port", 0, "--database-url", url)
        assert cause in line
        assert "hunter2" not in line


def test_every_flag_is_also_a_variable_and_a_flag_wins(postgres, served):
    values = {
        "host": "localhost",
        "port": free_port(),
        "database_url": postgres.new_database(),
        "workers": 2,
        "public_url": "https://example.org/friday",
        "no_rate_limit": True,
        "trusted_proxies": "127.0.0.1,127.0.0.0/8",
        "metrics_port": free_port(),
        "metrics_host": "localhost",
        "log_json": True,
        "alert_hosts": "127.0.0.1:9000",
        "bot_delay": 0.25,
        "create_password": "open sesame",
        "tunnel": "",  # it rules out a public URL, and has tests of its own
    }
    assert values.keys() == inspect.signature(serve).parameters.keys() == Settings.model_fields.keys()
    flags = {name: f"--{name.replace('_', '-')}" for name in values}
    given = [flags[name] + ("" if value is True else f"={value}") for name, value in values.items()]
    friday("serve", **{f"FRIDAY_{name.upper()}": str(value) for name, value in values.items()})
    friday("serve", *given, FRIDAY_BOT_DELAY="9", FRIDAY_DATABASE_URL="nonsense", DATABASE_URL="nonsense")
    assert [settings.model_dump() for settings in served] == [values, values]
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    assert [flag for flag in flags.values() if f"`{flag}`" not in manual] == []


def test_metrics_and_a_json_log_tell_an_operator_enough_and_name_nobody(postgres):
    port = free_port()
    with Process(postgres.new_database(), "--log-json", "--metrics-port", str(port)) as server:
        table = duel(server.ready())
        person, offered = to_move(table.people.values())
        person.act(offered[0])
        assert person.refused("POST", "start")[0] in (403, 409)
        with person.stream() as stream:
            stream.recv(timeout=30)
            metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        assert server.http.get("/metrics").status_code == 404
        with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as raw:
            raw.sendall(b"This is not HTTP\r\n\r\n")
            eventually(lambda: len(server.lines) > 1)
    for line in ("friday_tables 1.0", "friday_sockets 1.0", "friday_move_seconds_count 1.0"):
        assert line in metrics.splitlines()
    assert re.search(r'^friday_errors_total{status="40\d"} 1.0$', metrics, re.MULTILINE)
    log = [json.loads(line) for line in server.lines]
    assert [line["level"] for line in log] == ["info", "warning"]
    assert all(line["at"] and line["message"] for line in log)
    for secret in (table.id, table.invite, table.watch, person.token):
        assert secret not in metrics + server.output


def test_a_built_wheel_serves_from_outside_the_checkout(tmp_path, sqlite_url):
    def run(*command):
        done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    run("build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    venv.create(home := tmp_path / "venv", symlinks=os.name == "posix")
    [wheel], [packages] = tmp_path.glob("*.whl"), home.glob("lib/*/site-packages")
    run(
        "pip",
        "--python",
        home / "bin" / "python",
        "install",
        "--no-index",
        "--no-deps",
        "--no-compile",
        wheel,
    )
    # This lends it our libraries, but not the checkout: an editable install's own .pth file is not read.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    with Process(sqlite_url, command=[home / "bin" / "friday"], cwd=tmp_path, PYTHONPATH="") as server:
        pages = [server.ready().http.get("/")]
        for game in GAMES.values():
            table = Table(server, game.id, start=False)
            table.host.do("POST", "start", {"fill": "random"})
            pages.append(server.http.get(f"/watch/{table.watch}"))
        files = {name for page in pages for name in re.findall(r'"(/static/[^"#]+)', page.text)}
        assert len(files) > 20
        assert [r.url for r in (*pages, *map(server.http.get, files)) if r.status_code != 200] == []


def test_a_postgres_that_was_set_up_without_utf_8_works_or_says_why_not(postgres, served):
    """Debian makes SQL_ASCII databases on a machine with no locale."""
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        for name in ("sql_ascii", "latin1"):
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{name}'")
    with Server(postgres.url("sql_ascii")) as server:
        table = duel(server)
        table.host.say("千夏 𝔁")
    with Server(postgres.url("sql_ascii")) as server:
        assert table.host.on(server).look()["chat"][0]["text"] == "千夏 𝔁"
    assert "UTF8" in refusal("serve", "--port", 0, DATABASE_URL=postgres.url("latin1"))
