"""The Final Girl bot, which also gives the hints."""

from app.bots.bot import Bot
from app.bots.final_girl.normal import decide

LEVELS: dict[str, Bot] = {"normal": decide}
