"""A table whose background work raises holds up no other, is logged once, and is not tried without pause."""

import pytest
from sqlalchemy import text

from app.tables.alerts import wording
from app.tables.runtime import bot_turns, runtime
from app.tables.runtime.loaded_rooms import IDLE_AFTER
from app.tables.runtime.room import Room
from tests.client import camp
from tests.durability.ledger import rows
from tests.durability.test_damage import CUT_STATE, harm, named
from tests.receivers import Phone
from tests.serving import Server, eventually

DAY = 24 * 3600


@pytest.fixture
def server(tmp_path, receiver, monkeypatch):
    monkeypatch.setattr(runtime, "SWEEP_GAP", 0.02)
    with Server(f"sqlite:///{tmp_path}/db", alert_hosts=receiver.host) as running:
        yield running


def slow_table(server):
    table = camp(server, "1")
    table.host.do("PATCH", body={"pace": "slow", "clock": DAY})
    return table


def timed_out(table):
    query = text("SELECT seq FROM moves WHERE table_id = :id AND events LIKE '%timeout%'")
    return rows(table.server.database_url, query.bindparams(id=table.id))


def due_later(table, seconds):
    query = text("SELECT at FROM due WHERE table_id = :id").bindparams(id=table.id)
    return min(rows(table.server.database_url, query))[0] > table.server.sources.now() + seconds


def logged(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize(
    ("owner", "name"), [(bot_turns, "due"), (bot_turns, "_decide"), (Room, "look_around")]
)
def test_other_clocks_run_out_and_the_table_recovers(server, monkeypatch, caplog, owner, name):
    broken, sound = slow_table(server), slow_table(server)
    honest, tries = getattr(owner, name), []

    def failing(room, *more):
        if room.id == broken.id:
            tries.append(room.head)
            raise KeyError(f"the maniac is at {80 + 4}")
        return honest(room, *more)

    with broken.watcher.stream() as socket, monkeypatch.context() as patch:
        socket.recv(10)
        patch.setattr(owner, name, failing)
        server.sources.skipped += DAY + 1
        eventually(lambda: tries and timed_out(sound) and sound.id not in server.runtime.rooms)
        assert tries.count(tries[-1]) <= 3
        [line] = logged(caplog)
        assert broken.id in line
        assert "KeyError" in line
        assert "at 84" not in line
    server.sources.skipped += 60
    eventually(
        lambda: any(
            seat
            for (seat,) in rows(
                server.database_url,
                text("SELECT seat FROM moves WHERE table_id = :id").bindparams(id=broken.id),
            )
        )
    )


def test_an_alert_that_cannot_be_worded_waits_while_others_are_sent(server, receiver, monkeypatch, caplog):
    broken, sound = slow_table(server), slow_table(server)
    honest = wording.notice
    monkeypatch.setattr(
        wording,
        "notice",
        lambda kind, view, now: 1 / 0 if view._room.id == broken.id else honest(kind, view, now),
    )
    phones = [Phone(receiver).of(person) for person in sound.people.values()]
    for person in broken.people.values():
        Phone(receiver).of(person)
    server.sources.skipped += DAY * 0.8

    def tried_thrice():
        server.sources.skipped += 0.5
        return rows(server.database_url, text("SELECT 1 FROM outbox WHERE tries >= 3"))

    eventually(lambda: tried_thrice() and any(phone.messages for phone in phones))
    [line] = logged(caplog)
    assert broken.id in line


def test_a_damaged_table_that_falls_due_is_put_off_and_its_alerts_dropped(server, receiver, caplog):
    broken, sound = slow_table(server), slow_table(server)
    harm(broken, CUT_STATE)
    harm(broken, "INSERT INTO outbox VALUES (:id, 'webhook', 'a', 'turn', 0, 0, '', 0, 0, '', 0)")
    server.loop.call_soon_threadsafe(server.runtime.alerts.timer.expect)
    server.sources.skipped += DAY + 1
    eventually(lambda: timed_out(sound) and due_later(broken, 600))
    eventually(lambda: not rows(server.database_url, text("SELECT 1 FROM outbox WHERE at IS NOT NULL")))
    assert len(logged(caplog)) == len(named(caplog, broken)) == 1
    broken.host.do("POST", "repair")
    assert due_later(broken, DAY - 60), "the turn's clock starts again"
    server.sources.skipped += DAY + 1
    eventually(lambda: timed_out(broken))


def test_an_abandoned_live_table_leaves_memory_and_its_clock_still_ends(server):
    table = camp(server, "1")
    table.host.do("PATCH", body={"clock": DAY})
    with table.host.page_socket() as socket:
        socket.recv(10)

    def let_go():
        server.sources.skipped += IDLE_AFTER
        return not server.runtime.rooms

    eventually(let_go)
    server.sources.skipped += DAY
    eventually(
        lambda: rows(server.database_url, text("SELECT 1 FROM moves WHERE events LIKE '%Nobody is here%'"))
    )
    eventually(let_go)
