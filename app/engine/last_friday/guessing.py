"""Guessing where the maniac's next move will end."""

from app.engine.guessing import BadGuess, Guessing, Marked, Riddle
from app.engine.last_friday.pieces import MANIAC, ROUNDS, TWIST
from app.engine.last_friday.view import View

HIT, NEAR = 3, 1  # points


class CircleGuessing(Guessing[View]):
    def riddle(self, view: View) -> Riddle | None:
        round = view.round + (MANIAC not in view.yet_to_move)
        if not (view.asking and view.round) or round > ROUNDS or view.asking.subject == TWIST:
            return None
        return Riddle(f"{view.chapter}.{round}", f"Where will he stop in round {round}?")

    def check(self, view: View, place: str) -> None:
        if place not in map(str, view.layout.maniac_steps):
            raise BadGuess("A guess must be a circle that is on the board now.")

    def mark(self, view: View, key: str, place: str) -> Marked | None:
        chapter, round = map(int, key.split("."))
        if (circle := _shown(view, chapter, round)) is None:
            return None
        when = f"Round {round}" if chapter == view.chapter else f"Chapter {chapter}, round {round}"
        if circle == int(place):
            return Marked(HIT, f"{when}: he was on {circle}, as you said.")
        if int(place) in view.layout.next_circles.get(circle, ()):
            return Marked(NEAR, f"{when}: he was on {circle}, next to your {place}.")
        return Marked(0, f"{when}: he was on {circle}, and you said {place}.")


def _shown(view: View, chapter: int, round: int) -> int | None:
    """Where that round's move ended: by a plain reveal, or by the trail that the game's end lays open."""
    if view.verdict:
        legs = [
            leg for leg in view.trail or () if (leg.chapter, leg.round, leg.kind) == (chapter, round, "move")
        ]
        return legs[0].circles[-1] if legs else None
    reveals = [s for s in view.sightings if (view.chapter, s.round, s.cause) == (chapter, round, "reveal")]
    return reveals[0].circle if reveals else None
