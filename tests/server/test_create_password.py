"""An operator's password guards every way to make a table, and no way to join one."""

import logging
import re
import unicodedata

import httpx
import pytest

from app.engine.registry import GAMES
from app.settings import PASSWORD_LENGTH
from app.tables import limits
from tests.client import Person
from tests.serving import Server
from tests.terminal import refusal

PASSWORD = "Grüße 🔑 пароль"
NEW_TABLE = {"game": "final-girl", "name": "Ann"}
FIELD = 'name="password"'


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('guarded')}/db", create_password=PASSWORD) as server:
        yield server


@pytest.fixture
def browser(guarded):
    with httpx.Client(base_url=guarded.url, trust_env=False, verify=False) as client:
        yield client


@pytest.fixture
def finished(guarded):
    made = guarded.http.post("/api/tables", json=NEW_TABLE | {"password": PASSWORD}).json()
    host = Person(guarded, made["table"], made["token"]).sit("girl")
    host.do("POST", "start")
    host.do("POST", "concede")
    return host, made, host.do("GET", "links")["replays"]["1"]["code"]


def test_the_api_needs_it_and_says_how_to_send_it(guarded, finished, caplog):
    caplog.set_level(logging.INFO)
    fork = {"step": 0, "seats": ["girl"], "name": "Ann"}
    for path, body in (("/api/tables", NEW_TABLE), (f"/api/replays/{finished[2]}/forks", fork)):
        for given, code in (
            (None, "password_needed"),
            ("", "password_needed"),
            ("é" * 999, "wrong_password"),
        ):
            reply = guarded.http.post(path, json=body | {"password": given})
            assert (reply.status_code, reply.json()["error"]["code"]) == (403, code)
            assert '"password"' in reply.json()["error"]["message"]
        as_typed_elsewhere = unicodedata.normalize("NFD", PASSWORD) + " "
        assert guarded.http.post(path, json=body | {"password": as_typed_elsewhere}).status_code == 201
    assert PASSWORD not in caplog.text + repr(guarded.settings)


def test_no_button_of_the_home_page_gets_past_it(browser):
    buttons = re.findall(r'name="game" value="([^"]+)"', browser.get("/").text)
    assert len(buttons) == sum(1 + len(game.quick_starts) for game in GAMES.values())
    browser.cookies.set("friday_maker", "0" * 64)
    assert {browser.post("/", data={"game": game, "name": "Ann"}).status_code for game in buttons} == {403}


def test_a_wrong_one_keeps_the_form_and_the_right_one_is_asked_once(guarded, browser):
    form = {"game": "last-friday", "name": "Ann <b>", "last-friday/level": "hard"}
    page = browser.post("/", data=form | {"password": "hunter2"}).text
    assert 'value="Ann &lt;b&gt;"' in page
    assert '<option value="hard" selected>' in page
    assert FIELD in page
    assert "hunter2" not in page
    nameless = browser.post("/", data=form | {"name": "", "password": PASSWORD})
    assert (nameless.status_code, FIELD in nameless.text) == (422, False)
    assert FIELD not in browser.get("/").text
    assert browser.post("/", data=form).status_code == 303
    for password, status in ((PASSWORD, 303), ("changed", 403)):
        with Server(guarded.database_url, create_password=password) as other:
            assert browser.post(other.url, data=form).status_code == status


def test_playing_on_from_a_replay_needs_it(browser, finished):
    base, form = f"/replay/{finished[2]}", {"step": "0", "side": "girl", "name": "Zoë", "others": "bots"}
    replay = browser.get(base).text
    assert FIELD in replay
    form["side"] = re.search(r'name="side" value="(\w+)"', replay)[1]
    again = browser.post(f"{base}/fork", data=form | {"password": "hunter2"})
    assert (again.status_code, "hunter2" in again.text) == (403, False)
    kept = dict(re.findall(r'<input[^>]* name="(\w+)" value="([^"]*)"', again.text))
    assert kept == form | {"form": ""}
    assert browser.post(f"{base}/fork", data=kept | {"password": PASSWORD}).status_code == 303
    assert FIELD not in browser.get(base).text


def test_joining_claiming_watching_and_a_rematch_never_need_it(browser, finished):
    host, made, _ = finished
    assert browser.get(f"/watch/{made['watch']}").status_code == 200
    assert browser.post(f"/join/{made['invite']}", data={"name": "Ben"}).status_code == 303
    assert host.do("POST", "rematch")["status"] == "lobby"
    claim = {"invite": made["invite"], "player": host.id + 1}
    assert Person(host.server, host.table, None).request("POST", "claims", claim).status_code == 201
    assert browser.post("/", data=NEW_TABLE).status_code == 403


def test_guessing_is_limited_and_then_tells_nothing(tmp_path):
    with Server(f"sqlite:///{tmp_path}/db", create_password=PASSWORD, no_rate_limit=False) as server:

        def make(password):
            return server.http.post("/api/tables", json=NEW_TABLE | {"password": password}).status_code

        assert server.http.post("/", data=NEW_TABLE | {"password": PASSWORD}).status_code == 303
        assert {make(f"guess {n}") for n in range(limits.WRONG_PASSWORDS.amount)} == {403}
        assert (make("another"), make(PASSWORD)) == (429, 429)
        assert server.http.post("/", data=NEW_TABLE).status_code == 303  # this browser gave it before


def test_without_the_flag_nothing_asks(server):
    assert "password" not in server.http.get("/").text
    assert "friday_maker" not in server.http.post("/", data=NEW_TABLE | {"password": "any"}).cookies


@pytest.mark.parametrize(
    ("password", "cause"),
    [(" ", "blank"), ("hunter2" * PASSWORD_LENGTH, "at most 200"), ("hunter2\nx", "one line")],
    ids=range(3),
)
def test_a_password_that_cannot_work_is_refused_without_being_shown(password, cause):
    line = refusal("serve", "--port", 0, "--create-password", password)
    assert cause in line
    assert "hunter2" not in line
