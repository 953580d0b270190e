"""One address gets its share of the server and no more, and sizes are counted in bytes."""

import asyncio
import json
import socket
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.uri import parse_uri

from app.tables import limits
from app.tables.refusal import TooFast
from app.web.requests import shares
from app.web.server.compression import Websockets
from tests.client import Table
from tests.serving import Server, eventually

WIDE = "😀" * (limits.BODY_BYTES // 4 + 1)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('limited')}/db"
    with Server(url, no_rate_limit=False, trusted_proxies="127.0.0.1") as server:
        yield server


@pytest.fixture
def table(limited):
    return Table(limited, "final-girl", seats={"Ann": ["girl"]})


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_frame_is_measured_in_bytes_on_both_sockets(table, compression):
    with table.host.page_socket(compression=compression) as page:
        page.recv(30)
        page.send(json.dumps({"id": WIDE}, ensure_ascii=False))
        assert json.loads(page.recv(30))["replies"][0]["status"] == 413
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            page.send([WIDE, WIDE])  # one message, in two fragments
            page.recv(30)
    with table.host.connect(f"/api/tables/{table.id}/stream", compression=compression) as stream:
        stream.send(json.dumps({"token": table.host.token, "more": WIDE}, ensure_ascii=False))
        assert json.loads(stream.recv(30))["error"]["code"] == "too_large"


def test_a_burst_of_compressed_frames_is_not_all_unpacked(table, monkeypatch):
    unpacked, handle = [], Websockets.handle_text
    monkeypatch.setattr(
        Websockets, "handle_text", lambda self, frame: (unpacked.append(1), handle(self, frame))
    )
    address = parse_uri(f"ws://127.0.0.1/api/tables/{table.id}/stream")
    client = ClientProtocol(address, extensions=[ClientPerMessageDeflateFactory()])
    with socket.create_connection(("127.0.0.1", table.server.port), 30) as wire:
        client.send_request(client.connect())
        wire.sendall(b"".join(client.data_to_send()))
        while not client.events_received():
            client.receive_data(wire.recv(4096))
        for _ in range(3 * limits.UNREAD_FRAMES):
            client.send_text(b" " * 2000)
        wire.sendall(b"".join(client.data_to_send()))
        with suppress(ConnectionError):
            wire.recv(4096)
    assert 0 < len(unpacked) < 2 * limits.UNREAD_FRAMES


def test_headers_without_end_are_refused(limited, monkeypatch):
    monkeypatch.setattr(limits, "HEAD_BYTES", 2000)
    with socket.create_connection(("127.0.0.1", limited.port), 30) as wire:
        wire.sendall(b"GET / HTTP/1.1\r\nHost: here\r\nCookie: " + b"a" * 2000)
        assert wire.recv(4096).startswith(b"HTTP/1.1 400")


def test_a_socket_that_only_chatters_is_closed(table, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_FRAMES", limits.parse("5 per minute"))
    for connect in (table.host.page_socket, table.watcher.stream):
        with connect() as chatty, pytest.raises(ConnectionClosed, match="4429"):  # noqa: PT012
            for _ in range(6):
                chatty.send("ping")
            while True:
                chatty.recv(30)


def test_sockets_are_counted_by_address_too(table, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_SOCKETS", 2)

    def is_let_in(stack, address):
        page = table.watcher.connect(
            f"/watch/{table.watch}/live", additional_headers={"X-Forwarded-For": address}
        )
        return "too_many_sockets" not in stack.enter_context(page).recv(30)

    with ExitStack() as stack:
        assert [is_let_in(stack, f"192.0.2.{n}") for n in (1, 1, 1, 2)] == [True, True, False, True]
    with ExitStack() as stack:
        eventually(lambda: is_let_in(stack, "192.0.2.1"))


def test_costly_requests_queue_and_moves_never_do(table, monkeypatch):
    host, http = table.host, table.server.http
    host.do("POST", "concede")
    replay, t, api = (
        f"/replay/{host.do('GET', 'links')['replays']['1']['code']}",
        f"/t/{table.id}",
        f"/api/tables/{table.id}",
    )
    costly = [
        replay,
        f"{replay}/step",
        f"{replay}/picture",
        t,
        f"{t}/history",
        f"{t}/qr/invite",
        f"{t}/missed",
    ]
    costly += [f"{t}/rules", f"{api}/log", f"{api}/chat", f"{api}/history", f"/watch/{table.watch}"]

    def statuses():
        return {
            http.get(path, headers={"Cookie": f"friday_token={host.token}"}).status_code for path in costly
        }

    assert statuses() == {200}
    monkeypatch.setattr(limits, "COSTLY_WAITING", 0)
    assert statuses() == {429}
    host.do("POST", "rematch")
    host.act(host.do("POST", "start")["actions"][0])
    assert host.refused("POST", "hint") == (429, "too_fast")


def test_an_address_past_its_burst_gets_its_share_and_others_do_not_wait(monkeypatch):
    clock, sleep = SimpleNamespace(now=0.0), asyncio.sleep

    async def pass_time(seconds):
        clock.now += seconds
        await sleep(0)

    monkeypatch.setattr(shares, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(shares, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": pass_time}))
    monkeypatch.setattr(shares, "LONGEST_TURN", 600)
    queues = shares.Shares(enforced=True)

    async def work(address):
        async with queues.turn("page", address):
            await pass_time(0.5)

    async def crowd():
        asked = [work("rude") for _ in range(limits.COSTLY_WAITING + 1)]
        *served, refused = await asyncio.gather(*asked, return_exceptions=True)
        assert (set(served), type(refused)) == ({None}, TooFast)
        ended = clock.now
        assert 0.5 * len(served) == pytest.approx(limits.COSTLY_BURST + limits.COSTLY_SHARE * ended, abs=1)
        await work("polite")
        assert clock.now == ended + 0.5

    asyncio.run(crowd())


def test_a_request_that_hangs_lets_the_next_begin(monkeypatch):
    monkeypatch.setattr(shares, "LONGEST_TURN", 0.01)
    queues = shares.Shares(enforced=True)

    async def both():
        async with asyncio.timeout(30), queues.turn("page", "home"), queues.turn("page", "home"):
            return "begun"

    assert asyncio.run(both()) == "begun"
