"""The bots of Last Friday. docs/last-friday-bots.md says how they play and how well."""

from app.bots.bot import Bot
from app.bots.last_friday import easy
from app.bots.last_friday.aims import aim_of
from app.bots.last_friday.instinct import at_a_glance
from app.bots.last_friday.player import Player

LEVELS: dict[str, Bot] = {"easy": easy.decide, "normal": Player(aim_of, at_a_glance)}
