"""`friday simulate`."""

import gc
import json
import os
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from app.bots import simulation
from app.bots.bot import USUAL_LEVEL, levels
from app.commands.console import fail
from app.engine.game import AnyGame, BadOptions, Options
from app.engine.registry import GAMES


def simulate(
    game: Annotated[str, typer.Argument(help=f"One of: {', '.join(GAMES)}.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    option: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="A game option.")] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=LEVEL", help="SEAT may be a side or `all`. A later one overrides."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use.  [default: one a core]")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play bots against bots, with no server."""
    if game not in GAMES:
        fail(f"There is no game called {game!r}. Choose from: {', '.join(GAMES)}.", 2)
    rules = GAMES[game]
    try:
        options = rules.settle(dict(_pair(text, "--option KEY=VALUE") for text in option or ()))
    except BadOptions as error:
        fail(str(error), 2)
    bots = _seat_bots(rules, options, bot or [])

    gc.set_threshold(50_000)  # games leave few cycles, and the bots' tables make each collection long
    totals = simulation.Totals.nought(rules, options)
    endings = simulation.simulate(rules, options, bots, games, seed, jobs or os.cpu_count() or 1)
    errors = Console(stderr=True)
    for ending in track(
        endings, "Playing", total=games, console=errors, transient=True, disable=not errors.is_terminal
    ):
        totals.add(ending)
    if as_json:
        summary = {"games": totals.games, "finished": totals.finished, "wins": totals.wins}
        typer.echo(json.dumps(summary | totals.tallies))
    else:
        Console().print(_table(rules, totals))


def _pair(text: str, form: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        fail(f"{text!r} has no '='. Write {form}.", 2)
    return key, value


def _seat_bots(game: AnyGame, options: Options, wishes: list[str]) -> dict[str, str]:
    seats = game.seats(options)
    bots = {seat.id: USUAL_LEVEL for seat in seats}
    for wish in wishes:
        who, level = _pair(wish, "--bot SEAT=LEVEL")
        named = [seat.id for seat in seats if who in ("all", seat.id, seat.side)]
        if not named:
            known = dict.fromkeys([*bots, *(seat.side for seat in seats), "all"])
            fail(f"There is no seat called {who!r}. Choose from: {', '.join(known)}.", 2)
        if level not in levels(game):
            fail(f"{game.title} has no {level!r} bot. Choose from: {', '.join(levels(game))}.", 2)
        bots.update(dict.fromkeys(named, level))
    return bots


def _table(game: AnyGame, totals: simulation.Totals) -> Table:
    title = f"{game.title}: {totals.finished} of {totals.games} games finished"
    table = Table("", "", "Games", "Share", "95% interval", title=title)
    for heading, counts in {"wins": totals.wins, **totals.tallies}.items():
        for label in sorted(counts, key=lambda label: (len(label), label)):
            count = counts[label]
            low, high = simulation.interval(min(count, totals.games), totals.games)
            table.add_row(
                heading, label, str(count), f"{count / totals.games:.1%}", f"{low:.1%} to {high:.1%}"
            )
        table.add_section()
    return table
