"""The analysis of Last Friday. docs/replays.md gives the method and how well it does."""

from app.analysis.last_friday.review import Review

READER = Review
