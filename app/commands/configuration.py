"""Settings and the database, for the commands that need them. Each problem gets one line.

The server's libraries are imported late, so that `friday --help` and `friday simulate` start at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

from app.commands.console import fail
from app.settings import Settings, as_meant

if TYPE_CHECKING:
    from sqlalchemy import URL

DatabaseUrl = Annotated[
    str | None, typer.Option(help="postgresql://… or sqlite:///…  [default: DATABASE_URL, or a SQLite file]")
]


def settings_from(**flags: Any) -> Settings:
    """Flags override environment variables. None is a flag that was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    url = given.pop("database_url", None)
    try:
        settings = Settings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name, problem = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
        fail(f"--{name.replace('_', '-')} (FRIDAY_{name.upper()}) is not right: {problem}.", 2)
    if url is not None:
        settings.database_url = as_meant(url)
    return settings


@contextmanager
def using_database() -> Iterator[None]:
    from app.store.database import UnusableDatabase

    try:
        yield
    except UnusableDatabase as error:
        fail(str(error))


def database_of(settings: Settings) -> "URL":
    from app.store.database import is_postgres, parse_url

    with using_database():
        url = parse_url(settings.database_url)
    if not is_postgres(url):
        _require_no_namesake(Path(str(url.database)))
    return url


def _require_no_namesake(file: Path) -> None:
    """Version 1.0 kept a space or a line end in the file's name. Its games must not seem to have gone."""
    with suppress(OSError):
        for other in () if file.exists() else file.parent.iterdir():
            if other.name.strip() == file.name:
                fail(
                    f"Games are in {str(other)!r}, whose name has a stray space or line end. "
                    f"Rename it to {file.name}, and its -wal file likewise if it has one."
                )


def prepare(url: "URL") -> None:
    """Bring the database's schema up to date."""
    from app.store.migrate import migrate

    with using_database():
        migrate(url)
