"""The `friday` command."""

import typer

from app.commands.serve import serve
from app.commands.simulate import simulate
from app.commands.upkeep import export_tables, import_tables, prune_tables

cli = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
cli.command()(serve)
cli.command()(simulate)
cli.command("export")(export_tables)
cli.command("import")(import_tables)
cli.command("prune")(prune_tables)


@cli.callback()
def friday() -> None:
    """Hidden-information horror board games for friends, in the browser."""


def main() -> None:
    cli(prog_name="friday")
