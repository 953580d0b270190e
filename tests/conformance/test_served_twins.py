"""Twins, as a real server sends them: the same bytes in the page, partials, document, log and refusals."""

import re
from random import Random

import pytest

from app.engine.last_friday import GAME as LAST_FRIDAY
from app.store.rows import MoveRow
from app.tables.model import serialization
from app.tables.model.match import Match
from tests.client import Table
from tests.conformance.play import MODES, offered, random_game, redraw, viewers


def history(game, steps, seats=None):
    """The rows of `steps`. With `seats`, a history in which whatever they may not know never happened."""
    rows = []
    for step in steps:
        outcome = step.outcome
        if seats is None or outcome.witnesses is None or outcome.witnesses & seats:
            events = serialization.write_events(
                e for e in outcome.events if seats is None or e.reaches(seats)
            )
            witnesses, turn = serialization.write_seats(outcome.witnesses), game.turn(outcome.state).key
            rows.append(MoveRow("", 1, len(rows), step.action.seat, "", "{}", events, witnesses, turn, 0))
    return rows


def everything_sent(table, person, rows, state, attempts):
    room = table.server.runtime.rooms[table.id]
    room.match = Match(room.table, rows, state)
    base = f"/watch/{table.watch}" if person is table.watcher else f"/t/{table.id}"
    cookie = {"Cookie": f"friday_token={person.token}"}
    replies = [table.server.http.get(base + path, headers=cookie) for path in ("", "/poll", "?screen=tv")]
    replies += [person.request("GET"), person.request("GET", "record")]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 200, 403]
    refusals = [person.request("POST", "actions", attempt) for attempt in attempts]
    assert all(400 <= refusal.status_code < 500 for refusal in refusals)
    return [reply.text for reply in replies + refusals]


def check_twins(server, game, options, positions):
    rng, steps = Random(5), random_game(game, options, 0)
    sides = {}
    for seat in game.seats(options):
        sides.setdefault(seat.side, []).append(seat.id)
    table = Table(server, game.id, options, sides)
    for seats in viewers(game, options):
        person = next((table[side] for side, held in sides.items() if held[0] in seats), table.watcher)
        for at in rng.sample(range(1, len(steps)), positions):
            state, past = steps[at].before, steps[:at]
            some = rng.choices(offered(game, options, state), k=2)
            counts = {a.seat: sum(step.action.seat == a.seat for step in past) for a in some}
            attempts = [{"id": f"1-{a.seat}-{counts[a.seat]}-{a.key}", "args": {"no": 1}} for a in some]
            attempts += [
                {"id": f"1-{some[0].seat}-{count}-nothing"} for count in (0, counts[some[0].seat], 9999)
            ]
            real = everything_sent(table, person, history(game, past), state, attempts)
            twin = redraw(game, state, seats, rng)
            assert real == everything_sent(table, person, history(game, past, seats), twin, attempts)
            assert not re.search(r"<[^>]+\sstyle=|<script(?![^>]*(src|json))", real[0]), (
                "the policy blocks it"
            )


@pytest.mark.parametrize(("game", "options"), MODES)
def test_twins_are_served_the_same_bytes(server, game, options):
    check_twins(server, game, options, positions=3 if options == game.settle({}) else 1)


def test_a_planted_leak_is_caught(server, monkeypatch):
    honest = LAST_FRIDAY.view
    monkeypatch.setattr(LAST_FRIDAY, "view", lambda state, seats: honest(state, seats | {"maniac"}))
    with pytest.raises(AssertionError, match=r"assert \["):
        check_twins(server, LAST_FRIDAY, LAST_FRIDAY.settle({}), positions=3)
