"""The usual bot: sound judgement, mostly one move ahead."""

from app.bots.last_friday.campers.flee import dodge
from app.bots.last_friday.campers.goals import Aim, aim_of
from app.bots.last_friday.campers.guess_circle import Suspicion, suspect
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.last_friday.maniac.turn import START_WHIMS
from app.bots.last_friday.other_choices import CHOOSERS
from app.bots.last_friday.player import Player
from app.bots.last_friday.position import ARRIVAL, CHASE, MASSACRE, Pawn, Position

# Always taking the best start would make his openings alike, and end chapter III in one corner.
WHIMS = START_WHIMS | {CHASE: 0.65, MASSACRE: 0.35}
CLOSE = 2  # his steps from striking, within which a camper with a key looks further ahead


def plan(position: Position, pawn: Pawn, suspicion: Suspicion) -> Aim:
    """A key has to be carried past him, and one move's foresight walks into any ambush."""
    if position.chapter == ARRIVAL and pawn.key:
        return dodge(position, pawn, suspicion, CLOSE)
    return aim_of(position, pawn, suspicion)


decide = Player(
    lambda position, mover: suspect(position),
    plan,
    at_a_glance,
    CHOOSERS,
    start_whims=WHIMS,
)
