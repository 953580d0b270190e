"""A setting as people type it means what a clean one does, or gets a line that names the cause."""

import pytest

from app.settings import Settings
from app.store.database import parse_url
from tests.postgres import free_port
from tests.terminal import friday, refusal


@pytest.fixture
def served(monkeypatch, tmp_path):
    found = []
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("app.web.server.process.run", lambda settings, _: found.append(settings))
    return found


@pytest.mark.parametrize("form", ["{} ", " {}\r", '"{}"\r\n', "'{}'", "\ufeff{}\u00a0"])
def test_what_stands_around_a_value_is_dropped(tmp_path, served, monkeypatch, form):
    texts = {
        "host": "127.0.0.1",
        "database_url": f"sqlite:///{tmp_path}/games.db",
        "public_url": "https://example.org/friday",
        "trusted_proxies": "*",
        "metrics_host": "127.0.0.1",
    }
    others = {"port": free_port(), "workers": 1, "no_rate_limit": True, "log_json": True, "bot_delay": 0.5}
    friday("serve", **{f"FRIDAY_{k.upper()}": form.format(v) for k, v in (texts | others).items()})
    friday("serve", "--port=0", *(f"--{k.replace('_', '-')}={form.format(v)}" for k, v in texts.items()))
    assert served[0].model_dump(include={*texts, *others}) == texts | others
    assert served[1].model_dump(include=set(texts)) == texts
    assert {file.name.partition("-")[0] for file in tmp_path.iterdir()} == {"games.db"}
    monkeypatch.setenv("FRIDAY_TUNNEL", form.format("Cloudflare"))
    assert Settings().tunnel == "cloudflare"


def test_a_blank_variable_is_one_that_is_not_set(tmp_path, served):
    blanks = {f"FRIDAY_{name.upper()}": " \r" for name in Settings.model_fields}
    friday("serve", "--port=0", DATABASE_URL=f"sqlite:///{tmp_path}/games.db", **blanks)
    assert (served[0].host, served[0].database_url) == ("127.0.0.1", f"sqlite:///{tmp_path}/games.db")


def test_other_spellings_mean_the_same(tmp_path, monkeypatch):
    settings = Settings(
        host="[::1]", public_url="HTTPS://Example.org:443/Fri/", trusted_proxies="::1 10.0.0.0/8,"
    )
    assert (settings.host, settings.public_url) == ("::1", "https://example.org/Fri")
    assert settings.trusted_proxies == "::1,10.0.0.0/8"
    monkeypatch.setenv("HOME", str(tmp_path))
    assert parse_url("SQLite:///~/games.db").database == f"{tmp_path}/games.db"


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("FRIDAY_HOST", "127.0.0.1:8000", "no port"),
        ("FRIDAY_HOST", "http://localhost", "no http://"),
        ("FRIDAY_PUBLIC_URL", "https://example.org # ours", "must look like"),
        ("FRIDAY_PUBLIC_URL", "https://example.org:port", "Port"),
        ("FRIDAY_BOT_DELAY", "0,5", "number"),
    ],
)
def test_what_cannot_be_meant_is_named(served, name, value, advice):
    line = refusal("serve", "--port=0", **{name: value})
    assert name in line
    assert advice in line


def test_games_kept_under_a_name_with_a_stray_line_end_are_pointed_out(tmp_path, served):
    (tmp_path / "games.db\r").touch()
    assert "Rename it" in refusal("serve", "--port=0", DATABASE_URL=f"sqlite:///{tmp_path}/games.db\r")
    assert not (tmp_path / "games.db").exists()
