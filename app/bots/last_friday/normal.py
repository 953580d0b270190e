"""The usual bot: sound judgement, one move ahead."""

from app.bots.last_friday.campers.goals import aim_of
from app.bots.last_friday.campers.guess_circle import suspect
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.last_friday.other_choices import CHOOSERS
from app.bots.last_friday.player import Player

decide = Player(lambda position, mover: suspect(position), aim_of, at_a_glance, CHOOSERS)
