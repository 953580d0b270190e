"""What each bot camper is trying to do. It needs no guess at his circle, so it gives no help away."""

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
        return dict.fromkeys(playing, Aim("Closing in on where he could be."))
    fleeing, guarding = Aim("Keeping away from him."), Aim("Keeping between him and the Predestined.")
    return {colour: fleeing if colour == view.predestined else guarding for colour in playing}
