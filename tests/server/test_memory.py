"""A server collects old cycles only seldom, so what has been left must be freed without that."""

import gc
import weakref

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.server import ServerProtocol

from app.tables.runtime.loaded_rooms import IDLE_AFTER
from tests.client import camp
from tests.serving import Server, eventually


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def open_protocols():
    return sum(isinstance(thing, ServerProtocol) for thing in gc.get_objects())


def test_a_table_that_everybody_has_left_is_freed_with_its_sockets(tmp_path, no_collector):
    before = open_protocols()
    with Server(f"sqlite:///{tmp_path}/db") as server:
        table = camp(server)
        room = weakref.ref(server.runtime.rooms[table.id])
        with table["Ann"].page_socket() as page, table["Max"].stream() as stream:
            assert page.recv()
            assert stream.recv()
            page.send('{"id": "nonsense"}')
            assert "not_offered" in page.recv()
        with table["Ben"].page_socket() as removed:
            table.host.do("DELETE", f"players/{table['Ben'].id}")
            with pytest.raises(ConnectionClosed):
                list(iter(lambda: removed.recv(30), None))

        def freed():
            server.sources.skipped += IDLE_AFTER
            return room() is None and open_protocols() <= before

        eventually(freed)
