"""Store a table of each game, in progress and finished, for every later version to open.

    python -m tools.make_fixtures

Run it for each release. It writes this version's two files in tests/durability/released: the export, and
the tokens and links that open its tables. The files of earlier releases are never changed or removed.
"""

import json
import tempfile
import tomllib
from pathlib import Path
from random import Random

from app.commands.upkeep import export_tables
from app.engine.game import UNDO, AnyGame
from app.engine.registry import GAMES
from tests.client import Table, camp, to_the_maniacs_turn
from tests.serving import Server

Options = dict[str, str | int]
Script = list[tuple[str, str]]

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests" / "durability" / "released"
NAMES = ("Ann", "Бен", "千夏", "Dara", "Émile", "Femi")
SEEDS = 5
# Last Friday is stored once on each camp, with the options that add to its state.
OPTIONS: dict[tuple[str, str], Options] = {
    ("last-friday", "playing"): {"camp": "camp-2", "order": "free", "handicap": 1},
    ("last-friday", "finished"): {"camp": "camp-3", "handicap": -1},
}


def random_game(game: AnyGame, options: Options, seed: int) -> Script:
    """The seat and key of each action in a whole game."""
    rng, script = Random(seed), []
    state = game.setup(options, seed).state
    while not game.result(state):
        choices = [a for seat in game.turn(state).seats for a in game.actions(state, seat) if a.kind != UNDO]
        action = rng.choice(choices)
        # The table gives a team's choice to the first of its seats.
        action = next(
            a for a in choices if a is action or (action.shared and a.shared and a.key == action.key)
        )
        script.append((action.seat, action.key))
        state = game.apply(state, action, {}).state
    return script


def store(server: Server, game: AnyGame, status: str) -> dict[str, object]:
    options = game.settle(OPTIONS.get((game.id, status), {}))
    # A game of middling length gets somewhere, and keeps the file small.
    scripts = {seed: random_game(game, options, seed) for seed in range(SEEDS)}
    seed, script = sorted(scripts.items(), key=lambda entry: len(entry[1]))[SEEDS // 2]
    seats = game.seats(options)
    players = dict(zip(dict.fromkeys(seat.side for seat in seats), NAMES, strict=False))
    holders = {seat.id: players[seat.side] for seat in seats}
    server.sources.fixed_seed = seed
    table = Table(
        server, game.id, options, {n: [s for s in holders if holders[s] == n] for n in players.values()}
    )
    table.host.say("Is anybody there?")
    for seat, key in script if status == "finished" else script[: len(script) // 2]:
        person = table[holders[seat]]
        person.act(next(a for a in person.look()["actions"] if (a["seat"], a["key"]) == (seat, key)))
    return entry_for(table)


def store_slow_table(server: Server) -> dict[str, object]:
    """With what a table stores besides its game: a pace, a whisper and a standing order."""
    server.sources.fixed_seed = 1
    table = camp(server)
    table.host.say("Is anybody there?")
    table.host.say("Make for the pier.", "campers")
    to_the_maniacs_turn(table)
    table.host.do("PATCH", "", {"pace": "slow"})
    table.host.do("PUT", "plans/red", {"to": "d129"})
    return entry_for(table) | {"plans": {"red": "d129"}}


def entry_for(table: Table) -> dict[str, object]:
    document = table.host.look()
    return {
        "game": document["game"],
        "table": table.id,
        "status": document["status"],
        "winners": document["result"] and document["result"]["winners"],
        "invite": table.invite,
        "watch": table.watch,
        "players": [
            {"name": name, "token": person.token, "seats": person.look()["you"]["seats"]}
            for name, person in table.people.items()
        ],
    }


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/friday.sqlite3") as server:
        tables = [
            store(server, game, status) for game in GAMES.values() for status in ("playing", "finished")
        ]
        tables.append(store_slow_table(server))
        export_tables(str(RELEASED / f"{version}.jsonl.gz"), force=True, database_url=server.database_url)
    (RELEASED / f"{version}.json").write_text(
        json.dumps(tables, indent=1, ensure_ascii=False) + "\n", "utf-8"
    )


if __name__ == "__main__":
    main()
