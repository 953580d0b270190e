"""A server that stops inside a transaction holds up only the rows that it has, and those not for long."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import psycopg
import pytest

from app.store import locks
from app.store.database import Database, DatabaseAway, parse_url
from app.store.migrate import migrate
from app.store.rows import AlertRow, FollowUp, MoveRow, PresenceRow, TableRow
from app.store.store import Store
from tests.durability.ledger import actions_of, check_unbroken, duel, hear_all, to_move
from tests.durability.test_due_times import due_times
from tests.hosting.test_databases import pgbouncer
from tests.serving import Server, eventually

NAMES = "abcde"
LOCK_ALL_OF_C = [
    "UPDATE tables SET document = 'frozen' WHERE id = 'c'",
    *(f"UPDATE {name} SET at = 1 WHERE table_id = 'c'" for name in ("due", "outbox", "presence")),
]


@pytest.fixture(params=["direct", "pgbouncer"])
def url(request, postgres, tmp_path):
    if request.param == "direct":
        yield postgres.new_database()
    else:
        with pgbouncer(postgres, tmp_path) as (shared, _):
            yield shared


def move(name, seq):
    return MoveRow(name, 1, seq, None, None, "{}", "[]", None, "", 0, "{}")


def alert(name):
    return AlertRow(name, "device", "1", "turn", 5)


@asynccontextmanager
async def two_servers(url):
    healthy, frozen = Store(Database(parse_url(url))), Database(parse_url(url))
    try:
        for name in NAMES:
            later = FollowUp(5, (alert(name),))
            await healthy.save_table(TableRow(name, 1, 1, "{}", 0), [], move(name, 0), later)
        await healthy.save_presence([PresenceRow(name, 1, None, 0) for name in NAMES])
        yield healthy, frozen
    finally:
        await healthy.database.close()
        await frozen.close()


def test_a_locked_row_waits_alone_in_every_kind_of_batch(url, monkeypatch):
    monkeypatch.setattr(locks, "IDLE_PATIENCE", 3600)
    monkeypatch.setattr("app.store.batches.PATIENCE", 3600)

    async def all_but_c(frozen, write):
        async with frozen.transaction() as connection:
            for statement in LOCK_ALL_OF_C:
                await connection.exec_driver_sql(statement)
            writes = {name: asyncio.ensure_future(write(name)) for name in NAMES}
            assert all(await asyncio.gather(*(writes[name] for name in "abde")))
            assert not writes["c"].done()
        assert await writes["c"]

    async def scene():
        async with two_servers(url) as (store, frozen):
            for write in (
                lambda name: store.outbox.hold(alert(name), 7),
                lambda name: store.outbox.finish(alert(name), 8, ""),
                lambda name: store.add_move(move(name, 1), 1, FollowUp(5)),
                lambda name: store.add_move(move(name, 2), 1, FollowUp(5, (alert(name),))),
                lambda name: store.save_table(TableRow(name, 2, 1, "{}", 0), [], move(name, 3)),
            ):
                await all_but_c(frozen, write)
            for name in NAMES:
                assert [row.seq for row in await store.moves(name, 1)] == [0, 1, 2, 3]
            assert len(await store.due.claim(6, 9, 10)) == len(NAMES)
            async with frozen.transaction() as connection:
                for statement in LOCK_ALL_OF_C:
                    await connection.exec_driver_sql(statement)
                await asyncio.gather(
                    *(store.due.settle(name, 9, None if name < "d" else 3) for name in NAMES)
                )
                assert sorted(await store.due.claim(10, 20, 10)) == ["d", "e"]
                seen = [PresenceRow(name, 1, None, 2) for name in [*NAMES, "pruned"]]
                assert await store.save_presence(seen) == [seen[2]]
                assert [(await store.presence(name))[0][0].at for name in NAMES] == [2, 2, 1, 2, 2]

    migrate(parse_url(url))
    asyncio.run(scene())


@pytest.mark.parametrize("inside_executemany", [False, True])
def test_a_frozen_servers_table_frees_itself_and_its_edit_is_refused(url, monkeypatch, inside_executemany):
    async def edit_while_frozen(store, frozen):
        with monkeypatch.context() as patch:
            patch.setattr(locks, "IDLE_PATIENCE", 3600)
            async with frozen.transaction() as connection:
                driver = (await connection.get_raw_connection()).driver_connection
                if inside_executemany:
                    async with driver.pipeline():
                        await (await driver.execute(f"{LOCK_ALL_OF_C[0]} RETURNING id")).fetchall()
                        patch.setattr(locks, "IDLE_PATIENCE", 0.3)
                        assert await store.save_table(TableRow("c", 2, 1, "healthy", 0), [], None)
                else:
                    assert await idle_limit(driver) == "1h"
                    await driver.execute(f"{LOCK_ALL_OF_C[0]}; {locks.limit_idling(0.3)}")
                    assert await store.save_table(TableRow("c", 2, 1, "healthy", 0), [], None)

    async def idle_limit(driver):
        return (await (await driver.execute("SHOW idle_in_transaction_session_timeout")).fetchone())[0]

    async def scene():
        async with two_servers(url) as (store, frozen):
            with pytest.raises((DatabaseAway, psycopg.Error)):
                await edit_while_frozen(store, frozen)
            assert (await Store(frozen).table("c")).document == "healthy"

    migrate(parse_url(url))
    asyncio.run(scene())


def test_a_move_that_waits_for_its_row_holds_up_no_other_tables_news_or_due_time(postgres, monkeypatch):
    monkeypatch.setattr("app.store.batches.PATIENCE", 3600)
    monkeypatch.setattr("app.tables.runtime.sync.POLL_GAP", 3600)  # so that notices alone bring news
    url = postgres.new_database()
    with Server(url) as server, Server(url) as other, psycopg.connect(url, autocommit=True) as admin:

        def fall_due(table):
            admin.execute("INSERT INTO due VALUES (%s, 0)", [table.id])
            server.loop.call_soon_threadsafe(server.runtime.scheduler.timer.expect)

        locked, free = duel(server), duel(server)
        person, (action, *_) = to_move(locked.people.values())
        with ThreadPoolExecutor() as pool, psycopg.connect(url) as frozen, free.host.stream() as socket:
            frozen.execute(
                "INSERT INTO moves SELECT table_id, game, seq + 1, seat, action, args, events, witnesses, "
                "turn, at, state FROM moves WHERE table_id = %s ORDER BY seq DESC LIMIT 1",
                [locked.id],
            )
            moved = pool.submit(person.act, action)
            eventually(server.runtime.rooms[locked.id].lock.locked)
            for number in range(2):
                locked.host.on(other).say(f"Message {number}")
                free.host.on(other).say(f"Message {number}")
                hear_all(socket, free.host.on(other))
            fall_due(locked)
            eventually(lambda: due_times(server).get(locked.id) != 0)
            fall_due(free)
            eventually(lambda: free.id not in due_times(server))
            assert not moved.done()
            frozen.rollback()
            moved.result()
        assert actions_of(locked) == [action["id"]]
        check_unbroken(locked)
