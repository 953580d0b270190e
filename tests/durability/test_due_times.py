"""Bots and clocks need nobody at the table, and a server with nothing to do leaves its database alone."""

import time

from sqlalchemy import event, text

from app.store.database import blocking_connection, parse_url
from app.tables.runtime import sync
from tests.client import Table
from tests.durability.ledger import actions_of, check_unbroken, duel, moves_of
from tests.serving import Server, eventually
from tests.terminal import friday

DAY = 24 * 3600
ROBOTS = {f"p{n}": "random" for n in (2, 3)}


def due_times(server):
    with blocking_connection(parse_url(server.database_url)) as connection:
        return dict(connection.execute(text("SELECT table_id, at FROM due")).all())


def test_only_a_table_with_a_clock_or_a_bot_to_move_has_a_due_time(any_server):
    table = duel(any_server)
    assert table.id not in due_times(any_server)
    deadline = table.host.do("PATCH", body={"clock": DAY})["clock"]["deadline"]
    assert due_times(any_server)[table.id] == deadline
    table.host.do("PATCH", body={"clock": 0})


def test_a_long_clock_keeps_no_room_makes_no_query_and_still_runs_out(database_url, monkeypatch):
    monkeypatch.setattr(sync, "POLL_GAP", 0.1)
    monkeypatch.setattr(sync, "WATCH_FOR", 0.2)
    with Server(database_url) as server:
        table, queries = duel(server), []
        table.host.do("PATCH", body={"clock": DAY})
        server.sources.skipped += 60
        eventually(lambda: not server.runtime.rooms)
        engine = server.runtime.store.database._engine.sync_engine
        event.listen(engine, "before_cursor_execute", lambda *query: queries.append(query[2]))

        def quiet():
            queries.clear()
            time.sleep(1.2)
            return not queries

        eventually(quiet, patience=10)
        server.sources.skipped += DAY
        eventually(lambda: "paused" in moves_of(table)[-1].events)
        assert queries
        server.sources.skipped += 60
        eventually(lambda: not due_times(server) and not server.runtime.rooms)


def test_bots_play_on_after_a_restart_and_after_an_import_with_nobody_there(database_url, tmp_path):
    first = f"sqlite:///{tmp_path}/first.sqlite3"
    with Server(first, bot_delay=60) as server:
        table = Table(server, "freddy", {"players": 3}, seats={"Ann": ["p1"]}, bots=ROBOTS)
        table.host.do("PUT", "seats/p1", {"bot": "random"})  # which stands in for her
    played = len(actions_of(table))
    friday("export", tmp_path / "export", DATABASE_URL=first)
    server.sources.skipped += 60
    with Server(first, server.sources):
        eventually(lambda: len(actions_of(table)) > played + 5)
    with Server(database_url) as table.server:
        friday("import", tmp_path / "export", DATABASE_URL=database_url)
        eventually(lambda: len(actions_of(table)) > played + 5)
    check_unbroken(table, "freddy")
