"""People come and go, and nobody comes to see both sides' secrets."""

import json
from random import Random

from tests.client import CAMPERS, Table, camp, offered, to_the_maniacs_turn
from tests.serving import eventually


def holders(table):
    return {seat["id"]: seat["holder"] for seat in table.watcher.look()["seats"]}


def told(table):
    return [line["text"] for line in table.watcher.look()["log"] if line["kind"] == "table"]


def two_minutes_pass(table, *present):
    table.server.sources.skipped += 121
    for person in present:
        person.look()


def test_a_player_holds_seats_of_one_side_only(any_server):
    table = Table(any_server, seats={"Ann": ["red", "blue"], "Ben": []}, start=False)
    assert table["Ann"].refused("PUT", "seats/maniac", {}) == (403, "other_side")
    assert table["Ben"].refused("PUT", "seats/red", {}) == (409, "seat_taken")
    assert table["Ann"].do("PUT", "seats/maniac", {"switch": True})["you"]["seats"] == ["maniac"]


def test_in_the_lobby_the_host_frees_any_seat_and_others_only_their_own(server):
    table = camp(server, start=False)
    assert table["Ben"].refused("DELETE", "seats/maniac") == (403, "not_host")
    assert table["Ben"].refused("PUT", "seats/maniac", {"bot": "random"}) == (403, "not_host")
    assert table.host.refused("PUT", "seats/maniac", {"bot": "genius"}) == (422, "no_such_level")
    table.host.do("DELETE", "seats/maniac")
    table["Ben"].do("DELETE", "seats/blue")
    assert [seat for seat, name in holders(table).items() if name == "Nobody"] == ["maniac", "blue"]


def test_a_latecomer_gets_the_seats_private_history_and_the_old_holder_is_cut_off(any_server):
    table = camp(any_server)
    table["Max"].act(offered(to_the_maniacs_turn(table), "start")[0])
    secret = table["Max"].look()
    with table["Max"].stream() as socket:
        socket.recv(30)
        table["Max"].do("DELETE", "seats/maniac")
        assert "position" not in json.loads(socket.recv(30))["view"]
    late = table.join("Lee").sit("maniac").look()
    assert (late["view"], late["actions"]) == (secret["view"], secret["actions"])
    assert table["Max"].refused("POST", "actions", {"id": late["actions"][0]["id"]})[0] == 403
    assert len(told(table)) == 2


def test_nobody_changes_sides_in_a_game_even_one_after_the_other(server):
    table = camp(server)
    for person, seats in ((table["Max"], ["maniac"]), (table["Ben"], CAMPERS[3:])):
        for seat in seats:
            person.do("DELETE", f"seats/{seat}")
    assert table["Ben"].refused("PUT", "seats/maniac", {}) == (403, "other_side")
    assert table["Max"].refused("PUT", "seats/blue", {"switch": True}) == (403, "other_side")
    assert table["Max"].sit("maniac").look()["you"]["seats"] == ["maniac"]


def test_leaving_the_table_and_coming_back_is_no_way_to_change_sides(any_server):
    table = camp(any_server)
    ben, cookie = table["Ben"], {"cookie": f"friday_token={table['Ben'].token}"}
    ben.do("DELETE", f"players/{ben.id}")
    any_server.http.post(f"/join/{table.invite}", data={"name": "Benny"}, headers=cookie)
    table["Max"].do("DELETE", "seats/maniac")
    assert ben.refused("PUT", "seats/maniac", {}) == (403, "other_side")
    table.host.do("DELETE", "seats/blue")
    assert ben.sit("blue").look()["you"]["seats"] == ["blue"]


def test_the_host_frees_a_seat_only_once_its_holder_has_been_away_two_minutes(any_server):
    table = camp(any_server)
    assert table.host.refused("DELETE", "seats/maniac") == (403, "not_away")
    with table["Max"].stream() as socket, table.host.stream():
        socket.recv(30)
        two_minutes_pass(table)
        assert table.host.refused("DELETE", "seats/maniac") == (403, "not_away")
    room = any_server.runtime.rooms[table.id]
    eventually(lambda: not room.listeners)
    two_minutes_pass(table)
    table.host.do("DELETE", "seats/maniac")
    assert holders(table)["maniac"] == "Nobody"


def test_seating_a_bot_is_no_way_around_the_two_minutes(server):
    table = camp(server)
    table.host.do("PUT", "seats/maniac", {"bot": "random"})
    assert "in place of Max" in told(table)[0]
    assert table.host.refused("DELETE", "seats/maniac") == (403, "not_away")
    assert table.join("Ann's other tab").refused("PUT", "seats/maniac", {}) == (409, "seat_taken")
    assert table["Max"].sit("maniac").look()["view"]["viewer"] == "maniac"


def test_removing_the_maniac_is_no_way_to_read_his_track(server):
    table = camp(server)
    table.host.do("DELETE", f"players/{table['Max'].id}")
    assert table["Max"].refused("GET") == (401, "bad_token")
    two_minutes_pass(table)
    table.host.do("DELETE", "seats/maniac")
    assert table.join("Ann's other tab").refused("PUT", "seats/maniac", {}) == (403, "sealed")
    table.host.do("PUT", "seats/maniac", {"bot": "random"})
    assert holders(table)["maniac"] == "Bot"


def test_a_bot_can_take_any_seat_in_any_phase(server):
    for moves in (0, 2, 12):
        table = camp(server, "2")
        if moves:
            table.play(Random(moves), moves=moves)
        for seat in ["maniac", *CAMPERS]:
            reply = table.host.request("PUT", f"seats/{seat}", {"bot": "random"})
            # The bots that are already seated may have ended the game.
            assert reply.is_success or reply.json()["error"]["code"] == "finished"
        match = server.runtime.rooms[table.id].match
        eventually(lambda match=match: match.result, 60)


def test_campers_are_passed_only_between_team_mates(server):
    table = camp(server)
    assert table["Ann"].refused("PUT", "seats/red", {"player": table["Max"].id}) == (403, "not_a_team_mate")
    assert table["Ben"].refused("PUT", "seats/red", {"player": table["Ben"].id}) == (403, "not_your_seat")
    table["Ann"].do("PUT", "seats/red", {"player": table["Ben"].id})
    assert table["Ben"].look()["you"]["seats"] == ["red", "blue", "brown"]


def test_hosting_passes_to_someone_present_when_the_host_is_gone(server):
    table = camp(server)
    with table["Max"].stream() as socket:
        socket.recv(30)
        two_minutes_pass(table)
        assert json.loads(socket.recv(30))["host"] == 3
    assert told(table) == ["Max is now the host."]


def test_the_first_friend_back_after_a_break_does_not_take_over_at_once(server):
    table = camp(server)
    two_minutes_pass(table)
    with table["Max"].stream() as socket:
        socket.recv(30)
        room = server.runtime.rooms[table.id]
        assert room.whereabouts[1] == "gone"
        assert not room.presence.has_waited(3, server.sources.now())
        server.sources.skipped += 60
        assert json.loads(socket.recv(30))["host"] == 3


def test_a_host_who_leaves_hands_on_the_table_and_bots_play_their_seats(server):
    table = camp(server)
    table.host.do("DELETE", "players/1")
    assert table.watcher.look()["host"] == 2
    assert holders(table)["red"] == "Bot"


def test_a_side_concedes_through_its_longest_seated_player(any_server):
    table = camp(any_server)
    assert table["Ben"].refused("POST", "concede") == (403, "not_spokesman")
    assert table["Ann"].do("POST", "concede")["result"]["winners"] == ["maniac"]
    assert table["Max"].refused("POST", "concede") == (409, "not_playing")


def test_a_rematch_keeps_the_links_rotates_the_maniac_and_keeps_each_record(any_server):
    table = camp(any_server)
    stale = next(action for person in table.people.values() for action in person.look()["actions"])
    assert table.host.refused("POST", "rematch") == (409, "not_finished")
    maniacs, versions = [], []
    for _ in range(3):
        maniacs.append(holders(table)["maniac"])
        table[maniacs[-1]].do("POST", "concede")
        versions += [table.host.do("POST", path)["version"] for path in ("rematch", "start")]
    assert sorted(maniacs) == ["Ann", "Ben", "Max"]
    assert versions == sorted(set(versions))
    assert table.host.refused("POST", "actions", {"id": stale["id"]}) == (409, "stale")
    assert [table.watcher.do("GET", f"record?number={n}")["names"]["maniac"] for n in (1, 2, 3)] == maniacs
    assert table.watcher.refused("GET", "record") == (403, "not_over")
    assert list(table.join("Lee").do("GET", "links")["replays"]) == ["1", "2", "3"]


def test_a_lone_player_changes_sides_in_a_rematch(server):
    table = Table(server, seats={"Ann": CAMPERS}, bots={"maniac": "random"})
    table.host.do("POST", "concede")
    seen = table.host.do("POST", "rematch")
    assert seen["you"]["seats"] == ["maniac"]
    assert {seat["bot"] for seat in seen["seats"][1:]} == {"random"}


def test_the_host_changes_game_and_options_in_the_lobby_only(server):
    table = camp(server, start=False)
    assert table.host.do("PATCH", "", {"options": {"chapters": 3}})["you"]["seats"] == CAMPERS[:3]
    seen = table.host.do("PATCH", "", {"game": "freddy", "options": {"players": 3}})
    assert [seat["id"] for seat in seen["seats"]] == ["p1", "p2", "p3"]
    assert camp(server).host.refused("PATCH", "", {"game": "freddy"}) == (409, "started")
