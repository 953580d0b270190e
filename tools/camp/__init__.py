"""Draws the Last Friday board and its scenery from the plan. See docs/last-friday-board.md."""
