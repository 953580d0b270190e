"""A client that stops reading costs the others nothing."""

import json
import socket
from urllib.parse import urlsplit

import httpx
from prometheus_client.parser import text_string_to_metric_families
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from app.tables.limits import CHAT_LENGTH
from tests.durability.ledger import duel, hear
from tests.postgres import free_port
from tests.processes import Process
from tests.serving import eventually


def stall(person):
    """Open a stream, and never read from it again."""
    address = urlsplit(person.server.url)
    protocol = ClientProtocol(parse_uri(f"ws://{address.netloc}/api/tables/{person.table}/stream"))
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect((address.hostname, address.port))
    protocol.send_request(protocol.connect())
    raw.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(raw.recv(4096))
    protocol.send_text(json.dumps({"token": person.token}).encode())
    raw.sendall(b"".join(protocol.data_to_send()))
    return raw


def test_a_client_that_stops_reading_is_dropped_and_nothing_piles_up_for_it(postgres):
    port = free_port()

    def metric(name):
        page = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False, verify=False).text
        return next(
            s.value for f in text_string_to_metric_families(page) for s in f.samples if s.name == name
        )

    def chatter(messages):
        """The reader hears each message before the next is said. Returns the bytes that it was sent."""
        sent = 0
        for number in messages:
            text = str(number).ljust(CHAT_LENGTH, "𝔁")
            table.host.say(text)
            heard = hear(reader, lambda found, text=text: [m["text"] for m in found["chat"][-1:]] == [text])
            sent += len(json.dumps(heard, ensure_ascii=False).encode())
        return sent

    with Process(postgres.new_database(), "--metrics-port", str(port)) as server:
        table = duel(server.ready())
        stalled = [stall(table.watcher) for _ in range(5)]
        with table["Ben"].stream() as reader:
            eventually(lambda: metric("friday_sockets") == 6)
            chatter(range(100))  # enough to fill the kernel's buffers
            before = metric("process_resident_memory_bytes")
            owed = len(stalled) * chatter(range(100, 200))
            assert metric("process_resident_memory_bytes") - before < owed / 4
            eventually(lambda: metric("friday_dropped_sockets_total") == 5)
            assert metric("friday_sockets") == 1
            chatter([200])
        for raw in stalled:
            raw.close()
