"""Redraws the board file from the plan: python -m tools.camp"""

from pathlib import Path

from tools.camp import plan
from tools.camp.board_file import board_file
from tools.camp.layout import Layout

ROOT = Path(__file__).parents[2]

if __name__ == "__main__":
    (ROOT / f"app/engine/last_friday/boards/{plan.REVISION}.json").write_text(board_file(Layout()))
