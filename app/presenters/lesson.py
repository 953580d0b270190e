"""One card of a game's lesson. `templates/frame/lesson.html` draws it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Lesson:
    """A presenter picks it from the view alone, so it can neither stall nor outlive the game.

    Keep `title` and `text` to about 160 characters together, which is three lines on a phone. `step` counts
    from 1. `points_at` is a CSS selector: whatever it matches is outlined while the card shows.
    """

    title: str
    text: str
    step: int
    steps: int
    points_at: str = ""
