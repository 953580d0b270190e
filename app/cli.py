"""The `friday` command."""

import typer

from app.commands.serve import serve
from app.commands.simulate import simulate

cli = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
cli.command()(serve)
cli.command()(simulate)


@cli.callback()
def friday() -> None:
    """Hidden-information horror board games for friends, in the browser."""


def main() -> None:
    cli(prog_name="friday")
