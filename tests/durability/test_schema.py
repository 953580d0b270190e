import multiprocessing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from app.store.database import blocking_connection, parse_url
from app.store.migrate import migrate, require_current
from app.store.schema import metadata
from tests.durability.ledger import rows, write
from tests.terminal import friday, refusal


def test_the_migrations_make_the_schema_that_the_code_uses(database_url):
    migrate(url := parse_url(database_url))
    with blocking_connection(url) as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        # Alembic does not compare primary keys, and ours are the concurrency control.
        for name, table in metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def migrate_together(barrier, urls):
    for url in urls:
        barrier.wait(60)
        migrate(parse_url(url))


def test_several_processes_can_migrate_an_empty_database_at_once(postgres, tmp_path):
    urls = [postgres.new_database(), *(f"sqlite:///{tmp_path}/{n}/friday.sqlite3" for n in range(10))]
    context = multiprocessing.get_context("spawn")
    barrier = context.Barrier(2)
    rivals = [context.Process(target=migrate_together, args=(barrier, urls)) for _ in range(2)]
    for rival in rivals:
        rival.start()
    for rival in rivals:
        rival.join()
    assert [rival.exitcode for rival in rivals] == [0, 0]
    for url in urls:
        require_current(parse_url(url))
    assert all(rows(url, text("PRAGMA journal_mode")) == [("wal",)] for url in urls[1:])


@pytest.mark.parametrize(
    "command", ["serve --port 0", "export -", "import {export}", "prune --older-than 1h --yes"]
)
def test_a_database_from_a_newer_version_is_refused_untouched(database_url, tmp_path, command):
    migrate(url := parse_url(database_url))
    friday("export", tmp_path / "export", DATABASE_URL=database_url)
    write(
        database_url,
        text("UPDATE alembic_version SET version_num = '9999'"),
        text("DROP TABLE servers"),
        text("INSERT INTO tables VALUES ('old', 1, 1, 'from the future', 0)"),
    )

    def everything():
        with blocking_connection(url) as connection:
            names = inspect(connection).get_table_names()
        stored = {name: rows(database_url, text(f"SELECT * FROM {name}")) for name in names}
        return stored, url.drivername == "sqlite" and Path(url.database).read_bytes()

    before = everything()
    arguments = [word.format(export=tmp_path / "export") for word in command.split()]
    assert "newer version" in refusal(*arguments, DATABASE_URL=database_url)
    assert everything() == before
