"""The rules of Last Friday. `R12` and the like are the rulings in docs/last-friday-rulings.md.

docs/last-friday-api.md lists its actions and events.
"""

from app.engine.last_friday.game import LastFriday

GAME = LastFriday()
