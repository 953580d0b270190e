"""The ways into a table as browsers take them: lost cookies, double taps, pasted links and HEAD."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.client import CAMPERS, Person, Table, camp, to_the_maniacs_turn


class Browser:
    def __init__(self, server, http):
        self.server, self.http, self.get = server, http, http.get

    def post(self, path, **fields):
        return self.http.post(path, data=fields)

    def join(self, path, name):
        assert self.post(path, name=name).status_code == 200
        return self

    def resume(self, table, code):
        return self.post(f"/t/{table.id}/resume", code=code)

    def at(self, table):
        return Person(self.server, table.id, self.http.cookies["friday_token"])

    def tap_twice(self, path, **fields):
        """Both posts leave before either reply arrives. Only the second reply is taken in."""
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.get(path).text))
        taps = [self.http.build_request("POST", path, data=hidden | fields) for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            replies = list(pool.map(lambda tap: self.http.send(tap, follow_redirects=False), taps))
        assert [reply.status_code for reply in replies] == [303, 303]
        assert len({(reply.headers["location"], reply.cookies["friday_token"]) for reply in replies}) == 1

    def listed(self):
        return re.findall(r'<a href="/t/(\w+)"', self.get("/").text)


@pytest.fixture
def browser(server):
    """Opens a browser, with the cookie of the person given or with none."""
    with ExitStack() as stack:

        def open_one(person=None):
            cookies = {"friday_token": person.token} if person else {}
            options = {"headers": {"Accept": "text/html"}, "cookies": cookies, "follow_redirects": True}
            http = httpx.Client(base_url=server.url, timeout=60, trust_env=False, verify=False, **options)
            return Browser(server, stack.enter_context(http))

        yield open_one


def names(table):
    return [player["name"] for player in table.watcher.look()["players"]]


def personal(person):
    return person.do("GET", "links")["personal"]["code"]


def device(person):
    return person.do("POST", "links/device")["code"]


@pytest.mark.parametrize("link", [personal, device])
@pytest.mark.parametrize("way", ["join", "watch"])
def test_a_link_works_after_joining_again_and_the_twin_goes(server, browser, link, way):
    table = camp(server)
    lost = browser().join(f"/join/{table.invite}" if way == "join" else f"/watch/{table.watch}", "Max")
    assert lost.resume(table, link(table["Max"])).status_code == 200
    assert lost.at(table).look()["you"]["seats"] == ["maniac"]
    assert names(table) == ["Ann", "Ben", "Max"]
    assert browser().resume(table, personal(lost.at(table))).status_code == 200


def test_a_twin_hands_on_hosting_and_its_other_devices_are_told_why_they_are_out(server, browser):
    table = camp(server, start=False)
    lost, phone = browser().join(f"/join/{table.invite}", "Max"), browser()
    phone.resume(table, device(lost.at(table)))
    table.host.do("PATCH", "", {"host": lost.at(table).id})
    lost.resume(table, personal(table["Max"]))
    assert table.watcher.look()["host"] == table["Max"].id
    assert "your first place" in phone.get(f"/t/{table.id}").text


def test_a_twin_with_a_seat_is_told_to_leave_it_and_the_link_is_not_used_up(server, browser):
    table = Table(server, seats={"Max": ["maniac"]}, start=False)
    lost, code = browser().join(f"/join/{table.invite}", "Max"), device(table["Max"])
    lost.at(table).sit("red")
    refused = lost.resume(table, code)
    assert (refused.status_code, "leave that seat" in refused.text) == (409, True)
    assert "spent" not in refused.text
    lost.at(table).do("DELETE", "seats/red")
    assert lost.resume(table, code).status_code == 200
    assert "That link is spent" in browser().resume(table, code).text


@pytest.mark.parametrize("then", ["stays", "leaves"])
def test_no_link_shows_a_browser_two_sides(server, browser, then):
    table = camp(server)
    table["Ben"].do("DELETE", "seats/blue")
    lost = browser().join(f"/join/{table.invite}", "Max")
    twin = lost.at(table).sit("blue")
    twin.do("DELETE", "seats/blue" if then == "stays" else f"players/{twin.id}")
    assert "secrets in this game" in lost.resume(table, personal(table["Max"])).text
    assert lost.resume(table, personal(table.join("Lee"))).status_code == 200
    table["Max"].do("DELETE", "seats/maniac")
    assert table["Lee"].refused("PUT", "seats/maniac", {}) == (403, "other_side")


def test_a_double_tap_lets_in_one_person(server, browser):
    table = camp(server)
    browser().tap_twice(f"/join/{table.invite}", name="Lee")
    browser().tap_twice(f"/watch/{table.watch}", name="Fan")
    browser().tap_twice(f"/t/{table.id}/resume", code=device(table["Max"]))
    for path in (f"/join/{table.invite}", f"/watch/{table.watch}"):
        assert browser().get(path).status_code == 200  # as a link's preview does
    assert names(table) == ["Ann", "Ben", "Max", "Lee", "Fan"]


@pytest.mark.parametrize("quick", [False, True])
def test_a_double_tap_makes_one_table_and_a_later_tap_another(browser, quick):
    ann = browser()
    game = re.search(r'value="(final-girl/[^"]+)"', ann.get("/").text)[1] if quick else "freddy"
    for made in (1, 2):
        ann.tap_twice("/", game=game, name="Ann")
        assert len(ann.listed()) == made


@pytest.mark.parametrize(("by", "told"), [("Ann", "The host removed you"), ("Ben", "You left this table")])
def test_someone_who_is_out_is_told_why(server, browser, by, told):
    table = camp(server)
    ben, codes = table["Ben"], [personal(table["Ben"]), device(table["Ben"])]
    table[by].do("DELETE", "players/2")
    replies = [ben.request("GET"), browser(ben).get(f"/t/{table.id}")]
    for reply in replies + [browser().resume(table, code) for code in codes]:
        assert told in reply.text
        assert "personal link" not in reply.text
    assert browser(ben).join(f"/join/{table.invite}", "Ben").resume(table, codes[0]).status_code == 200


def test_a_game_under_way_stays_listed_however_many_tables_are_newer(server, browser):
    table = camp(server)
    to_the_maniacs_turn(table)
    max_ = browser(table["Max"])
    for _ in range(25):
        max_.http.post("/", data={"game": "freddy", "name": "Max"}, follow_redirects=False)
    assert (max_.listed()[0], len(max_.listed())) == (table.id, 25)


def test_a_table_off_the_list_comes_back_when_opened_and_nobody_can_tell(server, browser):
    table = camp(server, start=False)
    ann, ben = browser(table["Ann"]), browser(table["Ben"])
    server.sources.skipped += 7200
    before = table["Ann"].look(), table["Ben"].look()
    ben.post(f"/t/{table.id}/unlist")
    browser().post(f"/t/{table.id}/unlist")
    assert (ann.listed(), ben.listed()) == ([table.id], [])
    assert "2 h ago" in ann.get("/").text
    assert (table["Ann"].look(), table["Ben"].look()) == before
    ben.get(f"/t/{table.id}")
    assert ben.listed() == [table.id]


def test_a_table_off_the_list_comes_back_on_ones_next_turn(server, browser):
    table = Table(server, seats={"Ann": CAMPERS, "Max": ["maniac"]})
    max_ = browser(table["Max"])
    max_.post(f"/t/{table.id}/unlist")
    assert max_.listed() == []
    to_the_maniacs_turn(table)
    assert max_.listed() == [table.id]
    max_.post(f"/t/{table.id}/unlist")
    assert max_.listed() == []


STRAYS = [
    ".",
    "/",
    ")",
    ",",
    "!",
    ">",
    '"',
    "'",
    "”",
    "…",
    "%20",
    "\u200b",
    ").",
    "/)",
    "_",
    "-",
    "*",
    "。好",
]


def test_a_link_opens_whatever_followed_it_in_a_message(server, browser, monkeypatch):
    codes = (f"{server.sources.token()[:20]}{end}" for end in ["-_", "_-", "--", "__"] * 9)
    monkeypatch.setattr(server.sources, "code", lambda: next(codes))
    over, table = camp(server), camp(server)
    over["Max"].do("POST", "concede")
    replay = f"/replay/{over.host.do('GET', 'links')['replays']['1']['code']}"
    director = table["Max"].do("PUT", "links/director", {})["director"]["code"]
    paths = [f"/join/{table.invite}", f"/watch/{table.watch}", f"/watch/{director}", replay]
    ann = browser(table.host)
    for path in [*paths, f"/t/{table.id}"]:
        assert [stray for stray in (".", "/", "_") if ann.get(path + stray).status_code != 200] == [], path
    for path in (paths[0], f"/t/{table.id}/resume"):
        assert [stray for stray in STRAYS if browser().get(path + stray).status_code != 200] == [], path
    assert ann.get(f"{replay}?step=1).").status_code == 200
    assert ann.get(f"/join/{table.invite[:-1]}.").status_code == 404
    browser().join(f"/join/{table.invite}).", "Lee")
    for stray in (".", ")", "/", "%E2%80%8B", "…", "_", "-)."):
        for link in (personal, device):
            body = {"code": link(table["Max"]) + stray}
            assert Person(server, table.id, None).request("POST", "resume", body).status_code == 201, stray


def test_head_is_answered_as_get_is_but_without_a_body(server, browser):
    table = camp(server)
    ann = browser(table.host).http
    paths = ["/healthz", "/", "/openapi.json", "/api/games", f"/api/tables/{table.id}", f"/t/{table.id}"]
    for path in [*paths, f"/watch/{table.watch}", "/static/0/frame/door.js", "/favicon.ico", "/nowhere"]:
        head, get = ann.head(path), ann.get(path)
        assert (head.status_code, head.headers["content-type"]) == (
            get.status_code,
            get.headers["content-type"],
        )
    assert ann.head(f"/api/tables/{table.id}/concede").status_code == 405
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert raw.makefile("rb").read().endswith(b"\r\n\r\n")


def test_a_spectator_who_lost_the_cookie_gets_their_name_back_but_nobody_elses(server, browser):
    table = camp(server)
    table.join("Fan", table.watch)
    with table.join("Sue", table.watch).stream() as socket:
        socket.recv(30)
        server.sources.skipped += 121
        for name in ("Fan", "Sue", "Max"):
            browser().join(f"/watch/{table.watch}", name)
    assert names(table) == ["Ann", "Ben", "Max", "Sue", "Fan", "Sue 2", "Max 2"]
