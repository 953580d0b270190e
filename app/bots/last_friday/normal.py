"""The usual bot: sound judgement, one move ahead."""

from app.bots.last_friday.campers.goals import aim_of
from app.bots.last_friday.campers.guess_circle import suspect
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.last_friday.maniac.turn import START_WHIMS
from app.bots.last_friday.other_choices import CHOOSERS
from app.bots.last_friday.player import Player
from app.bots.last_friday.position import CHASE

# Always taking the best start of chapter II wins too often on a camp with long walks.
WHIMS = START_WHIMS | {CHASE: 0.4}

decide = Player(lambda position, mover: suspect(position), aim_of, at_a_glance, CHOOSERS, start_whims=WHIMS)
