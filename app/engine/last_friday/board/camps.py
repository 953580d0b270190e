"""The camps that a new game may be played on. Each is a file in `boards/`, made by `python -m tools.camp`."""

import json
from importlib.resources import files

from app.engine.game import Choice, Option
from app.engine.last_friday.board.geometry import CURRENT_BOARD

BOARDS = files("app.engine.last_friday") / "boards"
FIRST_BLURB = "A lake in the middle of the woods, with open trails on every side."  # its file has none


def _choice(revision: str) -> Choice:
    # Not `load_board`, which charts every step: a server need not pay for that before the camp is played.
    camp = json.loads((BOARDS / f"{revision}.json").read_bytes())
    label = camp["name"].removeprefix("Camp ")
    blurb = FIRST_BLURB if revision == CURRENT_BOARD else camp.get("blurb", "")
    return Choice(revision, label, blurb, f"last_friday/{revision}.svg")


CAMPS = tuple(
    sorted(file.name.removesuffix(".json") for file in BOARDS.iterdir() if file.name.endswith(".json"))
)
OPTION = Option("camp", "Camp", tuple(map(_choice, CAMPS)), CURRENT_BOARD)
