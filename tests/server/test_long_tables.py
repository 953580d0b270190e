"""A long chat or log is numbered as a short one is, and no more of it is read than is shown."""

import asyncio
import json
from random import Random

import pytest
from alembic import command
from sqlalchemy import delete, insert, select, update
from typer.testing import CliRunner

from app.cli import cli
from app.store import chat_index
from app.store.database import blocking_connection, parse_url
from app.store.migrate import _config, migrate
from app.store.rows import MessageRow
from app.store.schema import chat_indexes, messages, tables
from app.store.store import Store
from app.tables.model.chat import audience_of
from app.tables.model.serialization import read_events
from app.tables.views import earlier_lines
from tests.client import camp
from tests.serving import Server


def sql(server, statement, rows=None):
    with blocking_connection(parse_url(server.database_url)) as connection:
        result = connection.execute(statement, rows)
        found = result.all() if result.returns_rows else None
        connection.commit()
    return found


def run(server, work):
    return asyncio.run_coroutine_threadsafe(work, server.loop).result()


def chatter(table, count, unloaded=False):
    """Messages for every kind of audience, with those of version 1.0, which name no readers."""
    rng, ann, ben = Random(count), table.host.id, table["Ben"].id
    kinds = [("table", 1, None), ("table", 0, None), ("spectators", 1, ""), ("spectators", 1, None)]
    kinds += [
        ("campers", 1, f"{ann} {ben}"),
        ("campers", 1, f"{ann}"),
        ("campers", 1, None),
        ("campers", 0, None),
    ]
    rows = [
        MessageRow(table.id, seq, game, channel, ann, "Ann", f"line {seq}", "[]", 1.0, readers)
        for seq, (channel, game, readers) in enumerate(rng.choices(kinds, k=count))
    ]
    if unloaded:
        unload(table, table.server)
    sql(table.server, insert(messages), [row._asdict() for row in rows])
    return rows


def unload(table, server):
    server.runtime.rooms._listed.pop(table.id, None)


@pytest.fixture
def rows_read(monkeypatch):
    """The rows that the store has returned with a message's text, or a move's events."""
    found, read = [], Store._read

    async def counting(self, query, **values):
        rows = await read(self, query, **values)
        found.extend(row for row in rows if {"text", "events"} & set(row._fields))
        return rows

    monkeypatch.setattr(Store, "_read", counting)
    return found


def check_numbers(table, server, rows):
    for person in (table.host, table["Ben"], table["Max"], table.watcher):
        person, document = person.on(server), person.on(server).look()
        room = server.runtime.rooms[table.id]
        viewer = room.viewer(person.token)
        texts = [row.text for row in rows if audience_of(row, room.table).includes(viewer, 1)]
        lines = list(enumerate(texts))
        assert [(m["n"], m["text"]) for m in document["chat"]] == lines[-40:]
        assert document["version"] % 1_000_000 == len(lines) + room.match.witnessed(viewer.mine)
        for before in (0, 1, 7, len(lines) // 2, len(lines), len(lines) + 5):
            page = person.do("GET", f"chat?before={before}&limit=9")["chat"]
            assert [(m["n"], m["text"]) for m in page] == lines[:before][-9:]


def test_a_long_chat_is_numbered_alike_whatever_became_of_its_index(any_server):
    table = camp(any_server)
    rows, its = chatter(table, 500), chat_indexes.c.table_id == table.id
    check_numbers(table, any_server, rows)
    for change in (delete(chat_indexes), select(chat_indexes), update(chat_indexes).values(seqs=b"cut")):
        sql(any_server, change.where(its))
        unload(table, any_server)
        check_numbers(table, any_server, rows)
        assert len(sql(any_server, select(chat_indexes.c.seqs).where(its))[0][0]) == 4 * len(rows)


def test_an_index_that_is_wrong_shows_nobody_a_whisper(server):
    table = camp(server)
    chatter(table, 10)
    assert table["Max"].do("GET", "chat")["chat"]
    sql(server, update(messages).where(messages.c.table_id == table.id).values(channel="campers"))
    assert table["Max"].do("GET", "chat")["chat"] == []


def test_an_upgrade_indexes_the_long_chats_that_it_finds(database_url):
    url = parse_url(database_url)
    with blocking_connection(url) as connection:
        command.upgrade(_config(connection), "0001")
        connection.execute(insert(tables).values(id="old", revision=1, game=1, document="{}", at=0))
        said = {
            "table_id": "old",
            "game": 1,
            "player": 1,
            "name": "Ann",
            "text": "hi",
            "marks": "[]",
            "at": 0,
        }
        rows = [said | {"seq": seq, "channel": ("table", "campers")[seq % 3 == 2]} for seq in range(300)]
        connection.execute(insert(messages), rows)
        connection.commit()
    migrate(url)
    with blocking_connection(url) as connection:
        audiences = json.loads(connection.scalar(select(chat_indexes.c.audiences)))
    assert sorted(audiences) == [["campers", 1, None, 100], ["table", 1, None, 200]]


def test_two_servers_share_an_index_that_writing_keeps_up(server):
    table = camp(server)
    chatter(table, 2 * chat_index.LONG_CHAT - 2)
    with Server(server.database_url) as other:
        for number in range(6):
            table.host.on((server, other)[number % 2]).say(f"new {number}", ("table", "campers")[number // 3])
        (packed,) = sql(server, select(chat_indexes.c.seqs).where(chat_indexes.c.table_id == table.id))[0]
        assert len(packed) == 4 * (2 * chat_index.LONG_CHAT + 1)
        rows = sql(server, select(messages).where(messages.c.table_id == table.id).order_by(messages.c.seq))
        unload(table, server)
        for each in (server, other):
            check_numbers(table, each, rows)


def test_an_import_indexes_its_long_chats(tmp_path):
    with Server(f"sqlite:///{tmp_path}/old") as old:
        table = camp(old)
        rows = chatter(table, 300)
        for verb, name in (("export", "old"), ("import", "new")):
            where = [f"{tmp_path}/all.jsonl.gz", "--database-url", f"sqlite:///{tmp_path}/{name}"]
            assert CliRunner().invoke(cli, [verb, *where]).exit_code == 0
    with Server(f"sqlite:///{tmp_path}/new") as new:
        assert sql(new, select(chat_indexes.c.table_id)) == [(table.id,)]
        check_numbers(table, new, rows)


def test_opening_and_paging_read_as_much_of_ten_times_the_chat(any_server, rows_read):
    def cost(count):
        table = camp(any_server)
        chatter(table, count, unloaded=True)  # or the server's poll could read the chat too
        rows_read.clear()
        table.host.look()
        opening = sum(row.table_id == table.id for row in rows_read)
        rows_read.clear()
        table["Max"].do("GET", f"chat?before={count // 8}&limit=30")
        return opening, sum(row.table_id == table.id for row in rows_read)

    assert cost(500) == cost(5000) == (5 * 40 + 1, 30)  # five audiences, and the set-up


def missed_by_reading_everything(known, mine, seen):
    if seen is not None and len(known) - 1 - seen < earlier_lines.WORTH_A_PLAYBACK:
        return []
    own = [row.seat in mine for row, _ in known]
    handed_on = [n for n in range(1, len(own)) if own[n - 1] and not own[n]]
    first = handed_on[-1] if handed_on else max(0, len(known) - earlier_lines.WITHOUT_A_TURN)
    if seen is not None:
        first = min(first, seen + 1) if handed_on else seen + 1
    numbers = range(first, len(known))
    marked = [n for n in numbers[: -earlier_lines.PLAYBACK] if known[n][1].mark]
    return [*marked[-earlier_lines.MARKED :], *numbers[-earlier_lines.PLAYBACK :]]


def test_the_log_is_paged_and_caught_up_with_by_reading_only_what_is_shown(server, rows_read):
    table, rng = camp(server), Random(1)
    for moves in (0, 25, 80):
        table.play(rng, moves=moves) if moves else table.host.look()
        room = server.runtime.rooms[table.id]
        rows = run(server, room.store.moves(table.id, 1))
        for person in (table.host, table["Max"], table.watcher):
            viewer = room.viewer(person.token)
            known = [(r, e) for r in rows for e in read_events(r.events) if viewer.knows(e.audience)]
            lines = [(n, event) for n, (_, event) in enumerate(known)]
            for before in (None, 0, 1, len(lines) // 2, len(lines) + 1):
                rows_read.clear()
                page = run(server, earlier_lines.earlier_log(room, person.token, before, 3))
                assert page == lines[:before][-3:]
                assert sum(row.table_id == table.id for row in rows_read) <= len(page)
            for seen in (None, -1, len(lines) // 2, max(0, len(lines) - 4), len(lines) - 1):
                rows_read.clear()
                missed = run(server, earlier_lines.missed_lines(room, person.token, seen))
                expected = missed_by_reading_everything(known, viewer.mine, seen)
                assert [(line.n, line.event) for line in missed] == [lines[n] for n in expected]
                assert sum(row.table_id == table.id for row in rows_read) <= len(missed)
