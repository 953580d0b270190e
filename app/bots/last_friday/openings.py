"""The set-up as a regular plays it: cards, keys and cabins that suit the chapter, drawn afresh."""

from collections.abc import Sequence
from functools import partial
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.cabins import cabin_for_the_hunt, forestall
from app.bots.last_friday.forecast import forecast
from app.bots.last_friday.maniac.search import meetings_from
from app.bots.last_friday.opening_book import book_for
from app.bots.last_friday.other_choices import CHOOSERS, Chooser, choose_card, hide_keys
from app.bots.last_friday.position import ARRIVAL, MASSACRE, Position
from app.bots.last_friday.weighted import among_best
from app.engine.game import Action
from app.engine.last_friday.pieces import COLOURS, ROUNDS
from app.engine.last_friday.view import View

KEENNESS = 0.5  # for fast cards
LAYOUTS = 16
KEY_WHIM = 18  # steps, enough that no key has one dot in half of the games


def _boat(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    layout, survey = view.layout, view.layout.board.survey
    starts = survey.camper_starts.values() if view.chapter == ARRIVAL else [survey.entrance.dot]

    def walk(action: Action) -> int:
        return sum(layout.dot_distances(start)[action.detail["dot"]] for start in starts)

    piers = sorted(actions, key=walk)[1:]  # from the nearest pier, the boat takes them everywhere too soon
    return Decision(among_best(piers, walk, rng), reason="Moor it out of the campers’ way.")


def _keys(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    if not (book := book_for(view.board)):
        return _keys_by_forecast(view, actions, rng)
    reason = "Hide the keys so that their bearers must come past you."
    return Decision(actions[0], {"layout": dict(rng.choice(book).hiding)}, reason)


def _keys_by_forecast(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """Of a few layouts, the one that keeps the campers longest outdoors, and where he can get to them."""
    position, survey = Position.of(view), view.layout.board.survey
    start = rng.choice(survey.maniac_starts)  # which then tends to be his best, so that his starts vary
    position.arrived = True  # or the campers would shun every circle, for fear that he might start there
    for pawn in position.pawns:
        pawn.dot, pawn.waiting = survey.camper_starts[pawn.colour], False

    def worth(hiding: Decision) -> float:
        position.welcomes = {dot: hiding.args["layout"].get(dot) for dot in survey.welcome_dots}
        future = forecast(position, ROUNDS, 0, rng)
        return meetings_from(position, [future])(start, COLOURS) + sum(len(each.routes) for each in future)

    return max([hide_keys(view, actions, rng, KEY_WHIM) for _ in range(LAYOUTS)], key=worth)


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    if view.chapter == MASSACRE:
        return CHOOSERS["cabin"](view, actions, rng)
    return forestall(view, actions, wary=True) or cabin_for_the_hunt(view, actions, rng)


STUDIED: dict[str, Chooser] = {
    "cards": partial(choose_card, keenness=KEENNESS),
    "boat": _boat,
    "welcome": _keys,
    "cabin": _cabin,
}
