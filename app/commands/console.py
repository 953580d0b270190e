"""How a command gives up."""

from typing import NoReturn

import typer


def fail(message: str, code: int = 1) -> NoReturn:
    """Say in one line what went wrong and what to do, and stop."""
    typer.echo(f"friday: {message}", err=True)
    raise typer.Exit(code)
