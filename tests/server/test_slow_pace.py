"""At a slow table, being away is no reason to lose a seat or the hosting."""

import pytest

from app.tables.model.pace import DAY, duration
from app.tables.runtime import bot_turns, scheduler
from tests.client import Table, camp, to_the_maniacs_turn
from tests.durability.ledger import actions_of, duel, moves_of, to_move
from tests.serving import Server, eventually

NOT_AWAY = (403, "not_away")


@pytest.fixture
def server(tmp_path):
    """Its own, so that days can pass without waking the tables of other tests."""
    with Server(f"sqlite:///{tmp_path}/friday.sqlite3") as running:
        yield running


def slow_camp(server, clock=DAY):
    table = camp(server, start=False)
    assert table.host.do("PATCH", body={"pace": "slow", "clock": clock})["pace"] == "slow"
    table.host.do("POST", "start")
    to_the_maniacs_turn(table)
    return table


def run_out(table, seconds):
    table.server.sources.skipped += seconds + 1
    eventually(lambda: any('"timeout"' in move.events for move in moves_of(table)))
    eventually(lambda: table.watcher.look()["waiting"] == ["red"])


def page_of(person):
    cookie = {"cookie": f"friday_token={person.token}"}
    return person.server.http.get(f"/t/{person.table}", headers=cookie).text


def test_a_seat_can_be_freed_only_after_its_clock_has_run_out_with_nobody_there(server):
    table = slow_camp(server)
    server.sources.skipped += DAY - 600
    assert table.host.refused("DELETE", "seats/maniac") == NOT_AWAY
    assert "Free the seat of" not in page_of(table.host)
    run_out(table, 600)
    assert table.host.refused("DELETE", "seats/brown") == NOT_AWAY, "Ben is as absent, but was not late"
    assert page_of(table.host).count("Free the seat of") == 1
    table.host.do("DELETE", "seats/maniac")


def test_looking_in_after_a_missed_turn_protects_the_seat_again(server):
    table = slow_camp(server)
    run_out(table, DAY)
    table["Max"].look()
    server.sources.skipped += 3600
    assert table.host.refused("DELETE", "seats/maniac") == NOT_AWAY


@pytest.mark.parametrize(("clock", "change"), [(DAY, {}), (DAY, {"pace": "live"}), (0, {})])
def test_a_shorter_clock_or_a_live_pace_opens_no_seat_any_sooner(server, clock, change):
    table = slow_camp(server, clock)
    server.sources.skipped += DAY / 2
    with table.host.stream() as socket:
        socket.recv(30)
        table.host.do("PATCH", body={"clock": 300} | change)
        run_out(table, 300)
        table.host.do("PATCH", body={"clock": 0})
        server.sources.skipped += 3600
        assert table.host.refused("DELETE", "seats/maniac") == NOT_AWAY
        server.sources.skipped += DAY
        table.host.do("DELETE", "seats/maniac")


def test_a_young_game_with_no_clock_still_gives_a_sleeping_player_a_day(server):
    table = slow_camp(server, 0)
    table.host.do("PATCH", body={"clock": 300})
    run_out(table, 300)
    table.host.do("PATCH", body={"clock": 0})
    server.sources.skipped += DAY / 2
    assert table.host.refused("DELETE", "seats/maniac") == NOT_AWAY


def test_tables_that_fall_due_together_do_not_wait_for_each_others_bots(tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "BATCH", 1)
    monkeypatch.setattr(scheduler, "BATCH_PATIENCE", 600)
    with Server(f"sqlite:///{tmp_path}/db", bot_delay=60) as server:
        tables = [duel(server) for _ in range(3)]
        for table in tables:
            table.host.do("PATCH", body={"pace": "slow", "clock": DAY})
        server.sources.skipped += 60
        eventually(lambda: not server.runtime.rooms)
        server.sources.skipped += DAY
        for table in tables:
            eventually(lambda table=table: any('"timeout"' in move.events for move in moves_of(table)))


def test_only_a_slow_table_gives_an_only_answer_for_its_player(server):
    table = Table(server, "weeping-oaks", {"players": 2}, {"Ann": ["p1"], "Ben": ["p2"]})
    person, actions = to_move(table.people.values())
    while [action["kind"] for action in actions] != ["place"]:
        person.act(next(action for action in actions if action["kind"] != "guess"))
        person, actions = to_move(table.people.values())
    [last_card] = actions
    assert not bot_turns.due(server.runtime.rooms[table.id])
    table.host.do("PATCH", body={"pace": "slow"})
    eventually(lambda: last_card["id"] in actions_of(table))


def test_hosting_stays_with_a_host_who_is_merely_away(server):
    live, slow = camp(server), slow_camp(server)
    with slow["Ben"].stream() as waits, live["Ben"].stream() as inherits:
        waits.recv(30), inherits.recv(30)
        server.sources.skipped += 3600
        eventually(lambda: live.watcher.look()["host"] != 1)
        assert slow.watcher.look()["host"] == 1


def test_the_lobby_suggests_free_order_and_says_when_the_address_will_not_last(tmp_path):
    with Server(f"sqlite:///{tmp_path}/db", public_url="https://some-words.trycloudflare.com") as server:
        table = camp(server, start=False)
        assert table["Ben"].refused("PATCH", body={"pace": "slow"}) == (403, "not_host")
        marks = ('id="suggested-order"', 'id="short-lived"', ">3 days<")
        assert not any(mark in page_of(table.host) for mark in marks)
        table.host.do("PATCH", body={"pace": "slow"})
        assert all(mark in page_of(table.host) for mark in marks)
        table.host.do("PATCH", body={"options": {"order": "free"}})
        assert marks[0] not in page_of(table.host)


def test_a_length_of_time_is_said_in_its_two_largest_units():
    said = [duration(seconds) for seconds in (45, 300, 5400, DAY, 2 * DAY + 3700)]
    assert said == ["45 s", "5 min", "1 h 30 min", "1 day", "2 days 1 h"]
