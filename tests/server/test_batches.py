"""Changes to several tables share a commit, and one that loses its race fails alone."""

import asyncio

from app.store.database import Database, parse_url
from app.store.migrate import migrate
from app.store.rows import FollowUp, MoveRow, TableRow
from app.store.store import Store


def test_a_change_that_comes_too_late_costs_the_others_in_its_commit_nothing(database_url):
    def save(store, name, revision, seq):
        move = MoveRow(name, 1, seq, None, None, "{}", "[]", None, "", 0, f"{name}{seq}")
        return store.save_table(TableRow(name, revision, 1, "{}", 0), [], move, FollowUp(due=revision))

    async def race():
        store = Store(Database(parse_url(database_url)))
        assert all(await asyncio.gather(*(save(store, name, 1, 0) for name in "abc")))
        taken_move, fine, outdated, second = ("a", 2, 0), ("b", 2, 1), ("c", 3, 1), ("b", 2, 2)
        saved = await asyncio.gather(*(save(store, *each) for each in (taken_move, fine, outdated, second)))
        assert saved == [False, True, False, False]
        games = await asyncio.gather(*map(store.current_game, "abcd"))
        assert [[row.state for row in rows] for rows in games] == [["a0"], ["", "b1"], ["c0"], []]
        assert sorted(await store.due.claim(1, 9, 10)) == ["a", "c"]
        await store.database.close()

    migrate(parse_url(database_url))
    asyncio.run(race())
