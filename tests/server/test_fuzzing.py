"""Generated requests and socket frames find no fault and no hang."""

import json
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from websockets.exceptions import ConnectionClosed

from app.settings import Settings
from app.web.app import create_app
from tests.client import camp

QUICK = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

described = schemathesis.openapi.from_dict(create_app(Settings()).openapi())
described.config.generation.update(modes=list(schemathesis.GenerationMode))
OPERATIONS = [result.ok() for result in described.get_all_operations()]

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_generated_requests_cause_no_fault(server, operation):
    table = camp(server)
    real = {"table": table.id, "seat": "red"}
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(QUICK, max_examples=16)
    @given(cases, st.integers(0, 3))
    def check(case, realism):
        if realism and isinstance(case.path_parameters, dict):
            case.path_parameters |= {
                name: value for name, value in real.items() if name in case.path_parameters
            }
        headers = {"Authorization": f"Bearer {table.host.token}"}
        case.call_and_validate(base_url=server.url, headers=headers, checks=[not_a_server_error], timeout=30)

    check()


def test_any_frame_on_a_pages_socket_gets_one_reply_and_no_fault(server):
    person = camp(server).host
    ids = st.sampled_from(["1-red-0-x", "1-maniac-0-x", "0-red-0-x"]) | st.text(max_size=8)
    commands = st.fixed_dictionaries({"id": ids}, optional={"args": anything})

    words = st.text(max_size=20).filter(lambda word: word not in ("ping", "visible", "hidden"))

    with person.page_socket() as socket:
        socket.recv(30)

        @settings(QUICK, max_examples=200)
        @given(st.binary(max_size=20) | words | (commands | anything).map(json.dumps))
        def check(frame):
            socket.send(frame)
            while '"replies"' not in (answer := socket.recv(30)):
                pass
            (reply,) = json.loads(answer.partition("\n")[0])["replies"]
            assert 400 <= reply["status"] < 500

        check()


def test_any_first_frame_on_the_stream_is_refused_cleanly(server):
    person = camp(server).host

    @settings(QUICK, max_examples=50)
    @given(st.binary(max_size=20) | (anything | st.fixed_dictionaries({"token": anything})).map(json.dumps))
    def check(frame):
        with person.connect(f"/api/tables/{person.table}/stream") as socket:
            socket.send(frame)
            assert json.loads(socket.recv(30))["error"]["code"] in ("no_token", "bad_token")
            with suppress(ConnectionClosed):
                socket.recv(30)
            assert socket.close_code == 4401

    check()
