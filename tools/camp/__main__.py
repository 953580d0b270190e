"""Redraws the board file and its pictures from the plan: python -m tools.camp"""

from pathlib import Path

from tools.camp import plan, scenery
from tools.camp.board_file import board_file
from tools.camp.layout import Layout

ROOT = Path(__file__).parents[2]


def draw() -> dict[Path, str]:
    """Every file that the plan determines, with its contents."""
    layout = Layout()
    pictures = ROOT / "static/last_friday"
    files = {
        ROOT / f"app/engine/last_friday/boards/{plan.REVISION}.json": board_file(layout),
        pictures / f"{plan.REVISION}.svg": scenery.camp(layout),
    }
    for colour in plan.CABINS:
        files[pictures / plan.REVISION / f"{colour}-camper.svg"] = scenery.camper_side(layout, colour)
        files[pictures / plan.REVISION / f"{colour}-maniac.svg"] = scenery.maniac_side(layout, colour)
    return files


if __name__ == "__main__":
    for path, contents in draw().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(contents, encoding="utf-8")
        print(path.relative_to(ROOT))
