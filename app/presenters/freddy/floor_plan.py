"""Where things stand in house.svg. The path runs along the attic, zigzags down and climbs the chimney."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.freddy.view import Sleeper

# For each room in order: its left edge, the top of its wall, and the direction of travel.
ROOMS = (
    *((left, 70, 1) for left in (439, 661)),
    *((left, 214, -1) for left in (994, 772, 550, 328, 106)),
    *((left, 358, 1) for left in (106, 328, 550, 772, 994)),
    *((left, 510, -1) for left in (994, 772, 550, 328, 106)),
)


@dataclass(frozen=True, slots=True)
class Spot:
    x: int
    y: int


# The hallway spaces that lie between two floors.
_LANDINGS = {7: Spot(1040, 186), 27: Spot(84, 402), 47: Spot(1196, 550), 67: Spot(37, 402)}
_LEVEL = [Spot(left + 90 + way * step, top + 116) for left, top, way in ROOMS for step in (-58, 0, 58, 111)]
SPOTS = tuple(_LANDINGS.get(space, spot) for space, spot in enumerate(_LEVEL))


@dataclass(frozen=True, slots=True)
class Followed:
    seat: str
    spot: Spot


def followed(players: Sequence[Sleeper], waiting: Sequence[str], mine: Sequence[str]) -> Followed | None:
    """The pawn that the camera keeps in sight: the only one to move, or else the viewer's own."""
    placed = {player.seat: player.space for player in players if player.space is not None}
    seats = [*waiting, *mine] if len(waiting) == 1 else mine
    return next((Followed(seat, SPOTS[placed[seat]]) for seat in seats if seat in placed), None)
