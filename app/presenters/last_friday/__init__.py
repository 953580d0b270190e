"""Last Friday's prompt, and the data that its scripts draw from. `static/last_friday/facts.js` reads it."""

from app.engine.last_friday.only_answer import only_answer
from app.presenters.last_friday.board import cast, draft, open_cabins, sightings, tokens, trail, turn
from app.presenters.last_friday.components import camp_map, legends, token_name
from app.presenters.last_friday.lessons import lesson
from app.presenters.last_friday.offers import offered
from app.presenters.last_friday.prompt import face, turns_on_offer, waiting, your_turn
from app.presenters.last_friday.travel import travel

__all__ = [
    "camp_map",
    "cast",
    "draft",
    "face",
    "legends",
    "lesson",
    "offered",
    "only_answer",
    "open_cabins",
    "sightings",
    "token_name",
    "tokens",
    "trail",
    "travel",
    "turn",
    "turns_on_offer",
    "waiting",
    "your_turn",
]
