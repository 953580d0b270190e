"""What The Freddy Game's screen says and offers."""

from app.presenters.freddy.desk import desk
from app.presenters.freddy.floor_plan import ROOMS, SPOTS, followed
from app.presenters.freddy.lessons import lesson
from app.presenters.freddy.people import full_names, with_names
from app.presenters.freddy.warnings import fate, questions, wasted

__all__ = [
    "ROOMS",
    "SPOTS",
    "desk",
    "fate",
    "followed",
    "full_names",
    "lesson",
    "questions",
    "wasted",
    "with_names",
]
