"""The export file: gzipped JSON lines. docs/hosting.md describes it, and every version must read it.

Its records are spelt out here, apart from the schema, so that a migration cannot change the format.
"""

import gzip
import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import IO, Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

FORMAT = "friday-night-export"
VERSION = 1
LONGEST_LINE = 16 * 1024 * 1024

# Both databases must be able to hold whatever a record says.
Count = Annotated[int, Field(ge=0, lt=2**31)]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class BadArchive(Exception):
    """The file cannot be imported. The message completes a sentence that begins with the file's name."""


class _Line(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


class TableRecord(_Line):
    """Followed by the table's moves and then its messages, each in order."""

    record: Literal["table"] = "table"
    id: Text
    revision: Count
    game: Count
    document: Text
    at: float


class MoveRecord(_Line):
    record: Literal["move"] = "move"
    table_id: Text
    game: Count
    seq: Count
    seat: Text | None
    action: Text | None
    args: Text
    events: Text
    witnesses: Text | None
    turn: Text
    at: float
    state: Text


class MessageRecord(_Line):
    record: Literal["message"] = "message"
    table_id: Text
    seq: Count
    game: Count
    channel: Text
    player: Count
    name: Text
    text: Text
    marks: Text
    at: float
    readers: Annotated[str, Field(pattern=r"^[0-9 ]*$")] | None = None


class _End(_Line):
    """`sha256` covers every earlier line, each ended by one line feed."""

    record: Literal["end"] = "end"
    sha256: str


Record = TableRecord | MoveRecord | MessageRecord

_LINE: TypeAdapter[Record | _End] = TypeAdapter(Annotated[Record | _End, Field(discriminator="record")])


@dataclass
class Tally:
    tables: int = 0
    moves: int = 0
    messages: int = 0

    def add(self, record: Record) -> None:
        self.tables += isinstance(record, TableRecord)
        self.moves += isinstance(record, MoveRecord)
        self.messages += isinstance(record, MessageRecord)


def write(file: IO[bytes], records: Iterable[Record]) -> Tally:
    tally = Tally()
    heading = json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"
    checksum = sha256(heading)
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        packed.write(heading)
        for record in records:
            line = record.model_dump_json(exclude=_absent(record)).encode() + b"\n"
            packed.write(line)
            checksum.update(line)
            tally.add(record)
        packed.write(_End(sha256=checksum.hexdigest()).model_dump_json().encode() + b"\n")
    return tally


def _absent(record: Record) -> set[str]:
    """Fields that came after the first release are written only where they say something."""
    return {"readers"} if isinstance(record, MessageRecord) and record.readers is None else set()


def read(file: IO[bytes]) -> Iterator[Record]:
    """The records of a seekable file, from its start. Only reading them all shows that it is whole."""
    lines = _lines(file)
    _, heading = next(lines, (1, b""))
    _check_heading(heading)
    checksum = sha256(heading + b"\n")
    for number, line in lines:
        try:
            record = _LINE.validate_json(line)
        except ValidationError as error:
            if error.errors()[0]["msg"].startswith("Invalid JSON: EOF") and not next(lines, None):
                break
            raise BadArchive(f"is damaged at line {number} ({complaint(error)})") from None
        if isinstance(record, _End):
            if record.sha256 != checksum.hexdigest():
                raise BadArchive("was changed or damaged after it was exported: its checksum is wrong")
            if extra := next(lines, None):
                raise BadArchive(f"goes on after its end, at line {extra[0]}: import one export at a time")
            return
        checksum.update(line + b"\n")
        yield record
    raise _cut_short()


def complaint(error: ValidationError) -> str:
    """What is wrong, without the value, which may be a secret."""
    first = error.errors()[0]
    where = ".".join(str(part)[:40] for part in first["loc"])
    what = "unknown kind of record" if first["type"] == "union_tag_invalid" else first["msg"]
    return " ".join(f"{where}: {what}".removeprefix(": ").split())


def _cut_short() -> BadArchive:
    return BadArchive("is cut short: its end is missing")


def _lines(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Numbered lines. A file that was unpacked on the way, or given Windows line ends, is still good."""
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    if start in (b"\xff\xfe", b"\xfe\xff"):
        raise BadArchive("was re-encoded as UTF-16, as PowerShell's > does: export straight to a file")
    text = gzip.GzipFile(fileobj=file) if start == b"\x1f\x8b" else file
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), b""), 1):
            if content := line.removeprefix(BOM_UTF8).strip():
                yield number, content
    except EOFError:
        raise _cut_short() from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadArchive(f"is damaged: it cannot be unpacked ({error})") from None


def _check_heading(line: bytes) -> None:
    if not line:
        raise BadArchive("is empty")
    if line.startswith(b"SQLite format 3"):
        raise BadArchive("is a SQLite database, not an export: run `friday export` on it first")
    try:
        heading = json.loads(line)
    except (ValueError, RecursionError):
        heading = None
    version = (
        heading.get("version") if isinstance(heading, dict) and heading.get("format") == FORMAT else None
    )
    if not isinstance(version, int) or version < 1:
        raise BadArchive("does not begin as a file from `friday export` does")
    if version > VERSION:
        raise BadArchive(f"comes from a newer version of Friday Night (format {version}): upgrade to read it")
