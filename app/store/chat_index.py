"""Which messages of a long chat have which audience, so that it can be counted and paged without being read.

A stored index covers the chat up to some message. It may be behind or missing: the rest is looked up.
"""

import json
import sys
from array import array
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import URL, Connection, Text, cast, exc, func, select

from app.store.database import Database, DatabaseAway, insert_into
from app.store.schema import chat_indexes, messages, tables

LONG_CHAT = 200  # messages; and the least by which an index falls behind before it is stored again


class StoredAudience(NamedTuple):
    """The columns of a message that say who may read it."""

    channel: str
    game: int
    readers: str | None


ChatIndex = dict[StoredAudience, "array[int]"]  # the `seq` of each message, in order


def last_in(index: ChatIndex) -> int:
    return max((seqs[-1] for seqs in index.values()), default=-1)


async def read_index(database: Database, table_id: str, last: int) -> ChatIndex:
    """Of the messages up to number `last`."""
    async with database.connect() as connection:
        index, behind = await connection.run_sync(_read, table_id, last)
    if behind >= LONG_CHAT:
        await save_index(database, table_id, index)
    return index


async def save_index(database: Database, table_id: str, index: ChatIndex) -> None:
    """Failing to, on a full disk or for a table just pruned, costs only time."""
    with suppress(DatabaseAway, exc.IntegrityError):
        async with database.connect() as connection:
            await connection.run_sync(_save, database.url, table_id, index)


def index_long_chats(connection: Connection, url: URL) -> None:
    """After an import or an upgrade, so that not even a table's first visitor waits for it."""
    last = select(func.max(messages.c.seq)).where(messages.c.table_id == tables.c.id).scalar_subquery()
    lacking = tables.c.id.not_in(select(chat_indexes.c.table_id))
    for table_id, seq in connection.execute(
        select(tables.c.id, last).where(last >= LONG_CHAT, lacking)
    ).all():
        _save(connection, url, table_id, _read(connection, table_id, seq)[0])


def _read(connection: Connection, table_id: str, last: int) -> tuple[ChatIndex, int]:
    """The index, and by how many messages the stored one was behind."""
    stored = connection.execute(select(chat_indexes).where(chat_indexes.c.table_id == table_id)).first()
    index = _unpack(stored.audiences, stored.seqs) if stored else {}
    if last_in(index) > last:
        index = {}
    known, audience = last_in(index), [messages.c[name] for name in StoredAudience._fields]
    if known < last:
        later = (
            select(*audience, func.aggregate_strings(cast(messages.c.seq, Text), " "))
            .where(messages.c.table_id == table_id, messages.c.seq.between(known + 1, last))
            .group_by(*audience)
        )
        for *columns, seqs in connection.execute(later):
            index.setdefault(StoredAudience(*columns), array("I")).extend(sorted(map(int, seqs.split())))
    return index, last - known


def _save(connection: Connection, url: URL, table_id: str, index: ChatIndex) -> None:
    values = {
        "audiences": json.dumps([[*audience, len(seqs)] for audience, seqs in index.items()]),
        "seqs": _little_endian(seqs.tobytes() for seqs in index.values()).tobytes(),
    }
    statement = insert_into(url, chat_indexes).values(table_id=table_id, **values)
    connection.execute(statement.on_conflict_do_update(index_elements=["table_id"], set_=values))


def _unpack(audiences: str, packed: bytes) -> ChatIndex:
    """Empty if it is damaged, which has it made again."""
    index, start = {}, 0
    try:
        seqs = _little_endian([packed])
        for channel, game, readers, count in json.loads(audiences):
            index[StoredAudience(channel, game, readers)] = seqs[start : start + count]
            start += count
    except (ValueError, TypeError):
        return {}
    return index if start == len(seqs) and all(index.values()) else {}


def _little_endian(parts: Iterable[bytes]) -> "array[int]":
    """From this machine's byte order, or to it."""
    numbers = array("I", b"".join(parts))
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
