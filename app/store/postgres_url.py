"""Reading a Postgres URL as libpq does, so that one which works with psql works here."""

import re
from contextlib import suppress

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import URL, make_url


def read(text: str) -> URL:
    """Version 1.0 read URLs as SQLAlchemy does, so what only SQLAlchemy makes sense of is left to it."""
    with suppress(ProgrammingError, ValueError):
        if url := _as_libpq_reads("postgresql://" + text.partition("://")[2]):
            return url
    return make_url(text).set(drivername="postgresql")


def _as_libpq_reads(text: str) -> URL | None:
    parts = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    host, port = parts.pop("host", ""), parts.pop("port", "")
    # Signs of a bare @ or / in the credentials, and of SQLAlchemy's own way to list hosts.
    if not re.fullmatch(r"[\d,]*", port) or re.search(r"[?&]host=[\w.-]+(:\d|.*&host=)", text):
        return None
    if re.match(r"[^?]*@[^?]*@|postgresql://[^/@]*:[^/@]*/[^?]*@", text):
        return None
    if "options" in parts:
        parts["options"] = re.sub(r"(^|\+)-c\+", " -c ", parts["options"]).strip()  # + for a space
    url = URL.create(
        "postgresql", parts.pop("user", None), parts.pop("password", None), database=parts.pop("dbname", None)
    )
    if "," not in host + port and not host.startswith(("/", "@")):
        return url.set(host=host or None, port=int(port) if port else None, query=parts)
    if port:
        parts["port"] = port if "," in port else ",".join([port] * len(host.split(",")))
    return url.set(query=parts | {"host": host})
