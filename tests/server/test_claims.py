"""Coming back as oneself with only the invite, which must give the host nobody's secret."""

import html
import re
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from app.tables import limits
from tests.client import Person, Table, camp, offered, to_the_maniacs_turn
from tests.serving import eventually

DAY = 24 * 3600


def claim(table, player, invite=None):
    body = {"invite": invite or table.invite, "player": player}
    made = Person(table.server, table.id, None).do("POST", "claims", body)
    return Person(table.server, table.id, made["token"]), f"claims/{made['claim']}"


def test_a_granted_claim_is_that_person_and_signs_their_other_ways_in_out(any_server):
    table = camp(any_server)
    table["Ann"].say("psst", "campers")
    ben, personal = table["Ben"].look(), table["Ben"].do("GET", "links")["personal"]["code"]
    device = table["Ben"].do("POST", "links/device")["code"]
    again, path = claim(table, 2)
    assert again.refused("GET") == again.refused("POST", "chat", {"text": "hi"}) == (403, "claim_waiting")
    assert table["Ben"].look() == ben
    assert [(c["player"], c["name"]) for c in table.host.look()["claims"]] == [(2, "Ben")]
    assert table["Max"].refused("PUT", path) == table["Max"].refused("DELETE", path) == (403, "not_host")

    assert table.host.do("PUT", path)["claims"] == []
    seen = again.look()
    assert (seen["you"], seen["chat"]) == (ben["you"], ben["chat"])
    assert "Ann let Ben back in" in table.watcher.look()["log"][-1]["text"]
    assert table["Ben"].refused("GET") == (401, "bad_token")
    for code in (personal, device):
        assert again.refused("POST", "resume", {"code": code}) == (404, "bad_link")
    assert again.do("POST", "resume", {"code": again.do("GET", "links")["personal"]["code"]})["token"]
    assert table.host.refused("PUT", path) == (404, "no_such_claim")


@pytest.mark.parametrize("stand_in", [False, True])
def test_the_host_cannot_claim_a_secret_until_its_seat_could_be_freed(server, stand_in):
    table = camp(server)
    table["Max"].act(offered(to_the_maniacs_turn(table), "start")[0])
    director = Person(server, table.id, table["Max"].do("PUT", "links/director", {})["director"]["code"])
    if stand_in:
        table.host.do("PUT", "seats/maniac", {"bot": "random"})
    spy, path = claim(table, 3)
    assert table.host.look()["claims"][0]["protected"]
    assert (
        table.host.refused("PUT", path) == table.host.refused("DELETE", "seats/maniac") == (403, "not_away")
    )
    assert spy.refused("GET")[0] == 403
    server.sources.skipped += 121
    table.host.do("PUT", path)
    assert spy.look()["you"]["player"] == 3
    assert director.refused("GET") == (401, "withdrawn")


def test_a_host_with_no_seat_may_know_no_sides_secrets(server):
    table = Table(server, "freddy", {"players": 3}, {"Ann": [], "Ben": ["p1"], "Cy": ["p2"], "Di": ["p3"]})
    assert table.host.refused("PUT", claim(table, 2)[1]) == (403, "not_away")


def test_several_are_granted_at_once_or_none_is(server):
    table = camp(server, start=False)
    (ben, first), (rival, second), (maniac, third) = claim(table, 2), claim(table, 2), claim(table, 3)
    ids = [path.removeprefix("claims/") for path in (first, second, third)]
    assert table.host.refused("PUT", "claims", {"claims": ids}) == (409, "same_player")
    assert table.host.refused("PUT", "claims", {"claims": [ids[0], "gone"]}) == (404, "no_such_claim")
    assert ben.refused("GET")[0] == 403
    seen = table.host.do("PUT", "claims", {"claims": [ids[0], ids[2]]})
    assert (ben.id, maniac.id, rival.refused("GET")[0], seen["claims"]) == (2, 3, 401, [])
    assert "let Ben and Max back in" in seen["chat"][-1]["text"]


def test_claims_are_refused_run_out_and_end_with_the_invite(server):
    table = camp(server)
    refused, path = claim(table, 2)
    version = table.host.look()["version"]
    assert table.host.do("DELETE", path)["version"] > version
    old, path = claim(table, 2)
    server.sources.skipped += limits.CLAIM_LIFE
    assert table.host.refused("PUT", path) == (404, "no_such_claim")
    last, _ = claim(table, 2)
    assert table.host.do("POST", "links/invite/renewal")
    assert [person.refused("GET")[0] for person in (refused, old, last)] == [401] * 3


def test_a_locked_table_takes_a_limited_number_of_claims_by_its_invite_alone(server):
    table = camp(server)
    fan = table.join("Fan", table.watch).id
    table.host.do("PATCH", "", {"locked": True})
    for invite, player, refusal in (
        (table.watch, 2, (403, "bad_invite")),
        (table.invite, 9, (404, "no_such_player")),
        (table.invite, fan, (403, "spectator")),
    ):
        assert table.watcher.refused("POST", "claims", {"invite": invite, "player": player}) == refusal
    for _ in range(limits.CLAIMS):
        claim(table, 2)
    assert (
        table.watcher.refused("POST", "claims", {"invite": table.invite, "player": 3})[1] == "too_many_claims"
    )


def test_a_browser_that_has_seen_one_side_cannot_claim_the_other(server):
    table = camp(server)
    cookie = {"cookie": f"friday_token={table['Ben'].token}"}
    assert (
        server.http.post(f"/join/{table.invite}/claim", data={"player": 3}, headers=cookie).status_code == 409
    )
    table["Ben"].do("DELETE", "players/2")
    server.http.post(f"/join/{table.invite}/claim", data={"player": 3}, headers=cookie)
    server.sources.skipped += 121
    assert table.host.refused("PUT", f"claims/{table.host.look()['claims'][0]['claim']}") == (
        409,
        "other_player",
    )


def test_a_granted_claim_closes_the_old_devices_sockets(server):
    table = camp(server)
    with table["Ben"].stream() as stream, table["Ben"].page_socket() as page:
        stream.recv(30)
        page.recv(30)
        table.host.do("PUT", claim(table, 2)[1])
        for socket in (stream, page):
            with suppress(ConnectionClosed):
                while True:
                    assert "back in on a new device" not in socket.recv(30)
            assert socket.close_code == 4401


def test_one_tap_grants_only_the_claims_that_need_no_second_thought(server):
    table = camp(server)

    def routine():
        return [c["name"] for c in table.host.look()["claims"] if c["routine"]]

    claim(table, 1)
    claim(table, 3)
    with table["Ben"].stream() as stream:
        stream.recv(30)
        claim(table, 2)  # as the maniac might, from a private window
        assert routine() == []
    server.sources.skipped += 121
    eventually(lambda: routine() == ["Max", "Ben"])
    claim(table, 3)
    assert routine() == ["Ben"]


@pytest.mark.parametrize("slow_first", [True, False])
def test_at_a_slow_table_a_claim_outlasts_the_clock_that_protects_its_player(server, slow_first):
    table = camp(server)
    to_the_maniacs_turn(table)
    if not slow_first:
        again, path = claim(table, 3)
    table.host.do("PATCH", "", {"pace": "slow", "clock": 3 * DAY})
    if slow_first:
        again, path = claim(table, 3)
    server.sources.skipped += 2 * DAY
    assert table.host.look()["claims"][0]["protected"]
    assert table.host.refused("PUT", path) == (403, "not_away")
    server.sources.skipped += DAY + 60
    eventually(lambda: not table.host.look()["claims"][0]["protected"])
    table.host.do("PUT", path)
    assert again.id == 3
    old, _ = claim(table, 2)
    server.sources.skipped += limits.SLOW_CLAIM_LIFE
    assert old.refused("GET")[0] == 401


def test_the_host_can_move_to_a_new_device_by_a_claim(server):
    table = camp(server)
    again, path = claim(table, 1)
    table.host.do("PUT", path)
    assert (again.look()["host"], table.host.refused("GET")[0]) == (again.id, 401)


def test_links_unfurl_with_the_cover_the_host_and_the_free_seats(server):
    name = '<b a="1">Ann & Co'
    table = Table(server, seats={name: ["red"], "Max": ["maniac"]}, start=False)

    def unfurled(path):
        tags = re.findall(r'<meta property="og:(\w+)" content="([^"<]*)">', server.http.get(path).text)
        return {key: html.unescape(value) for key, value in tags}

    for path in (f"/join/{table.invite}", f"/watch/{table.watch}"):
        tags = unfurled(path)
        assert tags["title"].startswith(f"{name} invites you")
        assert tags["description"].startswith("4 free seats of 6")
        assert tags["url"] == server.url + path
    table.host.do("POST", "start", {"fill": "random"})
    table.host.do("POST", "concede")
    tags = unfurled(f"/replay/{table.host.do('GET', 'links')['replays']['1']['code']}")
    assert name in tags["title"]
    assert not any(secret in str(tags) for secret in (table.invite, table.watch, table.id))
    for game in server.http.get("/api/games").json():
        cover = server.http.get(tags["image"].replace("last_friday", game["game"].replace("-", "_")))
        assert (cover.headers["content-type"], cover.content[:2]) == ("image/jpeg", b"\xff\xd8")
