"""Whoever holds a room holds the one that the server keeps up to date."""

import asyncio
import json
import threading

from app.tables.runtime.loaded_rooms import IDLE_AFTER
from tests.client import camp
from tests.serving import Server, eventually


def test_a_socket_that_connects_while_its_room_is_being_dropped_still_hears(tmp_path, monkeypatch):
    with Server(f"sqlite:///{tmp_path}/db") as server:
        table, bystander = camp(server), camp(server)
        runtime, honest = server.runtime, server.runtime.store.heads
        reading, swept = threading.Event(), threading.Event()

        async def slow_once(table_ids):
            if table_ids == [table.id] and not reading.is_set():
                reading.set()
                await asyncio.to_thread(swept.wait, 30)
            return await honest(table_ids)

        async def slow_write():
            """Between choosing the idle rooms and dropping them, the sweep waits for the database."""
            if server.sources.skipped and not picked.is_set():
                picked.set()
                await asyncio.to_thread(reading.wait, 30)
            await write()

        write, picked = runtime.sync.write_presence, threading.Event()
        eventually(lambda: not any(room.presence._unwritten for room in list(runtime.rooms.values())))
        monkeypatch.setattr(runtime.store, "heads", slow_once)
        monkeypatch.setattr(runtime.sync, "write_presence", slow_write)
        server.sources.skipped += IDLE_AFTER + 1
        assert picked.wait(30)
        with table["Max"].stream() as socket:
            eventually(lambda: bystander.id not in runtime.rooms)
            swept.set()
            socket.recv(30)
            table.host.say("Are you there?")
            assert json.loads(socket.recv(10))["chat"][-1]["text"] == "Are you there?"
            server.sources.skipped += 121
            assert table.host.refused("DELETE", "seats/maniac") == (403, "not_away")
