"""A beginner: the usual bot, with the mistakes that people make in their first game."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday import normal
from app.engine.game import Action
from app.engine.last_friday.pieces import AXE, HEARING, LANTERN, MANIAC, SHADOW, SNEAKERS, SPEED, TRAP
from app.engine.last_friday.view import View

FORGETS_TOKENS = 0.7
OVERLOOKS = 0.2  # each move, so that the best is not always among those that it weighs
TOKENS = (HEARING, LANTERN, TRAP, SNEAKERS, SPEED, SHADOW, AXE)


def decide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    assert view.asking
    if view.asking.kind in ("welcome", "scatter"):
        return Decision(actions[0], reason="Leave it to chance.")
    if view.asking.kind not in ("walk", "prowl"):
        return normal.decide(view, actions, rng)
    moves = [action for action in actions if action.kind in ("move", "step")]
    noticed = [move for move in moves if rng.random() > OVERLOOKS]
    if all(move.detail.get("victims") for move in noticed):
        noticed = moves
    forgotten = TOKENS if moves and rng.random() < FORGETS_TOKENS else ()
    others = [action for action in actions if action.kind not in ("move", "step", *forgotten)]
    return normal.decide(view if actions[0].seat == MANIAC else _by_the_pawn(view), noticed + others, rng)


def _by_the_pawn(view: View) -> View:
    """It takes him to be near the black pawn, however old the sighting."""
    if not (view.sightings and view.possible):
        return view
    distances = view.layout.circle_distances(view.sightings[-1].circle)
    return replace(view, possible=tuple(circle for circle, steps in distances.items() if steps <= 2))
