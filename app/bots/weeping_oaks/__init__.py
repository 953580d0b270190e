"""Weeping Oaks' computer players."""

from app.bots.bot import Bot
from app.bots.weeping_oaks import easy, normal

LEVELS: dict[str, Bot] = {"easy": easy.decide, "normal": normal.decide}
