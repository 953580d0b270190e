"""The four chapters. Each module holds only what sets its chapter apart from the others."""

from app.engine.last_friday.chapters.arrival import Arrival
from app.engine.last_friday.chapters.chapter import Camp, Chapter
from app.engine.last_friday.chapters.chase import Chase
from app.engine.last_friday.chapters.final import Final
from app.engine.last_friday.chapters.massacre import Massacre
from app.engine.last_friday.maniac.legal_steps import Terrain
from app.engine.last_friday.state import State

CHAPTERS: dict[int, Chapter] = {1: Arrival(), 2: Chase(), 3: Massacre(), 4: Final()}


def terrain_of(state: State) -> Terrain:
    return CHAPTERS[state.chapter].terrain(Camp.of(state))
