"""The choices outside a turn: cards, hiding places, rewards and where things are left."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import permutations
from math import exp
from random import Random

from app.bots.bot import Decision
from app.bots.last_friday.cabins import cabin_for_the_hunt, deny_refuges, forestall, spread_cabins
from app.bots.last_friday.cards import digs, strength
from app.bots.last_friday.position import ARRIVAL, CHASE, FINAL, MASSACRE
from app.bots.last_friday.refuges import pen
from app.engine.game import Action
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.pieces import (
    AXE,
    CAMPER_SIDE,
    COLOURS,
    MANIAC,
    OWNER,
    SHADOW,
    SPEED,
    TWIST,
)
from app.engine.last_friday.state import AFOOT, WAITING
from app.engine.last_friday.view import View

Chooser = Callable[[View, Sequence[Action], Random], Decision]

KEENNESS = 0.15  # each step that a card gains makes it e to this power times as likely
SPARE_DOTS = 2
BEST_REWARDS = (SPEED, SHADOW, TWIST, AXE)


def _camper_dots(view: View) -> list[str]:
    entrance = view.layout.board.survey.entrance.dot
    return [camper.dot or entrance for camper in view.campers if camper.status in (AFOOT, WAITING)]


def _steps_from_campers(view: View) -> Mapping[str, int]:
    rings = view.layout.rings(_camper_dots(view))
    return defaultdict(int, {dot: steps for steps, ring in enumerate(rings) for dot in ring})


def choose_card(view: View, actions: Sequence[Action], rng: Random, keenness: float = KEENNESS) -> Decision:
    deck = load_deck(view.deck)
    weights = [exp(keenness * strength(deck[action.detail["card"]], view.chapter)) for action in actions]
    return digger(view, actions) or Decision(
        rng.choices(actions, weights)[0], reason="Every camper has a use, and extra steps decide most chases."
    )


def digger(view: View, actions: Sequence[Action]) -> Decision | None:
    """The hunters' last chance of a camper who can get past corpses, if this is it."""
    deck = load_deck(view.deck)
    team = [deck[camper.card] for camper in view.campers if camper.card]
    uncast = {camper.colour for camper in view.campers if not camper.card} - {actions[0].seat}
    to_come = [card for card in deck.values() if card.colour in uncast and card.id not in view.retired]
    if view.chapter in (ARRIVAL, MASSACRE) or any(map(digs, team + to_come)):
        return None
    reason = "Somebody must be able to get past the corpses that he hides behind."
    return next((Decision(a, reason=reason) for a in actions if digs(deck[a.detail["card"]])), None)


def _out_of_reach(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    steps = _steps_from_campers(view)
    best = max(actions, key=lambda action: steps[action.detail["dot"]] + rng.random())
    return Decision(best, reason="Leave it as far from the campers as you can.")


def _within_reach(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    steps = _steps_from_campers(view)
    best = min(actions, key=lambda action: steps[action.detail["dot"]])
    return Decision(best, reason="This is the one that a camper can get to first.")


def _in_the_way(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    best = max(actions, key=lambda action: len(view.layout.next_dots[action.detail["dot"]]))
    return Decision(best, reason="A corpse blocks most at a fork.")


def hide_keys(
    view: View, actions: Sequence[Action], rng: Random, whim: float = 0.0, spare: int = 0
) -> Decision:
    """The longest walks, from the campers to a key and on to its door, among dots that are drawn at random.

    It draws `spare` more dots than keys, and misjudges each walk by up to `whim` steps.
    """
    layout, dots = view.layout, actions[0].detail["dots"]
    doors = [layout.dot_distances(layout.board.survey.cabins[colour].door) for colour in COLOURS]
    starts = layout.board.survey.camper_starts.values()
    out = {dot: min(layout.dot_distances(dot)[start] for start in starts) for dot in dots}
    walks = [{dot: out[dot] + steps[dot] + whim * rng.random() for dot in dots} for steps in doors]
    order = rng.sample(dots, len(dots))
    hidden = max(
        permutations(order[: len(COLOURS) + spare], len(COLOURS)),
        key=lambda places: sum(walk[dot] for walk, dot in zip(walks, places, strict=True)),
    )
    faces = dict(zip(hidden, COLOURS, strict=True)) | dict.fromkeys(order[-2:], OWNER)
    return Decision(actions[0], {"layout": faces}, "Hide each key a long walk from its door.")


def _cabin(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """His best cabins would win chapter II too often. Hunters who pick in one way are easy to out-pick."""
    if actions[0].seat == MANIAC:
        choose = {CHASE: spread_cabins, MASSACRE: deny_refuges, FINAL: cabin_for_the_hunt}[view.chapter]
    else:
        choose = cabin_for_the_hunt if view.chapter != MASSACRE and rng.random() < 0.5 else spread_cabins
    return forestall(view, actions) or choose(view, actions, rng)


def _predestined(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    deck = load_deck(view.deck)
    cards = {camper.colour: deck[camper.card] for camper in view.campers if camper.card}

    def danger(action: Action) -> float:
        colour = action.detail["colour"]
        housed = view.single and view.layout.side(colour) == CAMPER_SIDE
        return strength(cards[colour], view.chapter) + 4 * digs(cards[colour]) - 3 * housed

    return Decision(min(actions, key=danger), reason="Mark a slow one, whose cabin then has no guard.")


def _scatter(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    """Corpses pen the Predestined in, or go on the busy forks nearest them, and Clues far from everybody."""
    layout, detail, remoteness = view.layout, actions[0].detail, _steps_from_campers(view)
    start = view.camper(view.predestined).dot if view.predestined else None
    steps = layout.dot_distances(start) if start else {}
    worths: dict[str, Callable[[str], float]] = {
        "corpse": lambda dot: len(layout.next_dots[dot]) + 3 * rng.random() - 1.5 * steps.get(dot, 0),
        "clue": lambda dot: remoteness[dot] + 10 * rng.random(),
    }
    crowded: set[str] = set()
    args: dict[str, list[str]] = {}
    if start and view.chapter == MASSACRE:
        args["corpses"] = pen(layout, start, detail, rng)
        crowded.update(args["corpses"], *(detail["too_close"][dot] for dot in args["corpses"]))
    for kind, worth in worths.items():
        placed = args.setdefault(f"{kind}s", [])
        for dot in sorted(detail[f"{kind}_dots"], key=worth, reverse=True):
            if dot not in crowded and len(placed) < detail[f"{kind}s"]:
                placed.append(dot)
                crowded.update([dot, *detail["too_close"][dot]])
    return Decision(actions[0], args, "Block the forks with corpses, and keep the Clues out of reach.")


def _reward(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    best = min(actions, key=lambda action: BEST_REWARDS.index(action.detail["token"]))
    return Decision(best, reason="It is the most useful token that you lack.")


# By `view.asking.kind`.
CHOOSERS: dict[str, Chooser] = {
    "cards": choose_card,
    "boat": _out_of_reach,
    "welcome": partial(hide_keys, spare=SPARE_DOTS),
    "cabin": _cabin,
    "predestined": _predestined,
    "scatter": _scatter,
    "clue": _out_of_reach,
    "corpse": _in_the_way,
    "key": _within_reach,
    "peek": _within_reach,
    "reward": _reward,
}
