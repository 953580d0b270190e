"""Where each figure stands, what a tap on a space does, and what the camera keeps in sight."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.final_girl.game import Components
from app.engine.final_girl.state import Phase
from app.engine.final_girl.view import KillerView, Piece
from app.presenters.offer import Offer

ALONE = "0"
ROW_WIDTH = 165
# The blizzard takes no place in a row: it lies over the middle of its space.
_WIDTHS = {"girl": 56, "killer": 58, "yeti": 42, "present": 34, "blizzard": 0}
_VICTIM_WIDTH = 25


@dataclass(frozen=True, slots=True)
class Step:
    """She is asked first if there is a `warning`."""

    id: str
    label: str
    warning: str


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Camera:
    """`trail` is where he has stood this turn, for his pawn to walk along to where it `stands`."""

    focus: Sequence[Point]
    trail: Sequence[Point]
    stands: Point


def places(
    girl_at: str, killer_at: str, pieces: Sequence[Piece], presents: Sequence[str], components: Components
) -> dict[str, dict[str, Point]]:
    """By space, and then by figure. They stand in a row, squeezed together when it is crowded."""
    found = {}
    for name, space in components.box.location.spaces.items():
        row = ["girl"] * (girl_at == name) + [piece.id for piece in pieces if piece.at == name]
        row += ["present"] * (name in presents) + ["killer"] * (killer_at == name)
        widths = [_WIDTHS.get(figure, _VICTIM_WIDTH) for figure in row]
        total = sum(widths)
        middles = [sum(widths[:at]) + width / 2 - total / 2 for at, width in enumerate(widths)]
        found[name] = {
            figure: Point(space.x + (int(middle * min(1, ROW_WIDTH / total)) if width else 0), space.y + 10)
            for figure, middle, width in zip(row, middles, widths, strict=True)
        }
    return found


def steps(actions: Sequence[Offer], presents: Sequence[str]) -> dict[str, dict[str, Step]]:
    """By space, and then by the party that she has chosen to bring."""
    offered = {(each.detail["to"], each.detail["party"]): each for each in actions if each.kind == "step"}
    parties = dict.fromkeys(party for _, party in offered)

    def step(to: str, party: str) -> Step:
        action, warning = offered.get((to, party)), ""
        if action is None:
            action, warning = offered[to, ALONE], "Nobody will follow you into his space. Go there alone?"
        elif party != ALONE and to in presents:
            warning = "A victim whom you bring will open the Present there. Go on?"
        return Step(action.id, action.label, warning)

    return {to: {party: step(to, party) for party in parties} for to, _ in offered}


def camera(
    phase: Phase,
    girl_at: str,
    killer: KillerView,
    stands: Point,
    actions: Sequence[Offer],
    components: Components,
) -> Camera:
    def points(names: Sequence[str]) -> list[Point]:
        spaces = components.box.location.spaces
        return [Point(spaces[name].x, spaces[name].y) for name in names]

    targets = list(dict.fromkeys(each.detail["to"] for each in actions if each.kind == "step"))
    focus = [*killer.trail, killer.at]
    if phase in (Phase.ACTION, Phase.PLANNING):
        focus = [girl_at, *targets] if targets else [girl_at, killer.at, *killer.heading]
    return Camera(points(focus), points(killer.trail), stands)
