"""What Final Girl's screen says and offers."""

from app.presenters.final_girl.below_map import dock
from app.presenters.final_girl.killer_board import bloodlust_track, face_down
from app.presenters.final_girl.learning import lesson
from app.presenters.final_girl.on_map import camera, places, steps
from app.presenters.final_girl.pauses import pause
from app.presenters.final_girl.people import full_names
from app.presenters.final_girl.second_thoughts import second_thought

__all__ = [
    "bloodlust_track",
    "camera",
    "dock",
    "face_down",
    "full_names",
    "lesson",
    "pause",
    "places",
    "second_thought",
    "steps",
]
