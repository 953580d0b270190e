"""Alerts across restarts, crashes and several servers, and a whole game that only they drive."""

from contextlib import ExitStack
from random import Random

import pytest
from sqlalchemy import event, select

from app.engine.final_girl.game import SEAT
from app.store.schema import outbox
from app.tables.runtime import bot_turns
from tests.client import Table
from tests.durability.ledger import check_unbroken, choices, duel, moves_of, rows, to_move
from tests.processes import Process
from tests.receivers import Phone, Receiver
from tests.serving import Server, TestSources, eventually

DAY = 24 * 3600


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


def take_turn(person, rng, guessing):
    """Play until the game waits for someone else, or a new turn begins. True if there was anything to do."""
    document = first = person.look()
    while document["clock"] == first["clock"] and (
        actions := [action for action in choices(document) if action["seat"] in document["waiting"]]
    ):
        document = person.act(rng.choice([a for a in actions if guessing or a["kind"] != "guess"]))
    return document is not first


def test_a_slow_game_is_played_to_its_end_by_people_who_act_only_on_an_alert(database_url, receiver):
    sources, rng, timeouts, keys = TestSources(), Random(3), 0, set()
    with ExitStack() as running:

        def restart(after):
            running.close()
            sources.skipped += after
            server = running.enter_context(Server(database_url, sources, alert_hosts=receiver.host))
            keys.add(server.http.get("/api/push").json()["key"])
            return server

        server = restart(after=0)
        seats = {"Ann": ["p1"], "Ben": ["p2"]}
        table = Table(server, "weeping-oaks", {"players": 2}, seats, start=False)
        table.host.do("PATCH", body={"pace": "slow", "clock": 3 * DAY})
        phones = {name: Phone(receiver).of(person) for name, person in table.people.items()}
        read = dict.fromkeys(phones, 0)
        table.host.do("POST", "start")

        def alerted():
            return [name for name, phone in phones.items() if len(phone.arrivals) > read[name]]

        for visit in range(1000):
            name = eventually(alerted)[0]
            read[name] = len(phones[name].arrivals)
            if "is over" in phones[name].titles[read[name] - 1]:
                break
            if visit == 6:  # everybody ignores this one, and the server is off when the clock runs out
                table.watcher.on(server).look()
                eventually(lambda server=server: not bot_turns.due(server.runtime.rooms[table.id]))
                read = {name: len(phone.arrivals) for name, phone in phones.items()}
                server, timeouts = restart(after=4 * DAY), 1
                eventually(lambda: any('"timeout"' in move.events for move in moves_of(table)))
                continue
            if visit in (3, 9):
                server = restart(after=DAY)
            take_turn(table[name].on(server), rng, guessing=visit > 9)
        assert table.watcher.on(server).look()["result"]
        eventually(lambda: all("is over" in phone.titles[-1] for phone in phones.values()))
    assert visit > 9
    assert sum('"timeout"' in move.events for move in moves_of(table)) == timeouts
    assert len(keys) == 1
    check_unbroken(table, "weeping-oaks")


def test_tables_that_fall_due_together_share_their_queries(database_url, receiver):
    with Server(database_url, alert_hosts=receiver.host) as server:
        tables = [Table(server, "final-girl", seats={"Ann": [SEAT]}, start=False) for _ in range(8)]
        for table in tables:
            table.host.do("PATCH", body={"pace": "slow", "clock": DAY})
            table.host.do("POST", "start")
        phones = [Phone(receiver).of(table.host) for table in tables]
        eventually(lambda: not any(row.at for row in rows(database_url, select(outbox))))
        server.sources.skipped += 60
        eventually(lambda: not server.runtime.rooms)
        loads = []

        @event.listens_for(server.runtime.store.database._engine.sync_engine, "before_cursor_execute")
        def count(_connection, _cursor, statement, *_):
            if "moves.events" in statement:
                loads.append(statement)

        server.sources.skipped += 0.8 * DAY
        eventually(lambda: all(phone.titles[-1] == "Your time is running out" for phone in phones))
    assert 0 < len(loads) <= 3


def test_two_servers_send_each_alert_once(postgres, receiver):
    url, sources, rng = postgres.new_database(), TestSources(), Random(0)
    settings = {"sources": sources, "alert_hosts": receiver.host}
    with Server(url, **settings) as one, Server(url, **settings) as two:
        assert one.http.get("/api/push").json() == two.http.get("/api/push").json()
        table = duel(one)
        table.host.do("PATCH", body={"pace": "slow", "clock": DAY})
        while (mover := to_move(table.people.values()))[0] is not table["Ann"]:
            mover[0].act(rng.choice(mover[1]))
        phone = Phone(receiver).of(table["Ann"].on(two))
        eventually(lambda: phone.arrivals and not any(row.at for row in rows(url, select(outbox))))
        for server in (one, two):
            server.runtime.scheduler.timer._at = server.runtime.alerts.timer._at = sources.now() + 0.8 * DAY
        receiver.answering.clear()  # so that the other server looks while the alert is on its way
        sources.skipped += 0.8 * DAY
        eventually(
            lambda: all(s.runtime.alerts.timer._at > sources.now() for s in (one, two)) and phone.arrivals[1:]
        )
        receiver.answering.set()
    assert phone.titles == ["Your turn", "Your time is running out"]


def test_an_alert_that_a_killed_server_had_yet_to_send_leaves_from_another(postgres, receiver):
    url = postgres.new_database()
    with (
        Server(url, alert_hosts=receiver.host) as survivor,
        Process(url, "--alert-hosts", receiver.host) as doomed,
    ):
        table = duel(doomed.ready(), start=False)
        table.host.do("PATCH", body={"pace": "slow"})
        table.host.do("PUT", "webhook", {"url": f"{receiver.url}/hook"})
        table.host.do("POST", "start")
        doomed.kill()
        assert not survivor.runtime.rooms
        eventually(lambda: receiver.arrivals)
    assert len(receiver.arrivals) == 1
