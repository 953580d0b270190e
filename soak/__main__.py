import signal
import tempfile
from typing import Annotated

import typer

from soak.faults import WEIGHTS
from soak.run import soak

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _interrupt(*_: object) -> None:
    """Only once, so that a second Ctrl-C cannot leave a process frozen."""
    for number in _ENDING_SIGNALS:
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def main(
    faults: Annotated[int, typer.Option(min=1, max=100_000, help="About one a second.")] = 200,
    seed: Annotated[int, typer.Option(help="Chooses the faults.")] = 1,
) -> None:
    """Print what was done and any breach. The exit status is 1 if there was one."""
    for number in _ENDING_SIGNALS:
        signal.signal(number, _interrupt)
    report = soak(faults, seed, progress=lambda done: print(f"Checked after {done} faults.", flush=True))
    totals = {kind: report.faults[kind] for kind in WEIGHTS} | {"faults in all": report.faults.total()}
    for name, count in (*totals.items(), *sorted(report.counts.items())):
        print(f"{count:8,} {name}")
    if report.breaches or report.counts["tracebacks logged"]:
        with tempfile.NamedTemporaryFile("w", prefix="friday-soak-", suffix=".log", delete=False) as file:
            file.write(report.log)
        print(f"The servers' log is in {file.name}.")
    print(
        "\n".join(report.breaches) or "Nothing was lost or doubled, no table stalled and no socket was deaf."
    )
    raise typer.Exit(1 if report.breaches else 0)


if __name__ == "__main__":
    typer.run(main)
