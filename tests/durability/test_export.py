"""`friday export` and `friday import` move tables whole, or not at all."""

import gzip
import io
import json
import stat
from random import Random

import pytest
from sqlalchemy import insert, text, update

from app.store import archive, transfer
from app.store.database import parse_url
from app.store.migrate import migrate
from app.store.schema import messages, tables
from app.tables.import_check import keys_of
from tests.client import Table
from tests.durability.ledger import contents, duel, to_move, write
from tests.serving import Server
from tests.terminal import friday, refusal

NOTHING = {"tables": set(), "keys": set(), "moves": set(), "messages": set()}


class Evening:
    """A SQLite database with a rematch under way, a game of bots and a lobby, and its export."""

    def __init__(self, folder):
        self.url, self.file = f"sqlite:///{folder}/friday.sqlite3", folder / "games.jsonl.gz"
        with Server(self.url) as server:
            table = self.table = duel(server)
            table.play(Random(1), moves=5)
            table.host.do("POST", "concede")
            table.host.do("POST", "rematch")
            table.host.do("POST", "start")
            table.play(Random(2), moves=10)
            table.join("千夏\N{ZERO WIDTH JOINER}", table.watch).say('"Привет" \\ 𝔁', "spectators")
            table.host.say("Good luck")
            self.lobby = Table(server, "freddy", start=False)
            self.links = table.host.do("GET", "links")
            self.record = table.host.do("GET", "record?number=1")
            self.documents = [person.look() for person in (*table.people.values(), table.watcher)]
        friday("export", self.file, "--database-url", self.url)
        self.packed = self.file.read_bytes()
        self.text = gzip.decompress(self.packed)
        self.lines = self.text.splitlines(keepends=True)
        self.records = list(archive.read(io.BytesIO(self.packed)))


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return Evening(tmp_path_factory.mktemp("evening"))


def test_tables_move_with_their_seats_links_and_replays(evening, database_url):
    assert "Imported 2 tables" in friday("import", evening.file, DATABASE_URL=database_url).stdout
    assert contents(database_url) == contents(evening.url)
    assert friday("export", "-", DATABASE_URL=database_url).stdout_bytes == evening.packed
    table = evening.table
    with Server(database_url) as server:
        people = [person.on(server) for person in (*table.people.values(), table.watcher)]
        assert [person.look() for person in people] == evening.documents
        assert people[0].do("GET", "record?number=1") == evening.record
        replay = evening.links["replays"]["1"]["code"]
        for page in (f"/join/{table.invite}", f"/watch/{table.watch}", f"/replay/{replay}"):
            assert server.http.get(page).status_code == 200
        people[-1].do("POST", "resume", {"code": evening.links["personal"]["code"]})
        person, offered = to_move(people)
        person.act(offered[0])


def test_a_table_that_is_already_there_is_left_as_it_is(evening, database_url, tmp_path):
    friday("export", tmp_path / "one", "--table", evening.table.id, DATABASE_URL=evening.url)
    assert "Imported 1 table with" in friday("import", tmp_path / "one", DATABASE_URL=database_url).stdout
    write(database_url, update(tables).values(revision=99), text("DELETE FROM messages"))
    before = contents(database_url)
    said = friday("import", evening.file, DATABASE_URL=database_url).stdout
    assert "Imported 1 table with 0 moves" in said
    assert f"left unchanged: 1 table ({evening.table.id})" in said
    after = contents(database_url)
    assert [row[0] for row in after["tables"] - before["tables"]] == [evening.lobby.id]
    assert before["tables"] < after["tables"]
    assert (after["moves"], after["messages"]) == (before["moves"], set())


def test_an_export_shows_the_database_as_it_stood_at_one_moment(evening, database_url):
    friday("import", evening.file, DATABASE_URL=database_url)
    with transfer.snapshot(parse_url(database_url)) as snapshot:
        records = snapshot.records(snapshot.table_ids)
        first = next(records)
        said = next(record for record in evening.records if record.record == "message")
        later = said.model_dump(exclude={"record"}) | {"seq": 50}
        write(database_url, update(tables).values(revision=99), insert(messages).values(later))
        assert [r.model_dump() for r in (first, *records)] == [r.model_dump() for r in evening.records]


def test_an_import_that_fails_at_the_last_moment_adds_nothing(evening, database_url):
    migrate(url := parse_url(database_url))
    with pytest.raises(archive.BadArchive):
        transfer.load(url, archive.read(io.BytesIO(b"".join(evening.lines[:-1]))), keys_of)
    assert contents(database_url) == NOTHING


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text, id="unpacked"),
        pytest.param(lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n", id="on Windows"),
        pytest.param(lambda text: gzip.compress(text.rstrip()), id="packed again"),
    ],
)
def test_a_file_saved_another_way_is_the_same_export(evening, target, saved):
    friday("import", "-", DATABASE_URL=target, stdin=saved(evening.text))
    assert contents(target) == contents(evening.url)


def altered(evening, kind, change):
    """A file with a good checksum, whose last record of this kind (in the table at play) is changed."""
    records, output = list(evening.records), io.BytesIO()
    at_play = [r for r in records if evening.table.id in (getattr(r, "id", ""), getattr(r, "table_id", ""))]
    old = [record for record in at_play if record.record == kind][-1]
    records[records.index(old)] = old.model_copy(update=change(old))
    archive.write(output, records)
    return output.getvalue()


def document(evening, **fields):
    return altered(evening, "table", lambda r: {"document": json.dumps(json.loads(r.document) | fields)})


def move(evening, **fields):
    return altered(evening, "move", lambda _: fields)


DAMAGE = {
    "empty": (lambda e: b"", "is empty"),
    "another file": (lambda e: b"\x89PNG\r\n", "does not begin as"),
    "a database": (lambda e: b"SQLite format 3\x00", "run `friday export` on it"),
    "UTF-16": (lambda e: e.text.decode().encode("utf-16"), "UTF-16"),
    "newer": (lambda e: e.text.replace(b'"version": 1', b'"version": 2', 1), "newer version"),
    "cut": (lambda e: e.packed[: len(e.packed) // 2], "cut short"),
    "last byte cut": (lambda e: e.packed[:-1], "cut short"),
    "cut at a line": (lambda e: b"".join(e.lines[:-1]), "cut short"),
    "cut in a line": (lambda e: e.text[:-300], "cut short"),
    "a line lost": (lambda e: b"".join(e.lines[:1] + e.lines[2:]), "checksum"),
    "edited": (lambda e: e.text.replace(b"Good luck", b"Poor luck"), "checksum"),
    "a bad line": (lambda e: b"".join([*e.lines[:3], b"oops\n", *e.lines[3:]]), "at line 4"),
    "two in one": (lambda e: e.packed * 2, "one export at a time"),
    "a newer table": (lambda e: document(e, format=2), "cannot read its people and seats (format"),
    "an unknown game": (lambda e: document(e, game="chess"), "its game is unknown"),
    "no host": (lambda e: document(e, host=77), "a player is missing"),
    "no seats": (lambda e: document(e, seats={}), "the seats do not fit"),
    "a newer state": (lambda e: move(e, state='{"format":999,"state":{}}'), "saved by a newer version"),
    "a bad state": (lambda e: move(e, state='{"format":1,"state":{}}'), "cannot read move"),
    "a bad log": (lambda e: move(e, events="[1]"), "cannot read move"),
    "a move twice": (lambda e: move(e, seq=0), "out of order"),
    "a stray move": (lambda e: move(e, table_id="other"), "apart from its table"),
    "a huge number": (lambda e: move(e, seq=2**40), "move.seq"),
    "a NUL": (lambda e: move(e, turn="\x00"), "move.turn"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_file_is_refused_with_the_cause_before_the_database_is_touched(
    evening, target, tmp_path, damage, cause
):
    line = refusal("import", "-", DATABASE_URL=target, stdin=damage(evening))
    assert cause in line
    assert line.endswith("Nothing was imported.")
    assert not list(tmp_path.iterdir())


def test_no_flipped_bit_goes_unnoticed(evening):
    rng = Random(1)
    for _ in range(100):
        damaged = bytearray(evening.packed)
        damaged[rng.randrange(len(damaged))] ^= 1 << rng.randrange(8)
        try:
            records = list(archive.read(io.BytesIO(damaged)))
        except archive.BadArchive:
            continue
        assert records == evening.records  # gzip has a few bits that mean nothing


def test_checking_a_file_imports_nothing(evening, target, tmp_path):
    assert "is whole" in friday("import", "--check", evening.file, DATABASE_URL=target).stdout
    assert not list(tmp_path.iterdir())


def test_only_its_owner_can_read_an_export(evening):
    assert stat.S_IMODE(evening.file.stat().st_mode) == 0o600


def test_an_export_replaces_a_file_only_when_forced_and_only_when_whole(evening, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "backup").write_text("last night's")
    assert "--force" in refusal("export", file, DATABASE_URL=evening.url)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        assert "No space left" in refusal("export", file, "--force", DATABASE_URL=evening.url)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last night's"]
    friday("export", file, "--force", DATABASE_URL=evening.url)
    assert file.read_bytes() == evening.packed


def test_exporting_from_the_wrong_place_says_so_and_makes_nothing(evening, database_url, tmp_path):
    assert "has kept nothing" in refusal("export", tmp_path / "out", DATABASE_URL=database_url)
    assert "no table nope" in refusal("export", tmp_path / "out", "--table", "nope", DATABASE_URL=evening.url)
    assert "Cannot write" in refusal("export", tmp_path / "no" / "out", DATABASE_URL=evening.url)
    assert "Cannot read" in refusal("import", tmp_path / "out", DATABASE_URL=database_url)
    assert not list(tmp_path.iterdir())
