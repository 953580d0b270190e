"""A server that dies at any moment loses nothing. FRIDAY_TEST_KILLS sets how often it is killed."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from app.tables.runtime import bot_turns
from tests.client import CAMPERS, Table
from tests.durability.ledger import (
    actions_of,
    check_unbroken,
    duel,
    hear,
    moves_of,
    to_move,
)
from tests.processes import KILLS, Process
from tests.serving import Server, TestSources, eventually


class Players:
    """People who play as fast as they can, one table after another, and note each acknowledgement."""

    def __init__(self, server, seed):
        self.server, self.rng = server, Random(seed)
        self.acknowledged = {}
        self.in_doubt = self.table = None
        self.playing = threading.Event()

    def play_until_cut_off(self):
        with pytest.raises(httpx.TransportError):  # noqa: PT012
            while True:
                person, offered = to_move(self.table.people.values()) if self.table else (None, [])
                if person:
                    self.in_doubt = person, self.rng.choice(offered)
                    self.send()
                    self.playing.set()
                else:
                    self.table = duel(self.server)
                    self.acknowledged[self.table] = []

    def send(self):
        person, action = self.in_doubt
        person.act(action)
        self.acknowledged[self.table].append(action["id"])
        self.in_doubt = None

    def resume(self):
        self.playing.clear()
        known = self.acknowledged[self.table]
        if self.in_doubt:
            assert actions_of(self.table) in (known, [*known, self.in_doubt[1]["id"]])
            self.send()
        assert actions_of(self.table) == known


def test_each_acknowledged_action_outlives_a_kill_exactly_once(database_url):
    rng = Random(1)
    with Process(database_url) as server, ThreadPoolExecutor(3) as pool:
        groups = [Players(server.ready(), seed) for seed in range(3)]
        for _ in range(KILLS):
            running = [pool.submit(group.play_until_cut_off) for group in groups]
            try:
                assert all(group.playing.wait(60) for group in groups)
                time.sleep(rng.uniform(0, 0.3))
            finally:
                server.kill()
                for one in running:
                    one.result()
            server.launch().ready()
            for group in groups:
                group.resume()
        for group in groups:
            for table, acknowledged in group.acknowledged.items():
                assert actions_of(table) == acknowledged
                check_unbroken(table)


def test_seats_links_bots_and_clocks_carry_on_after_a_kill(postgres):
    with Process(postgres.new_database(), FRIDAY_BOT_DELAY="0.2") as server:
        human = duel(server.ready())
        human.play(Random(1), moves=8)
        human["Ben"].say("He is by the lake", "campers")
        before = [person.look() for person in (*human.people.values(), human.watcher)]
        seats = {"Ann": []}
        robots = Table(server, "freddy", {"players": 3}, seats, {f"p{n}": "normal" for n in (1, 2, 3)})
        eventually(lambda: actions_of(robots), patience=120)
        timed = duel(server)
        timed.host.do("PATCH", body={"clock": 5})
        server.kill()  # which also shows that no bot's process is left behind
        played = len(actions_of(robots))
        assert not actions_of(timed)

        server.launch().ready()
        assert [person.look() for person in (*human.people.values(), human.watcher)] == before
        assert server.http.get(f"/join/{human.invite}").status_code == 200
        with robots.watcher.stream(), timed.host.stream() as socket:
            eventually(lambda: len(actions_of(robots)) > played, patience=120)
            hear(socket, lambda document: any(line["kind"] == "timeout" for line in document["log"]))
            eventually(lambda: actions_of(timed))
        check_unbroken(robots, "freddy")
        assert "plays at random" not in server.output


def test_a_server_that_is_told_to_stop_asks_its_sockets_to_come_back(tmp_path):
    with Process(f"sqlite:///{tmp_path}/friday.sqlite3") as server:
        table = Table(server.ready(), seats={"Ann": CAMPERS}, bots={"maniac": "random"})
        with table.host.stream() as socket:
            socket.recv(timeout=30)
            server.kill(signal.SIGTERM)
            with pytest.raises(ConnectionClosed) as closed:
                hear(socket, lambda _: False)
        assert closed.value.rcvd.code == 1012


def test_time_that_the_server_was_down_costs_nobody_their_turn(postgres):
    url, sources = postgres.new_database(), TestSources()
    with Server(url, sources) as server:
        table = duel(server)
        table.host.do("PATCH", body={"clock": 60})
    sources.skipped = 90
    with Server(url, sources) as server, table.host.on(server).stream() as socket:
        socket.recv(timeout=30)
        assert bot_turns.due(server.runtime.rooms[table.id]) is None
        assert not [move for move in moves_of(table) if '"timeout"' in move.events]
        sources.skipped += bot_turns.GRACE
        hear(socket, lambda document: any(line["kind"] == "timeout" for line in document["log"]))
