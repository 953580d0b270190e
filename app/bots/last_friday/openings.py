"""The set-up as a regular plays it: cards, keys and cabins that suit the chapter, drawn afresh."""

from collections.abc import Sequence
from functools import partial
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.cabins import cabin_for_the_hunt, deny_refuges, forestall
from app.bots.last_friday.forecast import forecast
from app.bots.last_friday.maniac.search import meetings_from
from app.bots.last_friday.other_choices import Chooser, choose_card, hide_keys
from app.bots.last_friday.position import ARRIVAL, MASSACRE, Position
from app.bots.last_friday.weighted import among_best
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.pieces import COLOURS, MANIAC, ROUNDS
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
    if view.chapter != MASSACRE:
        return forestall(view, actions, wary=True) or cabin_for_the_hunt(view, actions, rng)
    if actions[0].seat == MANIAC:
        return deny_refuges(view, actions, rng)
    refuge = among_best(actions, lambda action: _back_country(view.layout, action.detail["cabin"]), rng)
    return Decision(refuge, reason="The Predestined needs a refuge with room to run behind it.")


def _back_country(layout: Layout, cabin: str) -> int:
    """The circles that are much nearer to a cabin than to any pier."""
    piers = [layout.circle_distances(circle) for circle in layout.board.pier_circles]
    outward = layout.circle_distances(layout.board.survey.cabins[cabin].axe)
    return sum(steps + 2 < min(pier[circle] for pier in piers) for circle, steps in outward.items())


STUDIED: dict[str, Chooser] = {
    "cards": partial(choose_card, keenness=KEENNESS),
    "boat": _boat,
    "welcome": _keys,
    "cabin": _cabin,
}
