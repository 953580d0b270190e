"""The `friday` command, run in this process."""

import os

from typer.testing import CliRunner

from app.cli import cli


def _run(arguments, variables):
    cleared = {name: None for name in os.environ if name.startswith(("FRIDAY_", "DATABASE_URL"))}
    stdin = variables.pop("stdin", None)
    return CliRunner().invoke(
        cli, list(map(str, arguments)), stdin, cleared | variables, catch_exceptions=False
    )


def attempt(*arguments, **variables):
    """The result of a command, however it ends."""
    return _run(arguments, variables)


def friday(*arguments, **variables):
    """The result of a command that must succeed."""
    result = _run(arguments, variables)
    assert result.exit_code == 0, result.output
    return result


def refusal(*arguments, **variables):
    """The one line with which a command must give up."""
    result = _run(arguments, variables)
    assert result.exit_code != 0, result.output
    [line] = result.stderr.splitlines()
    assert line.startswith("friday: ")
    return line
