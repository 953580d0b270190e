"""What a database really holds, read past the server, and a small game to fill it with."""

import json

from sqlalchemy import select

from app.engine.registry import GAMES
from app.store.database import blocking_connection, parse_url
from app.store.schema import metadata, moves
from tests.client import CAMPERS, Table


def duel(server, **more):
    """Last Friday, Ann's maniac against Ben's campers."""
    return Table(server, "last-friday", seats={"Ann": ["maniac"], "Ben": CAMPERS}, **more)


def choices(document):
    return [action for action in document["actions"] if action["kind"] != "undo"]


def to_move(people):
    """Someone whom the game waits for, and their choices. Nobody, when it is over."""
    for person in people:
        document = person.look()
        if offered := [action for action in choices(document) if action["seat"] in document["waiting"]]:
            return person, offered
    return None, []


def rows(database_url, query):
    with blocking_connection(parse_url(database_url)) as connection:
        return connection.execute(query).all()


def write(database_url, *statements):
    with blocking_connection(parse_url(database_url)) as connection:
        for statement in statements:
            connection.execute(statement)
        connection.commit()


def contents(database_url, names=("tables", "keys", "moves", "messages")):
    return {name: set(map(tuple, rows(database_url, select(metadata.tables[name])))) for name in names}


def moves_of(table):
    return rows(table.server.database_url, select(moves).where(moves.c.table_id == table.id).order_by("seq"))


def actions_of(table):
    return [move.action for move in moves_of(table) if move.action]


def check_unbroken(table, game="last-friday"):
    """Each stored state is the one before it with exactly that row's action applied."""
    rules, stored = GAMES[game], moves_of(table)
    assert [move.seq for move in stored] == list(range(len(stored)))
    state = rules.load(stored[0].state)
    for move in stored[1:]:
        if move.action:
            state = rules.play(state, move.seat, move.action.split("-", 3)[3], json.loads(move.args)).state
        assert state == rules.load(move.state)


def hear(socket, wanted):
    """The first document on a stream that `wanted` accepts."""
    while not wanted(document := json.loads(socket.recv(timeout=30))):
        pass
    return document


def hear_all(socket, person):
    """Wait until the stream has brought all that `person` may know now."""
    latest = person.look()
    assert hear(socket, lambda document: document["version"] >= latest["version"]) == latest
