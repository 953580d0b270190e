import json
import resource
import subprocess
from pathlib import Path
from statistics import median
from typing import Annotated

import typer
import uvloop

from bench.scenarios import SCENARIOS, Bench, closed_loop
from bench.scripts import long_games
from tests import programs
from tests.postgres import Postgres


def run_peer(folder: Path) -> dict[str, float]:
    done = subprocess.run(
        ["bash", folder / "run.sh", "postgres"], stdout=subprocess.PIPE, check=True, timeout=900
    )
    figures = json.loads(done.stdout.splitlines()[-1])
    return {"peer_moves_per_s": figures["perS"], "peer_p99_ms": figures["p99ms"]}


def main(
    scenarios: Annotated[
        list[str] | None, typer.Argument(help=f"`all`, or some of: {', '.join(SCENARIOS)}.")
    ] = None,
    peer: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="The peer's folder.")
    ] = None,
    runs: Annotated[int, typer.Option(min=0, max=9, help="Of the closed loop, and of the peer.")] = 3,
) -> None:
    """Print a line of JSON for each scenario, and last the medians of the closed loop."""
    chosen = list(SCENARIOS) if scenarios == ["all"] else scenarios or []
    if unknown := set(chosen) - set(SCENARIOS):
        raise typer.BadParameter(f"There is no scenario called {min(unknown)}.")
    if peer and not (peer / "run.sh").is_file():
        raise typer.BadParameter(f"{peer} has no run.sh.")
    most_files = min(65536, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    results = []
    with Postgres(programs.postgres_folder(), fsync=True) as postgres:
        bench = Bench(postgres, long_games(10))
        for name in chosen:
            print(json.dumps({"scenario": name} | uvloop.run(SCENARIOS[name](bench))), flush=True)
        for run in range(1, runs + 1):
            results.append(uvloop.run(closed_loop(bench)) | (run_peer(peer) if peer else {}))
            print(json.dumps({"scenario": f"closed_loop {run}"} | results[-1]), flush=True)
    if results:
        medians = {name: median(result[name] for result in results) for name in results[0]}
        print(json.dumps({"peer_moves_per_s": None, "peer_p99_ms": None} | medians))


if __name__ == "__main__":
    typer.run(main)
