"""The tables of the database. Alembic owns them: a change here needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


# People, seats and links are one JSON document, replaced whole; `revision` is its concurrency control.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("game", Integer, nullable=False),
    Column("document", Text, nullable=False),
    Column("at", Double, nullable=False),
)

# Finds the tables that a token or link was ever good for. The document says whether it still is.
keys = Table(
    "keys",
    metadata,
    Column("digest", Text, primary_key=True),
    _table_id(),
    Index("keys_by_table", "table_id"),
)

# The primary key is the concurrency control: the loser of a race reloads and tries again.
moves = Table(
    "moves",
    metadata,
    _table_id(),
    Column("game", Integer, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("seat", Text),
    Column("action", Text),
    Column("args", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("witnesses", Text),
    Column("turn", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("state", Text, nullable=False),
)

messages = Table(
    "messages",
    metadata,
    _table_id(),
    Column("seq", Integer, primary_key=True),
    Column("game", Integer, nullable=False),
    Column("channel", Text, nullable=False),
    Column("player", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("marks", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("readers", Text),
)

# `server` holds an open socket of the player's, so one heartbeat a server keeps all its players present.
presence = Table(
    "presence",
    metadata,
    _table_id(),
    Column("player", Integer, primary_key=True),
    Column("server", Text),
    Column("at", Double, nullable=False),
    Column("looking", Boolean, nullable=False, server_default=false()),
)

servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False),
)

# Only tables with a bot to move or a clock running have a row.
due = Table(
    "due",
    metadata,
    _table_id(),
    Column("at", Double, nullable=False),
    Index("due_by_time", "at"),
)

# Each receiver's unsent news. A row holds no text: that is made from the reader's view as it leaves.
outbox = Table(
    "outbox",
    metadata,
    _table_id(),
    Column("receiver", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("at", Double),  # null once it is sent
    Column("ended", Integer, nullable=False),
    Column("claim", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("held_until", Double, nullable=False),
    Column("told", Text, nullable=False),
    Column("told_at", Double, nullable=False),
    Index("outbox_by_time", "at"),
)

# Keys that every server on this database shares.
server_keys = Table(
    "server_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)

# Made from the moves when first asked for, so an export leaves it out.
analyses = Table(
    "analyses",
    metadata,
    _table_id(),
    Column("game", Integer, primary_key=True),
    Column("document", Text, nullable=False),
)

# Which messages of a long chat have which audience. Made from the messages, so an export leaves it out.
chat_indexes = Table(
    "chat_indexes",
    metadata,
    _table_id(),
    Column("audiences", Text, nullable=False),
    Column("seqs", LargeBinary, nullable=False),
)
