"""A record is read from the database only as fast as its reader takes it."""

import asyncio
import json
import socket
from random import Random

import httpx
import pytest
from sqlalchemy import delete, insert

from app.store import move_pages
from app.store.schema import moves, tables
from app.web.routes import download
from tests.durability.ledger import duel, moves_of, write
from tests.serving import eventually


def finished(server):
    table = duel(server)
    table.play(Random(1), moves=6)
    table.host.do("POST", "concede")
    return table, f"/replay/{table.host.do('GET', 'links')['replays']['1']['code']}/record"


def test_a_record_is_the_same_bytes_in_pieces_of_any_size(any_server, monkeypatch):
    table, path = finished(any_server)
    whole = any_server.http.get(path).content
    assert [m["saved"] for m in json.loads(whole)["moves"]] == [json.loads(m.state) for m in moves_of(table)]
    for size in (1, 3):
        monkeypatch.setattr(move_pages, "PAGE", size)
        assert any_server.http.get(path).content == table.host.request("GET", "record").content == whole


def test_a_reader_who_stops_holds_no_connection_and_is_dropped(any_server, monkeypatch):
    table, path = finished(any_server)
    last, pages, ended = moves_of(table)[-1]._asdict(), [], []
    padded = [last | {"seq": last["seq"] + n, "args": "{}" + " " * 500_000} for n in range(1, 41)]
    write(any_server.database_url, insert(moves).values(padded))
    read_page, stream = move_pages._page, download.Download.stream_response

    async def counted(*arguments):
        pages.append(page := await read_page(*arguments))
        return page

    async def watched(self, send):
        await stream(self, send)
        ended.append(len(pages))

    monkeypatch.setattr(move_pages, "PAGE", 1)
    monkeypatch.setattr(move_pages, "_page", counted)
    monkeypatch.setattr(download.Download, "stream_response", watched)
    monkeypatch.setattr(download, "PATIENCE", 0.5)
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect(("127.0.0.1", any_server.port))
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
        eventually(lambda: len(pages) > last["seq"] + 1)
        assert any_server.http.get("/healthz").status_code == 200  # SQLite's pool has one connection
        assert eventually(lambda: ended)[0] < len(padded)
    write(any_server.database_url, delete(tables).where(tables.c.id == table.id))


def test_a_record_whose_table_is_deleted_meanwhile_does_not_end_as_if_whole(server, monkeypatch):
    table, path = finished(server)
    read_page = move_pages._page

    async def then_prune(*arguments):
        page = await read_page(*arguments)
        await asyncio.to_thread(write, server.database_url, delete(tables).where(tables.c.id == table.id))
        return page

    monkeypatch.setattr(move_pages, "PAGE", 2)
    monkeypatch.setattr(move_pages, "_page", then_prune)
    with pytest.raises(httpx.RemoteProtocolError):
        server.http.get(path)
