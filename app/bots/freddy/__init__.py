"""The Freddy Game's bot. It plays whichever side its hand puts it on."""

from app.bots.bot import Bot
from app.bots.freddy.normal import decide

LEVELS: dict[str, Bot] = {"normal": decide}
