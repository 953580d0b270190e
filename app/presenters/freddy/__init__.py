"""What The Freddy Game's screen says and offers."""

from app.presenters.freddy.desk import desk
from app.presenters.freddy.lessons import lesson
from app.presenters.freddy.people import full_names
from app.presenters.freddy.warnings import fate, questions, wasted

__all__ = ["desk", "fate", "full_names", "lesson", "questions", "wasted"]
