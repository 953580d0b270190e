"""Whether his sightings look like those of a maniac who keeps to one spot."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.last_friday.board.geometry import Layout, mask_of
from app.engine.last_friday.state import Sighting

USUAL_ODDS = 0.1
INDOORS, UNMOVED = 8, 8  # what each sign multiplies the odds by
SUREST = 0.85


class Sitting(NamedTuple):
    """The circles round his last sighting, and the chance that he means to stay on them."""

    circles: int = 0
    chance: float = 0.0


NOT_SEEN = Sitting()


def sitting(layout: Layout, sightings: Sequence[Sighting]) -> Sitting:
    if not sightings:
        return NOT_SEEN
    indoors = layout.board.cabin_around
    earlier, *rest = in_order = sorted(sightings, key=lambda sighting: sighting.round)
    odds = USUAL_ODDS * (INDOORS if str(earlier.circle) in indoors else 1)
    for later in rest:
        steps = layout.circle_distances(earlier.circle)[later.circle]
        if steps > 2 and not (str(earlier.circle) in indoors and str(later.circle) in indoors):
            earlier, odds = later, USUAL_ODDS * (INDOORS if str(later.circle) in indoors else 1)
        elif later.round - earlier.round >= 2:
            earlier, odds = later, odds * (1 if steps == 2 else UNMOVED)
    last = in_order[-1].circle
    return Sitting(mask_of((last, *layout.next_circles[last])), min(SUREST, odds / (1 + odds)))
