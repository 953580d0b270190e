"""The set-up as a regular plays it: the cards, keys and cabins that suit the chapter."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.other_choices import CHOOSERS, Chooser, strength
from app.bots.last_friday.position import FINAL, MASSACRE
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Layout
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import CAMPER_SIDE, COLOURS, MANIAC
from app.engine.last_friday.view import View

LAYOUTS = 20


def _card(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    best = max(actions, key=lambda action: strength(deck[action.detail["card"]], view.chapter))
    return Decision(best, reason="Extra steps decide more chases than anything else.")


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    if actions[0].seat == MANIAC or view.chapter == FINAL:
        return CHOOSERS["cabin"](view, actions, rng)
    layout, survey = view.layout, view.layout.board.survey
    if view.chapter == MASSACRE:
        best = max(actions, key=lambda action: _back_country(layout, action.detail["cabin"]))
        return Decision(best, reason="The Predestined needs a refuge with room to run behind it.")
    posts = [
        survey.entrance.dot,
        *(survey.cabins[c.colour].door for c in view.cabins if c.side == CAMPER_SIDE),
    ]

    def apart(action: Action) -> int:
        return min(layout.dot_distances(post)[survey.cabins[action.detail["cabin"]].door] for post in posts)

    return Decision(
        max(actions, key=apart), reason="Surround him: start far from the entrance and each other."
    )


def _back_country(layout: Layout, cabin: str) -> int:
    """The circles that are much nearer to a cabin than to any pier."""
    piers = [layout.circle_distances(circle) for circle in layout.board.pier_circles]
    outward = layout.circle_distances(layout.board.survey.cabins[cabin].axe)
    return sum(steps + 2 < min(pier[circle] for pier in piers) for circle, steps in outward.items())


def _welcome(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """Of a few sound layouts, the one whose keys take longest to find and carry home."""
    layout, survey = view.layout, view.layout.board.survey

    def trouble(decision: Decision) -> int:
        return sum(
            layout.dot_distances(survey.cabins[face].door)[dot]
            + 3 * min(layout.dot_distances(start)[dot] for start in survey.camper_starts.values())
            for dot, face in decision.args["layout"].items()
            if face in COLOURS
        )

    return max((CHOOSERS["welcome"](view, actions, rng) for _ in range(LAYOUTS)), key=trouble)


STUDIED: dict[str, Chooser] = {"cards": _card, "welcome": _welcome, "cabin": _cabin}
