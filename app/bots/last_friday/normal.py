"""The usual bot: sound judgement, one move ahead."""

from app.bots.last_friday.aims import aim_of
from app.bots.last_friday.instinct import at_a_glance
from app.bots.last_friday.player import Player
from app.bots.last_friday.staging import CHOOSERS
from app.bots.last_friday.suspicion import suspect

decide = Player(lambda position, mover: suspect(position), aim_of, at_a_glance, CHOOSERS)
