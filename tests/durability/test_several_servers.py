"""Any number of processes can share one Postgres, and one table."""

import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from random import Random
from socket import create_server

import httpx
import pytest

from tests.client import Table
from tests.durability.ledger import actions_of, check_unbroken, duel, hear, moves_of, to_move
from tests.postgres import free_port
from tests.processes import Process
from tests.serving import Server, eventually


@pytest.fixture(scope="module")
def pair(postgres):
    """Two servers, started at the same moment on an empty database."""
    url = postgres.new_database()
    with Process(url) as one, Process(url) as two:
        yield one.ready(), two.ready()


def at_once(*calls):
    barrier = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (barrier.wait(), call())[1], calls))


def two_free_ports():
    while True:
        with suppress(OSError), create_server(("127.0.0.1", (port := free_port()) + 1)):
            return port


def play_and_listen(table, listeners, moves):
    """After each move, each (person, socket) hears all that the person may know of it."""
    rng = Random(1)
    heard = [json.loads(socket.recv(timeout=30)) for _, socket in listeners]
    for _ in range(moves):
        mover, offered = to_move(table.people.values())
        mover.act(rng.choice(offered))
        for index, (person, socket) in enumerate(listeners):
            if heard[index] != (latest := person.look()):
                heard[index] = hear(
                    socket, lambda found, latest=latest: found["version"] >= latest["version"]
                )
                assert heard[index] == latest


def test_players_spread_over_two_servers_see_every_move(pair):
    table = duel(pair[0])
    table.people["Ben"] = table["Ben"].on(pair[1])
    people = [person.on(server) for person in (*table.people.values(), table.watcher) for server in pair]
    with ExitStack() as stack:
        listeners = [(person, stack.enter_context(person.stream())) for person in people]
        play_and_listen(table, listeners, moves=15)
    check_unbroken(table)


def test_a_move_on_one_server_reaches_a_socket_on_another_that_nobody_asks(pair):
    table = duel(pair[0])
    with table.host.on(pair[1]).stream() as socket:
        play_and_listen(table, [(table.host, socket)], moves=15)


def test_of_two_racing_actions_exactly_one_wins(pair):
    table, rng, won = duel(pair[0]), Random(2), []
    while len(won) < 20:
        person, offered = to_move(table.people.values())
        own = [action["id"] for action in offered if action["seat"] == offered[0]["seat"]]
        rivals = rng.sample(own, 2) if len(own) > 1 else own * 2
        sends = [
            partial(person.on(s).request, "POST", "actions", {"id": i})
            for s, i in zip(pair, rivals, strict=True)
        ]
        statuses = [reply.status_code for reply in at_once(*sends)]
        assert sorted(statuses) == ([200, 200] if rivals[0] == rivals[1] else [200, 409])
        won.append(rivals[statuses.index(200)])
    assert actions_of(table) == won
    check_unbroken(table)


def test_of_two_people_racing_for_a_seat_exactly_one_gets_it(pair):
    table = Table(pair[0], "freddy", {"players": 6}, {"Ann": []}, start=False)
    for seat in ("p1", "p2", "p3", "p4"):
        rivals = [table.join(f"{seat} on {n}").on(server) for n, server in enumerate(pair)]
        replies = at_once(*(partial(rival.request, "PUT", f"seats/{seat}", {}) for rival in rivals))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        assert [rival.look()["you"]["seats"] for rival in rivals] == [[seat] * r.is_success for r in replies]


def test_racing_messages_are_all_kept_in_one_order(pair):
    table = duel(pair[0])
    at_once(*(partial(table.host.on(pair[n % 2]).say, f"Message {n}") for n in range(8)))
    one, two = (table.host.on(server).look()["chat"] for server in pair)
    assert one == two
    assert sorted(message["text"] for message in one) == [f"Message {n}" for n in range(8)]


def test_a_bot_or_a_clock_that_two_servers_watch_acts_once(pair):
    timed = duel(pair[0])
    timed.host.do("PATCH", body={"clock": 5})
    robots = Table(
        pair[0], "freddy", {"players": 3}, bots={f"p{n}": "random" for n in (1, 2, 3)}, start=False
    )
    with ExitStack() as stack:
        sockets = [stack.enter_context(t.host.on(s).stream()) for t in (timed, robots) for s in pair]
        for socket in sockets:
            socket.recv(timeout=30)
        robots.host.do("POST", "start")
        for socket in sockets[2:]:
            hear(socket, lambda document: document["result"])
        eventually(lambda: actions_of(timed))
        timed.host.do("PATCH", body={"clock": 0})
    check_unbroken(robots, "freddy")
    check_unbroken(timed)
    late_turns = [move.turn for move in moves_of(timed) if '"kind":"timeout"' in move.events]
    assert len(late_turns) == len(set(late_turns)) > 0


def test_two_workers_share_a_table_and_die_with_their_parent(postgres):
    port = two_free_ports()

    def sockets_by_worker():
        try:
            pages = [
                httpx.get(f"http://127.0.0.1:{p}/metrics", trust_env=False).text for p in (port, port + 1)
            ]
        except httpx.TransportError:
            return None
        return [float(page.partition("\nfriday_sockets ")[2].split()[0]) for page in pages]

    with Process(postgres.new_database(), "--workers", "2", "--metrics-port", str(port)) as server:
        # Every move is sent on one kept-alive connection, so one table's are made on the other's worker.
        tables = [duel(server.ready()), duel(server)]
        eventually(sockets_by_worker, patience=120)
        with ExitStack() as stack:
            listeners = [
                [(person, stack.enter_context(person.stream())) for person in (table.host, table.watcher)]
                for table in tables
            ]
            eventually(lambda: sum(sockets_by_worker()) == 4)
            assert sockets_by_worker() == [2, 2], "each table's sockets stay together"
            for table, its_listeners in zip(tables, listeners, strict=True):
                play_and_listen(table, its_listeners, moves=8)
                check_unbroken(table)
        server.kill()


def test_a_link_leads_to_the_worker_that_has_its_table(postgres):
    url, port = postgres.new_database(), two_free_ports()

    def by_worker(metric):
        with suppress(httpx.TransportError):
            pages = [
                httpx.get(f"http://127.0.0.1:{p}/metrics", trust_env=False).text for p in (port, port + 1)
            ]
            return sorted(float(page.partition(f"\n{metric} ")[2].split()[0]) for page in pages)

    with Process(url, "--workers", "2", "--metrics-port", str(port)) as server, ExitStack() as stack:
        server.ready()
        with Server(url) as elsewhere:  # so that neither worker has met the tables or their codes
            played, watched = duel(elsewhere), duel(elsewhere)
        eventually(lambda: by_worker("friday_tables"), patience=120)
        for table in (played, watched):
            table.host.server = server

        def spectator(table):
            return table.host.connect(f"/watch/{table.watch}/live")

        def status(path):
            return httpx.get(server.url + path, trust_env=False, timeout=60).status_code

        assert stack.enter_context(played.host.page_socket()).recv(30)
        for _ in range(2):
            assert stack.enter_context(spectator(played)).recv(30)
        assert [status(f"/join/{played.invite}") for _ in range(2)] == [200, 200]
        assert by_worker("friday_tables") == [0, 1]

        assert stack.enter_context(spectator(watched)).recv(30)
        assert stack.enter_context(watched.host.page_socket()).recv(30)
        assert by_worker("friday_tables") == [1, 1]
        assert by_worker("friday_sockets") == [2, 3]
        assert status("/watch/" + "x" * 22) == status("/replay/" + "x" * 22) == 404


def test_a_worker_that_dies_is_replaced_and_connections_wait_for_it(postgres):
    with Process(postgres.new_database(), "--workers", "2") as server:
        table = duel(server.ready())
        before, workers = table.host.look(), server.children()
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
        with table.host.stream(open_timeout=60) as socket:
            assert json.loads(socket.recv(timeout=60)) == before
        assert len(workers) == 2
        assert set(server.children()).isdisjoint(workers)
