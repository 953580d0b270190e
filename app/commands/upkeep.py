"""`friday export`, `friday import` and `friday prune`."""

import itertools
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from app.commands.configuration import DatabaseUrl, database_of, settings_from, using_database
from app.commands.console import fail
from app.settings import as_meant

if TYPE_CHECKING:
    from sqlalchemy import URL

    from app.store.archive import Tally
    from app.tables.import_check import Damage

PIPE = "-"
UNITS = {"h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600, "y": 365 * 24 * 3600}


def export_tables(
    file: Annotated[str, typer.Argument(help="Such as games.jsonl.gz, or - for standard output.")],
    table: Annotated[list[str] | None, typer.Option(help="Only the table with this id. Repeatable.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    """Write tables to a file, with their games, chat, seats and links. Servers can keep running."""
    from app.store import archive, transfer
    from app.store.migrate import require_known
    from app.tables.export_check import CheckedExport

    url = database_of(settings_from(database_url=database_url))
    file, table = as_meant(file), [as_meant(table_id) for table_id in table or ()]
    with using_database():
        require_known(url)
        if _belongs_to_database(file, url):
            fail(f"{file} is part of the database being exported. Name a new file, such as games.jsonl.gz.")
        with transfer.snapshot(url) as snapshot:
            if missing := set(table) - set(snapshot.table_ids):
                fail(f"There is no table {min(missing)}. A table's id follows /t/ in its address.")
            export, complete = CheckedExport(snapshot), bool(table) or snapshot.lists_every_table
            try:
                with _writing(file, force) as output:
                    archive.write(output.stream, export.records(sorted(set(table)) or snapshot.table_ids))
                    output.may_replace = complete and not export.damaged
            except OSError as error:
                fail(f"Cannot write {file} ({error.strerror}). Nothing was exported.")
    typer.echo(
        f"Exported {_contents(export.sound)}. Keep the file private: it holds every secret.", err=file == PIPE
    )
    for table_id, what in export.damaged.items():
        typer.echo(f"Table {table_id} is damaged: cannot read {what}.", err=True)
    if output.instead:
        typer.echo(f"{file} was left as it is, and this export is in {output.instead}.", err=True)
    if not complete:
        fail("The database's list of tables is corrupt, so some may be missing. Keep your earlier backups.")
    if export.damaged:
        fail(
            f"Found damage in {_some(list(export.damaged))}. What could be read is in the file, "
            "marked so that an import leaves it out. Keep your earlier backups."
        )


def import_tables(
    file: Annotated[str, typer.Argument(help="A file from `friday export`, or - for standard input.")],
    check: Annotated[bool, typer.Option("--check", help="Only check the file.")] = False,
    database_url: DatabaseUrl = None,
    skip_damaged: Annotated[
        bool,
        typer.Option(
            "--skip-damaged", envvar="FRIDAY_SKIP_DAMAGED", help="Add the sound tables, and name the others."
        ),
    ] = False,
    with_damaged: Annotated[
        bool,
        typer.Option(
            "--with-damaged", envvar="FRIDAY_WITH_DAMAGED", help="Add damaged tables too, as they are."
        ),
    ] = False,
) -> None:
    """Add the tables of an export, all or none. A table that is already there is left as it is."""
    from app.store import archive, transfer
    from app.store.migrate import migrate
    from app.tables import import_check

    if skip_damaged and with_damaged:
        fail("Choose one of --skip-damaged and --with-damaged.", 2)
    url = database_of(settings_from(database_url=database_url))
    file = file if os.path.lexists(file) else as_meant(file)
    name = "The input" if file == PIPE else file
    try:
        with _reading(file) as source, using_database():
            damaged = import_check.damaged_tables(archive.read_past_damage(source))
            if not (skip_damaged or with_damaged):
                _refuse_undeclared(name, damaged)
            for table_id, damage in damaged.items():
                typer.echo(f"Table {table_id} is damaged: cannot read {damage.what}.")
            if check:
                typer.echo(
                    f"{name} is whole, and this version can open {'the rest' if damaged else 'all'} of it."
                )
                return
            migrate(url)
            wanted = import_check.records_except(
                archive.read_past_damage(source), () if with_damaged else damaged
            )
            added, kept = transfer.load(url, wanted, import_check.keys_of)
    except archive.BadArchive as error:
        fail(f"{name} {error}. Nothing was imported.")
    except OSError as error:
        fail(f"Cannot read {file} ({error.strerror}). Nothing was imported.")
    typer.echo(f"Imported {_contents(added)}.")
    if kept:
        typer.echo(f"Already here, and left unchanged: {_some(kept)}.")
    if damaged and not with_damaged:
        typer.echo(
            f"Left out as damaged: {_some(list(damaged))}. "
            "An earlier backup may have a sound copy. Failing that, --with-damaged adds what remains."
        )


def _refuse_undeclared(name: str, damaged: "dict[str, Damage]") -> None:
    """Damage that the export reported is no news, so it does not stop an import."""
    if found := [table_id for table_id, damage in damaged.items() if not damage.declared]:
        others = f" Also damaged: {_some(found[1:])}." if found[1:] else ""
        fail(
            f"{name} holds {damaged[found[0]].of(found[0])}.{others} "
            "To import the sound tables, add --skip-damaged. Nothing was imported."
        )


def prune_tables(
    older_than: Annotated[str, typer.Option(help="How long unused: 12h, 90d, 8w or 1y.", metavar="AGE")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    database_url: DatabaseUrl = None,
) -> None:
    """Delete tables that nobody has used for a while, finished or not, with their replays and chat."""
    from app.store import pruning
    from app.store.migrate import require_known

    age = re.fullmatch(r"0*([1-9][0-9]{0,5})([hdwy])", as_meant(older_than).lower())
    if not age:
        fail("--older-than needs a whole number above 0 and a unit, such as 12h, 90d, 8w or 1y.", 2)
    since = time.time() - int(age[1]) * UNITS[age[2]]
    url = database_of(settings_from(database_url=database_url))
    with using_database():
        require_known(url)
        unused = pruning.unused_tables(url, since)
        if not unused:
            typer.echo(f"No table has been unused for {age[0]}.")
            return
        typer.echo(f"Unused for {age[0]}: {_some(unused)}.")
        if dry_run:
            return
        if not (yes or (sys.stdin.isatty() and typer.confirm("Delete for ever, with replays and chat?"))):
            fail("Nothing was deleted. To delete without being asked, add --yes.")
        typer.echo(f"Deleted {_counted(pruning.delete_tables(url, unused, since), 'table')}.")


def _belongs_to_database(file: str, url: "URL") -> bool:
    """Under any name: through links, or in other letters where the file system ignores case."""
    from app.store.database import is_postgres

    if is_postgres(url) or file == PIPE:
        return False
    target, database = Path(os.path.realpath(file)), os.path.realpath(str(url.database))
    for part in (Path(database + ending) for ending in ("", "-wal", "-shm", "-journal")):
        with suppress(OSError):
            if target == part or target.samefile(part):
                return True
    return False


@dataclass
class _Output:
    stream: IO[bytes]
    may_replace: bool = True  # an earlier file may hold the only sound copy of a damaged table
    instead: Path | None = None  # where the export went, if it could not take the name that was asked for


@contextmanager
def _writing(file: str, force: bool) -> Iterator[_Output]:
    """A file that only its owner can read, and that takes its name only once it is whole and on disk."""
    if file == PIPE:
        if sys.stdout.isatty():
            fail("An export is not text. Name a file, or redirect the output to one.")
        yield _Output(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    path = Path(os.path.realpath(file))
    if path.exists() and not path.is_file():
        fail(f"{file} is not a file. Name one, such as games.jsonl.gz, or - for standard output.")
    if path.exists() and not force:
        fail(f"{file} already exists. Choose another name, or add --force to replace it.")
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=".friday-export-")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield (output := _Output(stream))
            stream.flush()
            os.fsync(descriptor)
        if not output.may_replace and path.exists() and path.stat().st_size:
            names = (path.with_name(f"damaged-{number}-{path.name}") for number in itertools.count(1))
            path = output.instead = next(name for name in names if not os.path.lexists(name))
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


@contextmanager
def _reading(file: str) -> Iterator[IO[bytes]]:
    """An import reads its file twice, so a pipe is copied first."""
    with nullcontext(sys.stdin.buffer) if file == PIPE else Path(file).open("rb") as source:
        if source.seekable():
            yield source
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            yield copy


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _contents(tally: "Tally") -> str:
    tables, moves = _counted(tally.tables, "table"), _counted(tally.moves, "move")
    return f"{tables} with {moves} and {_counted(tally.messages, 'message')}"


def _some(table_ids: list[str]) -> str:
    return f"{_counted(len(table_ids), 'table')} ({', '.join(table_ids[:8])}{', …' * (len(table_ids) > 8)})"
