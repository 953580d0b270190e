"""`python -m tools.sparring`."""

import json
from random import Random
from typing import Annotated

import typer

from app.bots.bot import levels
from app.bots.simulation import interval
from app.engine.game import BadOptions, Options
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from app.engine.last_friday.pieces import MANIAC
from tools.sparring.keys import Hiding, climb, hiding_with
from tools.sparring.league import STRATEGIES, Strategy, set_ups, wins

cli = typer.Typer(help="Try to trick the Last Friday bots.", add_completion=False)

Games = Annotated[int, typer.Option(min=1, help="Games for each figure.")]


def _options(level: str, chapter: int, camp: str) -> Options:
    if level not in levels(GAME):
        raise typer.BadParameter(f"There is no {level!r} bot. Choose from: {', '.join(levels(GAME))}.")
    try:
        return GAME.settle({"chapters": chapter, "camp": camp})
    except BadOptions as error:
        raise typer.BadParameter(str(error)) from error


def _share(won: int, games: int) -> str:
    low, high = interval(won, games)
    return f"{won}/{games}, {won / games:.0%} ({low:.0%} to {high:.0%})"


@cli.command()
def league(
    names: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(STRATEGIES)}.")] = None,
    level: str = "normal",
    camp: str = CURRENT_BOARD,
    games: Games = 50,
    seed: int = 0,
) -> None:
    """Play each strategy against the bots, in each chapter that it is meant for, and print its wins."""
    if unknown := set(names or ()) - set(STRATEGIES):
        raise typer.BadParameter(f"There is no {min(unknown)!r}. Choose from: {', '.join(STRATEGIES)}.")
    for name in names or STRATEGIES:
        strategy = STRATEGIES[name]
        for chapter in strategy.chapters:
            won = wins(strategy, level, _options(level, chapter, camp), games, seed)
            typer.echo(f"{name} ({strategy.side}), chapter {chapter}: {_share(won, games)}")


@cli.command()
def keys(
    level: str = "normal",
    camp: str = CURRENT_BOARD,
    games: Games = 30,
    seed: int = 0,
    tries: Annotated[int, typer.Option(min=0, help="Layouts to try.")] = 40,
) -> None:
    """Search for the fixed layout of Welcome tokens that wins most, and print it as for layouts.json."""
    options = _options(level, 1, camp)

    def won(hiding: Hiding, seed: int = seed) -> int:
        return wins(Strategy(MANIAC, (1,), hiding_with(lambda board: hiding)), level, options, games, seed)

    for best, most in climb(load_board(camp), won, tries, Random(seed)):
        typer.echo(f"{most}/{games} {json.dumps(best)}")
    # The best of many tries was partly lucky.
    typer.echo(f"The last, on fresh seeds: {_share(won(best, seed + 1), games)}")


@cli.command()
def choices(
    level: str = "hard", camp: str = CURRENT_BOARD, chapter: int = 1, games: Games = 50, seed: int = 0
) -> None:
    """Print the bots' most frequent choice in each part of the set-up."""
    for kind, counts in set_ups(level, _options(level, chapter, camp), games, seed).items():
        [(choice, count)] = counts.most_common(1)
        typer.echo(f"{kind}: {choice} in {count} of {games}")


if __name__ == "__main__":
    cli()
