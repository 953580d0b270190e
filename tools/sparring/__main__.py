"""`python -m tools.sparring`."""

import json
from random import Random
from typing import Annotated

import typer

from app.bots.bot import Bot, levels
from app.bots.last_friday.cabins import HOPELESS_HUNTS
from app.bots.last_friday.opening_book import BOOKS
from app.bots.simulation import interval
from app.engine.game import BadOptions, Options
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import DEAD, SHELTERED
from tools.sparring.keys import Hiding, hiding_with, search
from tools.sparring.league import STRATEGIES, Strategy, ending, set_ups, wins, wins_by_pair
from tools.sparring.openings import make_book, opening_with

HOPELESS = 0.9  # his share of the wins with a pair of cabins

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


def _margin(maniac: Bot, level: str, options: Options, rng: Random) -> int:
    """Of one chapter I: the campers killed, less those saved."""
    state = ending(Strategy(MANIAC, (1,), maniac), level, options, rng.getrandbits(63))
    return len(state.those(DEAD)) - len(state.those(SHELTERED))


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
    games: Games = 50,
    seed: int = 0,
    tries: Annotated[int, typer.Option(min=1, help="Layouts to try, in a game each.")] = 600,
) -> None:
    """Search for the fixed layout of Welcome tokens that wins most, and print it as for layouts.json."""
    options, rng = _options(level, 1, camp), Random(f"keys {seed}")

    def strategy(hiding: Hiding) -> Strategy:
        return Strategy(MANIAC, (1,), hiding_with(lambda board: hiding))

    board = load_board(camp)
    best = search(board, lambda hiding: _margin(strategy(hiding).bot, level, options, rng), tries, rng)
    typer.echo(json.dumps(best))
    typer.echo(f"On fresh seeds: {_share(wins(strategy(best), level, options, games, seed), games)}")


@cli.command()
def openings(
    camp: str = CURRENT_BOARD,
    seed: int = 0,
    tries: Annotated[int, typer.Option(min=4, help="Games from each of the best starts.")] = 700,
    keep: bool = False,
) -> None:
    """Print a book of starts and layouts for chapter I. With --keep, the `hard` maniac plays from it."""
    options, rng = _options("normal", 1, camp), Random(f"openings {seed}")
    book = make_book(load_board(camp), lambda o: _margin(opening_with(o), "normal", options, rng), tries, rng)
    lines = ",\n".join(json.dumps([start, *dots]) for start, dots in sorted(book))
    typer.echo(lines)
    if keep:
        (BOOKS / f"{camp}.json").write_text(f"[\n{lines}\n]\n")


@cli.command()
def cabins(camp: str = CURRENT_BOARD, games: Games = 30, seed: int = 0, keep: bool = False) -> None:
    """Play chapter II with each pair of his cabins. With --keep, the campers learn which to deny him."""
    found = wins_by_pair(_options("normal", 2, camp), games, seed)
    for pair, won in found.items():
        typer.echo(f"{' and '.join(pair)}: {_share(won, games)}")
    if keep:
        hopeless = {camp: [pair for pair, won in found.items() if won >= HOPELESS * games]}
        HOPELESS_HUNTS.write_text(json.dumps(json.loads(HOPELESS_HUNTS.read_bytes()) | hopeless) + "\n")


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
