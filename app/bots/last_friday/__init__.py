"""The bots of Last Friday. docs/last-friday-bots.md says how they play and how well."""

from app.bots.bot import Bot
from app.bots.last_friday import easy, hard, normal
from app.bots.last_friday.shown_aims import aims_in

__all__ = ["LEVELS", "aims_in"]

LEVELS: dict[str, Bot] = {"easy": easy.decide, "normal": normal.decide, "hard": hard.decide}
