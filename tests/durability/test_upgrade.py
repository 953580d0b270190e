"""A database that the first release left behind."""

import gzip
import json

import pytest
from alembic import command
from sqlalchemy import text

from app.store.database import blocking_connection, parse_url
from app.store.migrate import _config
from tests.client import Person, Table, camp
from tests.durability.ledger import rows
from tests.serving import Server
from tests.terminal import friday

COLUMNS = {
    "tables": "id, revision, game, document, at",
    "keys": "digest, table_id",
    "moves": "table_id, game, seq, seat, action, args, events, witnesses, turn, at, state",
    "messages": "table_id, seq, game, channel, player, name, text, marks, at",
}


@pytest.fixture
def first_schema(database_url, server):
    """Two tables with talk in every channel, stored with only the columns of schema 0001."""
    tables = camp(server), Table(server, "final-girl", seats={"Ann": ["girl"]})
    for table in tables:
        table.join("Fan", table.watch).say("boo", "spectators")
    tables[0]["Ben"].say("psst", "campers")
    with blocking_connection(parse_url(database_url)) as connection:
        command.upgrade(_config(connection), "0001")
        for name, columns in COLUMNS.items():
            key, names = "id" if name == "tables" else "table_id", columns.split(", ")
            wanted = text(f"SELECT {columns} FROM {name} WHERE {key} IN ('{tables[0].id}', '{tables[1].id}')")
            stored = [dict(zip(names, row, strict=True)) for row in rows(server.database_url, wanted)]
            connection.execute(text(f"INSERT INTO {name} VALUES (:{', :'.join(names)})"), stored)
        connection.commit()
    return tables


def test_its_messages_keep_their_readers(database_url, first_schema):
    group, solo = first_schema
    with Server(database_url) as upgraded:
        people = group["Ann"], group["Max"], group["Fan"], solo["Ann"]
        chats = [Person(upgraded, person.table, person.token).look()["chat"] for person in people]
    assert [[line["text"] for line in chat] for chat in chats] == [["psst"], [], ["boo"], ["boo"]]


def test_it_can_be_exported_before_it_is_upgraded(database_url, first_schema, tmp_path):
    friday("export", tmp_path / "backup", DATABASE_URL=database_url)
    records = map(json.loads, gzip.decompress((tmp_path / "backup").read_bytes()).splitlines())
    assert sorted(r["text"] for r in records if r.get("record") == "message") == ["boo", "boo", "psst"]
    assert rows(database_url, text("SELECT version_num FROM alembic_version")) == [("0001",)]
