"""What Weeping Oaks' screen says and offers."""

from app.presenters.weeping_oaks.artifact_sheet import artifact_sheet
from app.presenters.weeping_oaks.lesson_steps import lesson
from app.presenters.weeping_oaks.narration import narration
from app.presenters.weeping_oaks.people import full_names
from app.presenters.weeping_oaks.prompt_bar import prompt

__all__ = ["artifact_sheet", "full_names", "lesson", "narration", "prompt"]
