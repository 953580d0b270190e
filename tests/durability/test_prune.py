"""Only `friday prune` deletes, and only what it was plainly told to."""

import pytest

from app.store.database import parse_url
from app.store.pruning import delete_tables
from tests.durability.ledger import contents, duel, hear, to_move
from tests.serving import Server
from tests.terminal import friday, refusal

DAY = 24 * 3600


def test_prune_deletes_whole_tables_that_nobody_has_used_and_nothing_else(database_url):
    with Server(database_url) as server:
        server.sources.skipped = -40 * DAY
        old, moved, chatted = duel(server), duel(server), duel(server)
        old.host.say("Until next year")
        server.sources.skipped = -20 * DAY
        person, offered = to_move(moved.people.values())
        person.act(offered[0])
        chatted.host.say("Shall we finish this?")
    before = contents(database_url)
    prune = ("prune", "--database-url", database_url, "--older-than")

    assert "No table has been unused" in friday(*prune, "1y", "--yes").stdout
    assert f"1 table ({old.id})" in friday(*prune, "30d", "--dry-run", "--yes").stdout
    assert "--yes" in refusal(*prune, "30d", stdin="y\n")
    assert delete_tables(parse_url(database_url), [moved.id], server.sources.now() - 10 * DAY) == 0
    assert contents(database_url) == before

    with Server(database_url) as server, old.watcher.on(server).stream() as socket:
        socket.recv(timeout=30)
        assert "Deleted 1 table." in friday(*prune, "30d", "--yes").stdout
        assert contents(database_url) == {
            n: {r for r in rows if old.id not in r} for n, rows in before.items()
        }
        assert old.host.on(server).refused("GET") == (404, "no_such_table")
        assert hear(socket, lambda frame: "error" in frame)["error"]["code"] == "no_such_table"
        assert server.http.get(f"/join/{old.invite}").status_code == 404


@pytest.mark.parametrize("age", ["30", "0d", "-1d", "3m", "1.5d", ""])
def test_an_age_that_could_be_misread_is_refused(age, tmp_path):
    assert "90d" in refusal("prune", f"--older-than={age}", "--yes", DATABASE_URL=f"sqlite:///{tmp_path}/db")
