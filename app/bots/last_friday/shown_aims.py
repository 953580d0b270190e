"""What each bot camper is trying to do. It uses only what the side's people are shown, help on or off."""

from app.bots.aims import Aim
from app.bots.last_friday.campers.errands import ENTER, FETCH, SEARCH, UNLOCK, WAIT, share_errands
from app.bots.last_friday.position import ARRIVAL, MASSACRE, Position
from app.engine.last_friday.state import AFOOT, WAITING
from app.engine.last_friday.view import View

ERRANDS = {
    ENTER: "Making for a bed in the {cabin} cabin.",
    UNLOCK: "Taking the key to the {cabin} cabin.",
    WAIT: "Going to wait at the {cabin} cabin for its key.",
    FETCH: "Fetching the {cabin} key.",
    SEARCH: "Going to turn over a Welcome token.",
}


def aims_in(view: View) -> dict[str, Aim]:
    playing = [camper.colour for camper in view.campers if camper.status in (AFOOT, WAITING)]
    if not (view.round and playing):
        return {}
    if view.chapter == ARRIVAL:
        return {
            colour: Aim(ERRANDS[errand.kind].format(cabin=errand.cabin), errand.goal)
            for colour, errand in share_errands(Position.of(view)).items()
        }
    if view.chapter != MASSACRE:
        return {
            colour: Aim("Closing in on where he could be.", _nearest_lead(view, colour)) for colour in playing
        }
    ward = view.camper(view.predestined).dot if view.predestined else None
    fleeing, guarding = Aim("Keeping away from him."), Aim("Keeping between him and the Predestined.", ward)
    return {colour: fleeing if colour == view.predestined else guarding for colour in playing}


def _nearest_lead(view: View, colour: str) -> str | None:
    """The nearest dot beside a glowing circle, or with help off beside the black pawn."""
    layout = view.layout
    circles = view.possible or [sighting.circle for sighting in view.sightings[-1:]]
    beside = {dot for circle in circles for dot in layout.dots_of[circle]}
    start = view.camper(colour).dot or layout.board.survey.entrance.dot
    onward = (dot for ring in layout.rings([start]) for dot in ring if dot != start)
    return next((dot for dot in onward if dot in beside), None) if beside else None
