"""Damage costs a backup only the tables that have it, and a small file cannot exhaust an import."""

import gzip
import hashlib
import io
import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import Engine, event, text

from app.store import archive, transfer
from app.store.database import parse_url
from app.tables.export_check import CheckedExport
from tests.durability.ledger import contents, duel, write
from tests.serving import Server
from tests.terminal import attempt, friday, refusal


class Three:
    """A SQLite database with three tables in play, of which the middle one is to be damaged."""

    def __init__(self, folder):
        self.file = folder / "friday.sqlite3"
        self.url = f"sqlite:///{self.file}"
        with Server(self.url) as server:
            tables = [duel(server) for _ in range(3)]
            for table in tables:
                table.play(Random(1), moves=5)
                table.host.say("Good luck")
        write(self.url, text("PRAGMA wal_checkpoint(TRUNCATE)"))
        self.ids = sorted(table.id for table in tables)
        self.victim = self.ids[1]
        self.host = next(table.host for table in tables if table.id == self.victim)
        self.packed = friday("export", "-", DATABASE_URL=self.url).stdout_bytes
        self.records = list(archive.read(io.BytesIO(self.packed)))
        self.others = {
            name: {row for row in rows if self.victim not in row} for name, rows in contents(self.url).items()
        }

    def copy(self, folder, *changes):
        shutil.copy(self.file, folder / "copy.sqlite3")
        write(
            url := f"sqlite:///{folder}/copy.sqlite3", *(text(c).bindparams(id=self.victim) for c in changes)
        )
        return url

    def lines(self):
        return [json.loads(line) for line in gzip.decompress(self.packed).splitlines()[:-1]]

    def with_changed(self, kind, **fields):
        """As 1.0.0 exported damage: as it was, under a good checksum."""
        lines = self.lines()
        [line for line in lines if line.get("record") == kind and self.victim in line.values()][-1].update(
            fields
        )
        return sealed(lines)


def sealed(lines):
    body = b"".join(json.dumps(line).encode() + b"\n" for line in lines)
    return body + json.dumps({"record": "end", "sha256": hashlib.sha256(body).hexdigest()}).encode()


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    return Three(tmp_path_factory.mktemp("three"))


CUT_STATE = "UPDATE moves SET state = substr(state, 1, 50) WHERE table_id = :id AND seq = 3"
DAMAGE = {  # and how many rows the file then lacks
    "a cut state": (CUT_STATE, 0),
    "cut events": ("UPDATE moves SET events = '[{' WHERE table_id = :id AND seq = 0", 0),
    "a cut document": ("UPDATE tables SET document = substr(document, 1, 50) WHERE id = :id", 0),
    "cut marks": ("UPDATE messages SET marks = '[' WHERE table_id = :id", 0),
    "a missing move": ("DELETE FROM moves WHERE table_id = :id AND seq = 2", 1),
    "no moves": ("DELETE FROM moves WHERE table_id = :id", 6),
    "bad UTF-8": ("UPDATE messages SET text = CAST(x'ff41' AS TEXT) WHERE table_id = :id", 0),
    "a strange witness": ("UPDATE moves SET witnesses = 'nobody' WHERE table_id = :id AND seq = 1", 0),
    "a NUL": ("UPDATE moves SET turn = CAST(x'4100' AS TEXT) WHERE table_id = :id", 0),
    "a blob": ("UPDATE tables SET document = x'00ff' WHERE id = :id", 0),
    "text for a time": ("UPDATE moves SET at = 'noon' WHERE table_id = :id AND seq = 1", 1),
    "text for a number": ("UPDATE tables SET revision = 'many' WHERE id = :id", 0),
}


@pytest.mark.parametrize(("change", "lost"), DAMAGE.values(), ids=DAMAGE)
def test_an_export_names_a_damaged_table_and_what_it_writes_imports(three, tmp_path, target, change, lost):
    done = attempt("export", file := tmp_path / "out", DATABASE_URL=three.copy(tmp_path, change))
    assert done.exit_code == 1
    assert [table for table in three.ids if table in done.output] == [three.victim]
    assert len(list(archive.read(io.BytesIO(file.read_bytes())))) == len(three.records) - lost
    assert (
        f"Left out as damaged: 1 table ({three.victim})" in friday("import", file, DATABASE_URL=target).stdout
    )
    assert contents(target) == three.others


def test_a_damaged_table_can_be_moved_as_it_is(three, database_url, target):
    friday("import", "-", DATABASE_URL=database_url, stdin=three.packed)
    write(database_url, text(CUT_STATE).bindparams(id=three.victim))
    done = attempt("export", "-", DATABASE_URL=database_url)
    assert (done.exit_code, three.victim in done.stderr) == (1, True)
    friday("import", "-", "--with-damaged", DATABASE_URL=target, stdin=done.stdout_bytes)
    assert contents(target) == contents(database_url)


@pytest.mark.parametrize(
    "changes",
    [
        [
            "UPDATE moves SET state = x'ff' WHERE table_id = :id AND seq > 3",
            "DELETE FROM moves WHERE table_id = :id AND seq = 1",
        ],
        ["DELETE FROM moves WHERE table_id = :id"],
    ],
    ids=["to a move", "to the lobby"],
)
def test_a_table_that_went_back_to_its_last_sound_move_is_sound(three, tmp_path, target, changes):
    with Server(url := three.copy(tmp_path, *changes)) as server:
        three.host.on(server).do("POST", "repair")
    friday("import", "-", DATABASE_URL=target, stdin=friday("export", "-", DATABASE_URL=url).stdout_bytes)
    before, after = contents(url), contents(target)
    assert after["tables"] == before["tables"]
    assert {move[:-1] for move in after["moves"]} == {move[:-1] for move in before["moves"]}


def test_a_row_that_postgres_cannot_read_costs_only_its_table(three, postgres, target):
    friday("import", "-", DATABASE_URL=(url := postgres.new_database()), stdin=three.packed)
    torn = "convert_from(decode('ff' || left(text, 0), 'hex'), 'UTF8')"
    said = f"CASE WHEN table_id = '{three.victim}' THEN {torn} ELSE text END AS text"
    view = f"SELECT table_id, seq, game, channel, player, name, {said}, marks, at FROM said"
    write(url, text("ALTER TABLE messages RENAME TO said"), text(f"CREATE VIEW messages AS {view}"))
    done = attempt("export", "-", DATABASE_URL=url)
    assert (done.exit_code, three.victim in done.stderr) == (1, True)
    friday("import", "-", DATABASE_URL=target, stdin=done.stdout_bytes)
    assert contents(target) == three.others


def test_an_export_with_damage_replaces_no_earlier_file(three, tmp_path):
    url = three.copy(tmp_path, CUT_STATE)
    (file := tmp_path / "games.gz").write_bytes(three.packed)
    for beside in (tmp_path / "damaged-1-games.gz", tmp_path / "damaged-2-games.gz"):
        assert str(beside) in attempt("export", file, "--force", DATABASE_URL=url).stderr
        assert "the rest of it" in friday("import", beside, "--check", DATABASE_URL=url).stdout
    assert file.read_bytes() == three.packed


def export_with_zeroed(three, folder, pages):
    stored = bytearray(three.file.read_bytes())
    for page in pages:
        stored[(page - 1) * 4096 : page * 4096] = bytes(4096)
    (file := folder / "zeroed.sqlite3").write_bytes(stored)
    with transfer.snapshot(parse_url(f"sqlite:///{file}")) as snapshot:
        export = CheckedExport(snapshot)
        records = list(export.records(snapshot.table_ids))

    def of_sound(records):
        return [vars(r) for r in records if (vars(r).get("id") or r.table_id) not in export.damaged]

    assert of_sound(records) == of_sound(three.records)
    return set(export.damaged)


def root_pages(three, condition):
    with closing(sqlite3.connect(three.file)) as database:
        return [page for (page,) in database.execute(f"SELECT rootpage FROM sqlite_master WHERE {condition}")]


def test_a_zeroed_page_costs_only_the_tables_on_it(three, tmp_path):
    stored, indexes = three.file.read_bytes(), root_pages(three, "type = 'index'")
    pages = range(max(root_pages(three, "true")) + 1, len(stored) // 4096 + 1)
    on_page = {p: {id for id in three.ids if id.encode() in stored[(p - 1) * 4096 : p * 4096]} for p in pages}
    lost = {page: export_with_zeroed(three, tmp_path, [page]) for page in pages}
    assert set().union(*lost.values()) == set(three.ids)
    for page in pages:
        assert lost[page] <= on_page[page] or len(lost[page]) == 1  # the rest of a long row has no id
    assert export_with_zeroed(three, tmp_path, indexes) == set()
    assert lost[pages[-1]] <= export_with_zeroed(three, tmp_path, [*indexes, pages[-1]])
    assert export_with_zeroed(three, tmp_path, root_pages(three, "tbl_name = 'tables'")) == set(three.ids)


OLD_DAMAGE = {
    "a cut state": ("move", {"state": '{"format":1,"sta'}),
    "a cut document": ("table", {"document": "{"}),
    "text for a number": ("table", {"revision": "many"}),
    "a NUL": ("message", {"text": "\0"}),
    "a long message": ("message", {"text": "a" * 10_001}),
    "a huge game number": ("table", {"game": 2**31 - 1}),
    "thousands of mistakes": ("message", {"marks": json.dumps([1] * 2000)}),
}


@pytest.mark.parametrize(("kind", "fields"), OLD_DAMAGE.values(), ids=OLD_DAMAGE)
def test_damage_that_no_export_reported_is_skipped_only_when_asked(three, target, kind, fields):
    file = three.with_changed(kind, **fields)
    line = refusal("import", "-", DATABASE_URL=target, stdin=file)
    assert f"table {three.victim}" in line
    assert "--skip-damaged" in line
    assert three.victim in friday("import", "-", "--skip-damaged", DATABASE_URL=target, stdin=file).stdout
    assert contents(target) == three.others


def test_a_file_that_was_itself_damaged_has_no_table_known_to_be_sound(three, target):
    file = sealed(three.lines()).replace(b"Good luck", b"Poor luck", 1)
    assert "checksum" in refusal("import", "-", DATABASE_URL=target, FRIDAY_SKIP_DAMAGED="1", stdin=file)


@pytest.mark.parametrize(
    ("filler", "cause"),
    [(b"\n", "blank lines"), (b" ", "blank lines"), (b"a", "longer than 16 MB"), (b"[],", "longer than")],
)
def test_an_import_stops_reading_at_a_limit(three, filler, cause):
    heading = json.dumps(three.lines()[0]).encode() + b"\n"
    file = io.BytesIO(heading + filler * (20_000_000 // len(filler)))
    with pytest.raises(archive.BadArchive, match=cause):
        list(archive.read(file))
    assert file.tell() < (100_000 if filler == b"\n" else 17_000_000)


@pytest.mark.parametrize("comma", [b",", b"\\u002c"])
def test_a_field_of_countless_values_is_not_parsed(three, comma):
    file = three.with_changed("move", events="COMMAS").replace(b"COMMAS", comma * 500_001)
    with pytest.raises(archive.BadArchive, match="over 500,000 values"):
        list(archive.read(io.BytesIO(file)))


def test_a_document_of_countless_objects_is_not_parsed(three):
    file = three.with_changed("table", document=json.dumps({"played": [{}] * 50_000}))
    with pytest.raises(archive.BadArchive, match="over 50,000 objects"):
        list(archive.read(io.BytesIO(file)))


def test_an_import_holds_few_rows_at_once_when_they_are_long(three, target):
    lines, sizes = three.lines(), []
    lines += [lines[-1] | {"seq": seq, "marks": json.dumps(["a" * 300_000])} for seq in range(1, 30)]

    def note(_connection, _cursor, statement, values, *_):
        sizes.append(len(str(values)))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        assert "32 messages" in friday("import", "-", DATABASE_URL=target, stdin=sealed(lines)).stdout
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert 300_000 < max(sizes) < 3_000_000
