"""Draws camps from their plans in tools/camp/plans/. A plan without a seed is given one that passes."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from tools.camp import scenery
from tools.camp.board_file import board_file
from tools.camp.layout import Layout
from tools.camp.plan import PLANS, BadPlan, read_plan
from tools.camp.search import faults, find_seed

ROOT = Path(__file__).parents[2]


def draw(path: Path = PLANS / "camp-1.toml", root: Path = ROOT) -> dict[Path, str]:
    """Every file that a plan determines, with its contents."""
    layout = Layout(read_plan(path))
    revision, pictures = layout.plan.revision, root / "static/last_friday"
    files = {
        root / f"app/engine/last_friday/boards/{revision}.json": board_file(layout),
        pictures / f"{revision}.svg": scenery.camp(layout),
    }
    for colour in layout.cabins:
        files[pictures / revision / f"{colour}-camper.svg"] = scenery.camper_side(layout, colour)
        files[pictures / revision / f"{colour}-maniac.svg"] = scenery.maniac_side(layout, colour)
    return files


def settle_seed(path: Path, seeds: range) -> None:
    """Check the plan's seed, or find one and write it into the plan."""
    plan = read_plan(path)
    scenery.check_art(plan)
    if plan.seed is None:
        seed, text = find_seed(plan, seeds, print), path.read_text(encoding="utf-8-sig")
        first_key = r"^(?=[^#\n])"
        path.write_text(re.sub(first_key, f"seed = {seed}\n", text, count=1, flags=re.M), encoding="utf-8")
    elif misses := faults(plan):
        raise BadPlan(f"{path.name} misses: {'; '.join(misses)}. Take out its seed to search for another.")


def main(arguments: Sequence[str] | None = None, root: Path = ROOT) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.camp", description=__doc__)
    parser.add_argument("plans", nargs="*", type=Path, help="plan files; all of them by default")
    parser.add_argument("--first-seed", type=int, default=1, help="where a search begins")
    parser.add_argument("--tries", type=int, default=200, help="the most seeds that a search tries")
    asked = parser.parse_args(arguments)
    if asked.tries < 1:
        parser.error("--tries must be at least 1")
    try:
        for plan in asked.plans or sorted(PLANS.glob("*.toml")):
            settle_seed(plan, range(asked.first_seed, asked.first_seed + asked.tries))
            for path, contents in draw(plan, root).items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(contents, encoding="utf-8")
                print(path.relative_to(root))
    except BadPlan as fault:
        parser.exit(1, f"{fault}\n")


if __name__ == "__main__":
    main()
