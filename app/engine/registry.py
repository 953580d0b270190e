"""The games on offer, in the order of the home page."""

from app.engine import final_girl, freddy, last_friday, weeping_oaks
from app.engine.game import AnyGame

_ALL: tuple[AnyGame, ...] = (last_friday.GAME, freddy.GAME, weeping_oaks.GAME, final_girl.GAME)

GAMES = {game.id: game for game in _ALL}
