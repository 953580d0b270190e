"""When bots play, and what makes one think again."""

import asyncio
import threading

import pytest

from app.tables.runtime import bot_turns
from tests.client import Table
from tests.durability.ledger import actions_of, check_unbroken
from tests.durability.test_due_times import due_times
from tests.serving import Server, eventually

ROBOTS = {f"p{n}": "random" for n in (1, 2, 3)}


class Gate:
    """Holds every bot's thinking until it is let through."""

    def __init__(self, server):
        self.asked, self.permits = [], threading.Semaphore(0)
        decide = server.runtime.bot_pool.decide

        async def held(*question, last):
            self.asked.append(last)
            while not self.permits.acquire(blocking=False):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            return await decide(*question)

        server.runtime.bot_pool.decide = held

    def let_one_through(self):
        asked = len(self.asked)
        self.permits.release()
        eventually(lambda: len(self.asked) > asked)


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setattr("app.tables.runtime.runtime.SWEEP_GAP", 0.02)
    with Server(f"sqlite:///{tmp_path}/db") as server:
        yield server


def robots(server):
    return Table(server, "freddy", {"players": 3}, bots=ROBOTS)


def leave_alone(server, gate):
    """Until the server has forgotten every table. A thought that was under way may still be played."""
    server.sources.skipped += 60
    gate.permits.release()

    def forgotten():
        server.sources.skipped += 60
        return not server.runtime.rooms and not due_times(server)

    eventually(forgotten)


@pytest.mark.parametrize("settings", [{"clock": 0}, {"clock": 60}, {"pace": "slow"}], ids=str)
def test_bots_with_no_person_wait_until_somebody_looks(own, settings):
    gate, table = Gate(own), robots(own)
    table.host.do("PATCH", body=settings)
    eventually(lambda: gate.asked)
    leave_alone(own, gate)
    assert gate.asked == [True]
    table.watcher.look()
    eventually(lambda: len(gate.asked) == 2)
    with table.watcher.stream() as socket:
        socket.recv(timeout=30)
        own.sources.skipped += 600
        gate.let_one_through()
    check_unbroken(table, "freddy")


def test_a_look_through_another_server_wakes_them(postgres):
    with Server(url := postgres.new_database()) as first:
        gate, table = Gate(first), robots(first)
        eventually(lambda: gate.asked)
        leave_alone(first, gate)
        with Server(url, first.sources) as second:
            table.watcher.on(second).look()
            eventually(lambda: len(actions_of(table)) > 3)


def test_bots_play_unwatched_for_an_absent_person(own):
    gate = Gate(own)
    table = Table(own, "freddy", {"players": 3}, {"Ann": ["p1"]}, {"p2": "random", "p3": "random"})
    table.host.do("PUT", "seats/p1", {"bot": "random"})
    eventually(lambda: gate.asked)
    own.sources.skipped += 600
    for _ in range(3):
        gate.let_one_through()
    assert set(gate.asked) == {False}  # only a table with no person comes last


def test_a_decision_outlasts_newcomers_but_not_a_change_of_bot(own):
    gate, table = Gate(own), robots(own)
    eventually(lambda: gate.asked)
    table.join("Sam", table.watch)
    table.join("Ben")
    gate.let_one_through()
    assert len(actions_of(table)) == 1
    for seat in ROBOTS:
        table.host.do("PUT", f"seats/{seat}", {"bot": "normal"})
    gate.let_one_through()
    assert len(actions_of(table)) == 1


def test_a_pause_is_not_begun_again_for_a_newcomer(own, monkeypatch):
    paused_after = []

    def pause(room, match, *_):
        paused_after.append(match.acted.total())
        return 0.2

    monkeypatch.setattr(bot_turns, "_pause", pause)
    table = robots(own)
    for number in range(3):
        eventually(lambda number=number: len(paused_after) > number)
        table.join(f"Sam {number}", table.watch)
    eventually(lambda: len(paused_after) > 3)
    assert len(set(paused_after[:4])) == 4
    check_unbroken(table, "freddy")
