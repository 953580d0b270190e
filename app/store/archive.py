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
from typing import IO, Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

FORMAT = "friday-night-export"
VERSION = 1
# A small packed file can unpack to anything, so each part has a limit. docs/hosting.md lists them.
LONGEST_LINE = 16 * 1024 * 1024  # bytes
MOST_VALUES = 500_000  # in a line or a field: a parsed value takes a hundred times the memory of its text
MOST_OBJECTS = 50_000  # in a document or a state: each can lack many fields, and each lack takes memory
BLANKS = 64 * 1024  # bytes of blank lines and padding in a file
BLANKS_PER_LINE = 16  # on top of those


def _count_values(text: str) -> str:
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise ValueError(f"it has over {MOST_VALUES:,} values")
    return text


def _count_objects(text: str) -> str:
    if text.count("{") > MOST_OBJECTS:
        raise ValueError(f"it has over {MOST_OBJECTS:,} objects")
    return text


# Both databases must be able to hold whatever a record says.
Count = Annotated[int, Field(ge=0, lt=2**31)]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Id = Annotated[Text, Field(max_length=64)]
Words = Annotated[Text, Field(max_length=10_000)]
Sent = Annotated[Text, Field(max_length=400_000)]  # JSON from one request, with every character escaped
Saved = Annotated[Text, Field(max_length=8_000_000), AfterValidator(_count_values)]
Modelled = Annotated[Saved, AfterValidator(_count_objects)]


class BadArchive(Exception):
    """The file cannot be imported. The message completes a sentence that begins with the file's name."""


class _Line(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


class TableRecord(_Line):
    """Followed by the table's moves and then its messages, each in order."""

    record: Literal["table"] = "table"
    id: Id
    revision: Count
    game: Count
    document: Modelled
    at: float
    damage: Words | None = None  # what the export found wrong; the rows that it could read follow


class MoveRecord(_Line):
    record: Literal["move"] = "move"
    table_id: Id
    game: Count
    seq: Count
    seat: Words | None
    action: Words | None
    args: Sent
    events: Saved
    witnesses: Words | None
    turn: Words
    at: float
    state: Modelled


class MessageRecord(_Line):
    record: Literal["message"] = "message"
    table_id: Id
    seq: Count
    game: Count
    channel: Id
    player: Count
    name: Words
    text: Words
    marks: Sent
    at: float
    readers: Annotated[str, Field(pattern=r"^[0-9 ]*$", max_length=256)] | None = None


class _End(_Line):
    """`sha256` covers every earlier line, each ended by one line feed."""

    record: Literal["end"] = "end"
    sha256: str


Record = TableRecord | MoveRecord | MessageRecord

_LINE: TypeAdapter[Record | _End] = TypeAdapter(Annotated[Record | _End, Field(discriminator="record")])


class _Kind(BaseModel):
    """As much of a line as says what it was meant to be."""

    record: Literal["table", "move", "message"]
    id: object = None


class Unreadable(NamedTuple):
    """In place of a row that makes no record."""

    part: str
    cause: str
    begins: str | None = None  # the table's id, if the row was a table's own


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
            line = _line_of(record) + b"\n"
            packed.write(line)
            checksum.update(line)
            tally.add(record)
        packed.write(_End(sha256=checksum.hexdigest()).model_dump_json().encode() + b"\n")
    return tally


def _line_of(record: Record) -> bytes:
    """Fields that came after the first release are written only where they say something."""
    absent = {name for name in ("readers", "damage") if vars(record).get(name) is None}
    return record.model_dump_json(exclude=absent).encode()


def validated(unchecked: Record) -> Record | Unreadable:
    """A database's row, if `read` would take it back."""
    try:
        record = type(unchecked).model_validate(vars(unchecked))
    except ValidationError as error:
        cause = complaint(error)
    else:
        if not (cause := _excess(_line_of(record))):
            return record
    begins = printable_id(unchecked.id) if isinstance(unchecked, TableRecord) else None
    return Unreadable("its own row" if begins else f"a {unchecked.record}", cause, begins)


def printable_id(table_id: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(table_id)[:64]) or "?"


def read(file: IO[bytes]) -> Iterator[Record]:
    """The records of a seekable file, from its start. Only reading them all shows that it is whole."""
    for record in read_past_damage(file):
        if isinstance(record, Unreadable):
            raise BadArchive(f"is damaged at {record.part} ({record.cause})")
        yield record


def read_past_damage(file: IO[bytes]) -> Iterator[Record | Unreadable]:
    """Like `read`, but a row that was damaged before it was exported does not end the reading."""
    lines = _lines(file)
    _, heading = next(lines, (1, b""))
    _check_heading(heading)
    checksum = sha256(heading + b"\n")
    for number, line in lines:
        if excess := _excess(line):
            raise BadArchive(f"is damaged at line {number} ({excess})")
        record: Record | _End | Unreadable
        try:
            record = _LINE.validate_json(line)
        except ValidationError as error:
            cause = complaint(error)
            if cause.startswith("Invalid JSON: EOF") and not next(lines, None):
                break
            record = _unreadable(number, line, cause)
        if isinstance(record, _End):
            if record.sha256 != checksum.hexdigest():
                raise BadArchive("was changed or damaged after it was exported: its checksum is wrong")
            if extra := next(lines, None):
                raise BadArchive(f"goes on after its end, at line {extra[0]}: import one export at a time")
            return
        checksum.update(line + b"\n")
        yield record
    raise _cut_short()


def _unreadable(number: int, line: bytes, cause: str) -> Unreadable:
    try:
        kind = _Kind.model_validate_json(line)
    except ValidationError:
        raise BadArchive(f"is damaged at line {number} ({cause})") from None
    return Unreadable(f"line {number}", cause, printable_id(kind.id) if kind.record == "table" else None)


def _excess(line: bytes) -> str:
    if len(line) > LONGEST_LINE:
        return f"it is longer than {LONGEST_LINE >> 20} MB"
    if len(line) - len(line.translate(None, b",[{")) > MOST_VALUES:
        return f"it has over {MOST_VALUES:,} values"
    return ""


def complaint(error: ValidationError) -> str:
    """What is wrong, without the value, which may be a secret."""
    if error.error_count() > 1000:  # listing them would take more memory than the file's limits allow for
        return f"{error.error_count():,} values are wrong"
    first = error.errors(include_input=False)[0]
    where = ".".join(str(part)[:40] for part in first["loc"])
    what = _PLAINER.get(first["type"], first["msg"].removeprefix("Value error, "))
    return " ".join(f"{where}: {what}".removeprefix(": ").split())


_PLAINER = {
    "union_tag_invalid": "unknown kind of record",
    "string_type": "it is not UTF-8 text",
    "string_pattern_mismatch": "it has a character that cannot be there",
}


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
    blanks_left = BLANKS
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + BLANKS), b""), 1):
            content = line.removeprefix(BOM_UTF8).strip()
            blanks_left -= len(line) - len(content)
            if blanks_left < 0:
                raise BadArchive(f"has over {BLANKS >> 10} KB of blank lines or padding by line {number}")
            if content:
                blanks_left += BLANKS_PER_LINE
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
        heading = None if _excess(line) else json.loads(line)
    except (ValueError, RecursionError):
        heading = None
    version = (
        heading.get("version") if isinstance(heading, dict) and heading.get("format") == FORMAT else None
    )
    if not isinstance(version, int) or version < 1:
        raise BadArchive("does not begin as a file from `friday export` does")
    if version > VERSION:
        raise BadArchive(f"comes from a newer version of Friday Night (format {version}): upgrade to read it")
