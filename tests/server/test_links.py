"""Links that let people in, and the host's ways of shutting them out."""

import json
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tests.client import Person, camp, offered, to_the_maniacs_turn


def resume(table, code):
    return Person(table.server, table.id, None).request("POST", "resume", {"code": code})


def cut_off(socket):
    """Read to the end of a socket that must be closed for want of a good token."""
    with pytest.raises(ConnectionClosed, match="4401"):  # noqa: PT012
        while True:
            socket.recv(30)


def test_a_personal_link_recovers_the_seat_again_and_again(any_server):
    table = camp(any_server)
    code = table["Max"].do("GET", "links")["personal"]["code"]
    assert code not in json.dumps([table.host.do("GET", "links"), table.host.look()])
    for _ in range(25):
        again = Person(any_server, table.id, resume(table, code).json()["token"])
    assert again.look()["you"]["seats"] == ["maniac"]


def test_a_device_link_works_once_and_nobody_can_tell_that_it_was_made(any_server):
    table = camp(any_server)
    before = table.host.look()
    code = table["Max"].do("POST", "links/device")["code"]
    assert Person(any_server, table.id, resume(table, code).json()["token"]).look() == table["Max"].look()
    assert resume(table, code).json()["error"]["code"] == "link_used"
    assert table.host.look() == before


def test_a_device_link_expires(server):
    table = camp(server)
    code = table["Max"].do("POST", "links/device")["code"]
    server.sources.skipped += 601
    assert resume(table, code).json()["error"]["code"] == "link_expired"
    assert resume(table, "guess").json()["error"]["code"] == "bad_link"


def test_a_locked_table_admits_nobody_new(server):
    table = camp(server)
    assert table["Ben"].refused("PATCH", "", {"locked": True}) == (403, "not_host")
    table.host.do("PATCH", "", {"locked": True})
    for code in (table.invite, table.watch):
        assert table.host.refused("POST", "players", {"invite": code, "name": "Lee"}) == (403, "locked")
    table.host.do("PATCH", "", {"locked": False})
    assert table.join("Lee").look()["you"]["role"] == "player"


def test_a_renewed_invite_replaces_the_old_one(any_server):
    table = camp(any_server)
    fresh = table.host.do("POST", "links/invite/renewal")["invite"]["code"]
    assert table.host.refused("POST", "players", {"invite": table.invite, "name": "Lee"}) == (
        403,
        "bad_invite",
    )
    assert any_server.http.get(f"/join/{table.invite}").status_code == 404
    assert any_server.http.get(f"/join/{fresh}").status_code == 200
    assert table["Ben"].look()["you"]["seats"]


def test_a_renewed_spectator_link_cuts_off_open_sockets(any_server):
    table = camp(any_server)
    fan = table.join("Fan", table.watch)
    with table.watcher.stream() as watching, fan.stream() as chatting:
        watching.recv(30), chatting.recv(30)
        fresh = table.host.do("POST", "links/watch/renewal")["watch"]["code"]
        cut_off(watching)
        cut_off(chatting)
    assert table.watcher.refused("GET") == fan.refused("GET") == (401, "bad_token")
    assert Person(any_server, table.id, fresh).look()["status"] == "playing"


def test_a_removed_player_loses_socket_token_and_personal_link(any_server):
    table = camp(any_server)
    code = table["Ben"].do("GET", "links")["personal"]["code"]
    assert table["Max"].refused("DELETE", "players/2") == (403, "not_host")
    with table["Ben"].page_socket() as socket:
        socket.recv(30)
        table.host.do("DELETE", "players/2")
        cut_off(socket)
    assert resume(table, code).status_code == 404


def test_spectators_never_get_the_invite(server):
    table = camp(server)
    fan = table.join("Fan", table.watch)
    cookie = {"Cookie": f"friday_token={fan.token}"}
    sent = [person.request("GET", path).text for person in (fan, table.watcher) for path in ("", "links")]
    sent += [
        server.http.get(path, headers=cookie).text for path in (f"/watch/{table.watch}", f"/t/{table.id}")
    ]
    assert table.invite not in "".join(sent)
    assert server.http.get(f"/t/{table.id}/qr/invite", headers=cookie).status_code == 403


def test_the_spectator_link_shows_no_secret_even_in_the_maniacs_browser(server):
    table = camp(server)
    table["Max"].act(offered(to_the_maniacs_turn(table), "start")[0])
    address = f"/watch/{table.watch}/poll"
    his = server.http.get(address, headers={"Cookie": f"friday_token={table['Max'].token}"})
    assert his.text == server.http.get(address).text


def director(table, delay):
    return Person(
        table.server, table.id, table["Max"].do("PUT", "links/director", {"delay": delay})["director"]["code"]
    )


def test_only_the_maniac_issues_a_directors_link_and_the_table_is_told(any_server):
    table = camp(any_server)
    assert table.host.refused("PUT", "links/director", {}) == (403, "not_director")
    audience = director(table, 0)
    assert "director's link" in table["Ben"].look()["log"][-1]["text"]
    assert table.host.do("GET", "links")["director"] is None
    assert audience.refused("POST", "chat", {"channel": "spectators", "text": "84"}) == (403, "read_only")
    assert audience.refused("POST", "players", {"invite": audience.token, "name": "X"}) == (403, "bad_invite")
    assert audience.do("GET", "links")["watch"] is None


def test_the_directors_link_shows_confirmed_moves_and_no_draft_or_whisper(server):
    table = camp(server)
    seen, audience = to_the_maniacs_turn(table), director(table, 0)
    before = audience.look()
    table["Ann"].say("psst", "campers")
    seen = table["Max"].act(offered(table["Max"].act(offered(seen, "start")[0]), "step")[0])
    assert audience.look() == before
    position = table["Max"].act(offered(seen, "end")[0])["view"]["position"]
    assert audience.look()["view"]["position"] == position


def test_a_delayed_directors_link_is_that_many_rounds_behind(server):
    server.sources.fixed_seed = 1
    table = camp(server)
    audience = director(table, 2)
    table.play(Random(1), until=lambda seen: seen["view"]["round"] == 5)
    assert max(leg["round"] for leg in table["Max"].look()["view"]["trail"]) == 4
    assert max(leg["round"] for leg in audience.look()["view"]["trail"]) == 2


@pytest.mark.parametrize("ending", ["withdrawn", "handed over", "rematch"])
def test_the_directors_link_ends(server, ending):
    table = camp(server)
    with director(table, 0).stream() as socket:
        socket.recv(30)
        if ending == "rematch":
            table["Max"].do("POST", "concede")
            table.host.do("POST", "rematch")
        else:
            table["Max"].do("DELETE", "links/director" if ending == "withdrawn" else "seats/maniac")
        cut_off(socket)


def test_a_replay_opens_only_when_its_game_is_over(any_server):
    table = camp(any_server)
    code = any_server.runtime.rooms[table.id].table.played[0].replay
    paths = [f"/replay/{code}{rest}" for rest in ("", "/step?step=0", "/record")]
    assert [any_server.http.get(path).status_code for path in paths] == [403] * 3
    assert code not in table.host.request("GET", "links").text
    table["Max"].do("POST", "concede")
    assert [any_server.http.get(path).status_code for path in paths] == [200] * 3
    assert any_server.http.get(f"/replay/{table.watch}").status_code == 404
    assert any_server.http.get(f"/replay/{code}/step?step=999").status_code == 404


def test_the_directors_link_ends_with_the_game_and_leads_to_its_replay(server):
    table = camp(server)
    audience = director(table, 0)
    with audience.stream() as socket:
        socket.recv(30)
        table["Max"].do("POST", "concede")
        cut_off(socket)
    assert table["Max"].do("GET", "links")["director"] is None
    assert table.host.look()["director_delay"] is None
    replay = table.host.do("GET", "links")["replays"]["1"]["code"]
    for next_step in ("rematch", "start", None):
        assert audience.refused("GET") == audience.refused("GET", "chat") == (401, "game_over")
        assert server.http.get(f"/watch/{audience.token}").headers["location"] == f"/replay/{replay}"
        if next_step:
            table.host.do("POST", next_step)


def test_a_withdrawn_directors_link_says_so_and_never_leads_to_the_replay(server):
    table = camp(server)
    replaced, withdrawn = director(table, 0), director(table, 1)
    table["Max"].do("DELETE", "links/director")
    table["Max"].do("POST", "concede")
    for audience in (replaced, withdrawn):
        page = server.http.get(f"/watch/{audience.token}", headers={"accept": "text/html"})
        assert "was withdrawn" in page.text
        assert "host" not in page.text
