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
from tests.client import Table
from tests.serving import Server

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests" / "durability" / "released"
NAMES = ("Ann", "Бен", "千夏", "Dara", "Émile", "Femi")
SEEDS = 5


def random_game(game: AnyGame, seed: int) -> list[tuple[str, str]]:
    """The seat and key of each action in a whole game."""
    rng, options, script = Random(seed), game.settle({}), []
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


def store(server: Server, game: AnyGame, seed: int, script: list[tuple[str, str]]) -> dict[str, object]:
    seats = game.seats(game.settle({}))
    players = dict(zip(dict.fromkeys(seat.side for seat in seats), NAMES, strict=False))
    holders = {seat.id: players[seat.side] for seat in seats}
    server.sources.fixed_seed = seed
    table = Table(
        server, game.id, seats={n: [s for s in holders if holders[s] == n] for n in players.values()}
    )
    table.host.say("Is anybody there?")
    for seat, key in script:
        person = table[holders[seat]]
        person.act(next(a for a in person.look()["actions"] if (a["seat"], a["key"]) == (seat, key)))
    document = table.host.look()
    return {
        "game": game.id,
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
    tables = []
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/friday.sqlite3") as server:
        for game in GAMES.values():
            # A game of middling length gets somewhere, and keeps the file small.
            scripts = {seed: random_game(game, seed) for seed in range(SEEDS)}
            seed, script = sorted(scripts.items(), key=lambda entry: len(entry[1]))[SEEDS // 2]
            tables += [store(server, game, seed, part) for part in (script[: len(script) // 2], script)]
        export_tables(str(RELEASED / f"{version}.jsonl.gz"), force=True, database_url=server.database_url)
    (RELEASED / f"{version}.json").write_text(
        json.dumps(tables, indent=1, ensure_ascii=False) + "\n", "utf-8"
    )


if __name__ == "__main__":
    main()
