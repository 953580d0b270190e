"""Every route, with every kind of credential."""

import logging
import sqlite3

import pytest
from websockets.exceptions import InvalidStatus

from app.web.routes import alerts, api, damaged, pages, replays, sitting_out, sockets
from tests.client import CAMPERS, Table, camp
from tests.serving import Server

KINDS = ("none", "stranger", "watcher", "director", "spectator", "camper", "maniac", "host")
LOOKERS = set(KINDS[2:])
PLAYERS = {"camper", "maniac", "host"}
TABLE = "/api/tables/{table}"

# Method, route, body, and who is let in. "stranger" holds a token of another table.
ROUTES = [
    ("GET", TABLE, None, LOOKERS),
    ("GET", TABLE + "/log", None, LOOKERS),
    ("GET", TABLE + "/chat", None, LOOKERS),
    ("GET", TABLE + "/links", None, LOOKERS),
    ("GET", TABLE + "/record", None, set()),
    ("GET", TABLE + "/analysis", None, set()),
    ("PATCH", TABLE, {"locked": False}, {"host"}),
    ("PUT", TABLE + "/seats/{seat}", {"bot": "random"}, {"host"}),
    ("DELETE", TABLE + "/seats/{seat}", None, {"maniac"}),
    ("PATCH", TABLE + "/players/{player}", {"name": "Maxine"}, {"maniac"}),
    ("DELETE", TABLE + "/players/{player}", None, {"maniac", "host"}),
    ("PUT", TABLE + "/players/{player}/stand-in", {"bot": "random"}, {"host"}),
    ("DELETE", TABLE + "/players/{player}/stand-in", None, {"maniac"}),
    ("POST", TABLE + "/start", None, {"host"}),
    ("POST", TABLE + "/rematch", None, {"host"}),
    ("POST", TABLE + "/concede", None, {"camper", "maniac"}),
    ("POST", TABLE + "/hint", None, {"camper", "maniac"}),
    ("GET", TABLE + "/routes/{seat}", None, {"maniac"}),
    ("PUT", TABLE + "/plans/{seat}", {"to": "84"}, {"maniac"}),
    ("DELETE", TABLE + "/plans/{seat}", None, {"maniac"}),
    ("PUT", TABLE + "/seats/{seat}/request", None, {"maniac"}),
    ("DELETE", TABLE + "/seats/{seat}/request", None, PLAYERS),
    ("PUT", TABLE + "/guess", {"place": "84"}, set()),
    ("POST", TABLE + "/actions", {"id": "1-maniac-0-nothing"}, {"maniac"}),
    ("POST", TABLE + "/chat", {"channel": "table", "text": "hi"}, PLAYERS),
    ("POST", TABLE + "/chat", {"channel": "campers", "text": "hi"}, {"camper"}),
    ("POST", TABLE + "/chat", {"channel": "spectators", "text": "hi"}, {"spectator"}),
    ("POST", TABLE + "/links/device", None, PLAYERS),
    ("PUT", TABLE + "/links/director", {}, {"maniac"}),
    ("DELETE", TABLE + "/links/director", None, {"maniac"}),
    ("POST", TABLE + "/links/{link}/renewal", None, {"host"}),
    ("PUT", TABLE + "/push", {"endpoint": "", "keys": {"p256dh": "", "auth": ""}}, PLAYERS),
    ("DELETE", TABLE + "/push", None, PLAYERS),
    ("PUT", TABLE + "/webhook", {"url": ""}, {"host"}),
    ("DELETE", TABLE + "/webhook", None, {"host"}),
    ("POST", TABLE + "/nudge", None, PLAYERS),
    ("POST", TABLE + "/repair", None, PLAYERS),
    ("GET", "/t/{table}", None, PLAYERS | {"spectator"}),
    ("GET", "/t/{table}/poll", None, PLAYERS | {"spectator"}),
    ("GET", "/t/{table}/qr/{link}", None, PLAYERS),
]
# These take a code, and each is tried with every kind of credential in the code's place.
BY_CODE = [
    ("POST", TABLE + "/players", lambda code: {"invite": code, "name": "Lee"}, {"watcher"}),
    ("POST", TABLE + "/resume", lambda code: {"code": code}, set()),
    ("POST", "/t/{table}/resume", lambda code: {"code": code}, set()),
    ("GET", "/join/{code}", None, set()),
    ("POST", "/join/{code}", lambda _: {"name": "Lee"}, set()),
    ("POST", "/join/{code}/claim", lambda _: {"player": 3}, set()),
    ("GET", "/join/{code}/claim", None, set()),
    ("GET", "/watch/{code}", None, {"watcher", "director"}),
    ("GET", "/watch/{code}/poll", None, {"watcher", "director"}),
    ("POST", "/watch/{code}", lambda _: {"name": "Lee"}, {"watcher"}),
    ("GET", "/replay/{code}", None, set()),
    ("GET", "/replay/{code}/step", None, set()),
    ("GET", "/replay/{code}/record", None, set()),
    ("GET", "/replay/{code}/analysis", None, set()),
    ("GET", "/replay/{code}/picture", None, set()),
]
SOCKETS = {
    TABLE + "/stream": LOOKERS,
    "/t/{table}/live": PLAYERS | {"spectator"},
    "/watch/{code}/live": {"watcher", "director"},
}
OPEN_TO_ALL = {
    ("GET", "/"),
    ("POST", "/"),
    ("GET", "/api/games"),
    ("GET", "/api/push"),
    ("POST", "/api/tables"),
    ("GET", "/t/{table}/resume"),
    ("POST", "/t/{table}/unlist"),  # it changes only the asker's own list
    ("POST", "/t/{table}/leave"),  # these two act only at a damaged table, as test_damage.py tries
    ("POST", "/t/{table}/repair"),
}


@pytest.fixture(scope="module")
def stranger(_postgres_server):
    return Table(_postgres_server, start=False).host.token


def cast(server, stranger):
    """A game whose host has no seat, and a secret of each kind."""
    table = Table(server, seats={"Hal": [], "Ann": CAMPERS, "Max": ["maniac"]})
    director = table["Max"].do("PUT", "links/director", {})["director"]["code"]
    secrets = ["", stranger, table.watch, director, table.join("Fan", table.watch).token]
    return table, dict(
        zip(KINDS, [*secrets, *(table[name].token for name in ("Ann", "Max", "Hal"))], strict=True)
    )


def address(route, table, code=""):
    route += "?to=84" * ("/routes/" in route)
    return route.format(table=table.id, seat="maniac", player=3, link="invite", code=code or "none")


def test_no_route_is_left_out():
    routes = [
        route
        for part in (alerts, api, damaged, pages, replays, sitting_out, sockets)
        for route in part.router.routes
    ]
    declared = {(method, route.path) for route in routes for method in getattr(route, "methods", ["WS"])}
    walked = {row[:2] for row in ROUTES + BY_CODE} | {("WS", path) for path in SOCKETS} | OPEN_TO_ALL
    assert declared == walked


@pytest.mark.parametrize(("method", "route", "body", "allowed"), ROUTES)
def test_a_route_lets_in_only_those_it_should(server, stranger, method, route, body, allowed):
    table, secrets = cast(server, stranger)
    room = server.runtime.rooms[table.id]
    for kind in sorted(KINDS, key=allowed.__contains__):
        if kind in allowed and method != "GET":
            table, secrets = cast(server, stranger)
        name, form = (
            ("Authorization", "Bearer {}") if route.startswith("/api") else ("Cookie", "friday_token={}")
        )
        headers, before = {name: form.format(secrets[kind])} if secrets[kind] else {}, room.head
        status = server.http.request(method, address(route, table), json=body, headers=headers).status_code
        if kind in allowed:
            assert status in (200, 201, 204, 409, 422), kind
        else:
            assert status in ((401,) if kind in KINDS[:2] else (401, 403)), kind
            assert room.head == before


@pytest.mark.parametrize(("method", "route", "body", "allowed"), BY_CODE)
def test_a_link_takes_only_its_own_kind_of_code(server, stranger, method, route, body, allowed):
    table, secrets = cast(server, stranger)
    for kind, secret in secrets.items():
        sent = {"json" if route.startswith("/api") else "data": body(secret)} if body else {}
        status = server.http.request(method, address(route, table, secret), **sent).status_code
        server.http.cookies.clear()
        assert status in ((200, 201, 303) if kind in allowed else (403, 404)), kind


@pytest.mark.parametrize(("route", "allowed"), SOCKETS.items())
def test_a_socket_lets_in_only_those_it_should(server, stranger, route, allowed):
    table, secrets = cast(server, stranger)
    for kind, secret in secrets.items():
        cookie = {"Cookie": f"friday_token={secret}"}
        with table.host.connect(address(route, table, secret), additional_headers=cookie) as socket:
            if route.endswith("stream"):
                socket.send(f'{{"token": "{secret}"}}')
            assert socket.recv(30).startswith('{"error"') == (kind not in allowed), kind


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_site_cannot_use_or_replace_the_cookie(server, origin):
    table = camp(server)
    headers = {"Origin": origin, "Cookie": f"friday_token={table.host.token}"}
    assert server.http.post(f"/api/tables/{table.id}/concede", headers=headers).status_code == 403
    form = server.http.post("/", data={"game": "last-friday", "name": "Eve"}, headers={"Origin": origin})
    assert (form.status_code, form.headers.get("set-cookie")) == (403, None)
    with pytest.raises(InvalidStatus, match="403"), table.host.page_socket(origin=origin):
        pass
    assert server.http.post(
        f"/api/tables/{table.id}/concede", headers=headers | {"Origin": server.url}
    ).is_success


def test_the_cookie_is_hidden_from_scripts_and_secure_behind_https(server, tmp_path):
    form = {"game": "last-friday", "name": "Ann"}
    cookie = server.http.post("/", data=form).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert "Secure" not in cookie
    with Server(f"sqlite:///{tmp_path}/db", public_url="https://games.example/friday") as behind:
        reply = behind.http.post("/friday/", data=form)
    assert "Secure" in reply.headers["set-cookie"]
    assert "Path=/friday" in reply.headers["set-cookie"]


def test_pages_carry_a_strict_policy_and_the_api_no_cors(server):
    headers = server.http.get("/").headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "same-origin"
    asking = {"Origin": "http://elsewhere.example", "Access-Control-Request-Method": "POST"}
    for reply in (
        server.http.options("/api/tables", headers=asking),
        server.http.get("/api/games", headers=asking),
    ):
        assert "access-control-allow-origin" not in reply.headers


def test_tokens_are_long_and_reach_no_database_page_or_log(tmp_path, caplog):
    caplog.set_level(logging.INFO, logger="friday")
    with Server(f"sqlite:///{tmp_path}/db") as server:
        table = camp(server)
        token, personal = table.host.token, table.host.do("GET", "links")["personal"]["code"]
        page = server.http.get(f"/t/{table.id}", headers={"Cookie": f"friday_token={token}"}).text
    stored = "".join(sqlite3.connect(tmp_path / "db").iterdump())
    assert len(token) == 43
    assert table.id in stored
    assert table.id in page
    for secret in (token, personal):
        assert secret not in stored + page + caplog.text


def test_a_fault_shows_nothing_of_the_state(server, monkeypatch):
    table = camp(server)
    match = server.runtime.rooms[table.id].match
    person = next(person for person in table.people.values() if person.look()["actions"])
    before = person.look()

    def fail(*_):
        raise RuntimeError("he is on 84")

    monkeypatch.setattr(match.game, "apply", fail)
    reply = person.request("POST", "actions", {"id": before["actions"][0]["id"]})
    assert (reply.status_code, reply.json()["error"]["code"]) == (500, "fault")
    assert "84" not in reply.text
    with person.page_socket() as socket:
        socket.recv(30)
        socket.send(f'{{"id": "{before["actions"][0]["id"]}"}}')
        assert "on 84" not in socket.recv(30)
    assert person.look() == before
