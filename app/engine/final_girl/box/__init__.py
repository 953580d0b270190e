"""The components, by revision. A released revision never changes: a saved game names the one it uses."""

from app.engine.final_girl.box.action_cards import ACTION_CARDS
from app.engine.final_girl.box.girls import GIRLS
from app.engine.final_girl.box.krampus import KRAMPUS
from app.engine.final_girl.box.village import VILLAGE
from app.engine.final_girl.components import Box

BOXES = {1: Box(ACTION_CARDS, GIRLS, KRAMPUS, VILLAGE)}
REVISION = max(BOXES)
