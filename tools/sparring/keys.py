"""Fixed ways to hide the Welcome tokens, and a search for the one that troubles the bots most."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import fmean

from app.bots.bot import Bot, Decision
from app.bots.last_friday import normal
from app.bots.last_friday.opening_book import FACES
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Board, load_board
from app.engine.last_friday.pieces import COLOURS, OWNER
from app.engine.last_friday.view import View

Hiding = Mapping[str, str]  # Welcome dot to face
Trial = tuple[Hiding, float]  # and his margin in a game with it

DOUBT = 10  # games of no gain that are counted with each placing's own, so that a few lucky ones weigh little
# By strategy, then by camp.
KEPT: Mapping[str, Mapping[str, Hiding]] = json.loads(Path(__file__).with_name("layouts.json").read_bytes())


def hiding_with(plan: Callable[[Board], Hiding]) -> Bot:
    """A maniac who always hides the tokens by `plan`, and then follows the hints."""

    def hide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
        return Decision(actions[0], {"layout": dict(plan(load_board(view.board)))})

    return replace(normal.decide, choosers={**normal.decide.choosers, "welcome": hide})


def far_keys(board: Board) -> Hiding:
    """No key is on a dot that a camper gets to first."""
    first, rest = _first_and_rest(board)
    return _far_from_doors(board, rest) | dict.fromkeys(first[-2:], OWNER)


def near_keys(board: Board) -> Hiding:
    """Every key is, for campers who have learnt to walk past those dots."""
    first, rest = _first_and_rest(board)
    return _far_from_doors(board, first) | dict.fromkeys(rest[:2], OWNER)


def kept(name: str) -> Callable[[Board], Hiding]:
    return lambda board: KEPT[name].get(board.survey.revision) or far_keys(board)


def _first_and_rest(board: Board) -> tuple[list[str], list[str]]:
    first, rest = [], list(board.survey.welcome_dots)
    for start in board.survey.camper_starts.values():
        first.append(min(rest, key=board.layout().dot_distances(start).__getitem__))
        rest.remove(first[-1])
    return first, rest


def _far_from_doors(board: Board, dots: Sequence[str]) -> dict[str, str]:
    walks = [board.layout().dot_distances(board.survey.cabins[colour].door) for colour in COLOURS]
    best = max(permutations(dots), key=lambda order: sum(w[d] for w, d in zip(walks, order, strict=True)))
    return dict(zip(best, COLOURS, strict=True))


def gains_from(trials: Sequence[Trial]) -> dict[tuple[str, str], float]:
    """How much better than usual the games went with each face on each dot."""
    usual, margins = fmean(margin for _, margin in trials), defaultdict(list)
    for hiding, margin in trials:
        for placing in hiding.items():
            margins[placing].append(margin - usual)
    return {placing: sum(each) / (len(each) + DOUBT) for placing, each in margins.items()}


def search(board: Board, margin: Callable[[Hiding], float], tries: int, rng: Random) -> Hiding:
    """Plays once with each of `tries` random layouts, and puts each token where it gave most `margin`."""
    dots = board.survey.welcome_dots
    hidings = (dict(zip(rng.sample(dots, len(FACES)), FACES, strict=True)) for _ in range(tries))
    gains = gains_from([(hiding, margin(hiding)) for hiding in hidings])
    best = max(
        permutations(dots, len(COLOURS)),
        key=lambda places: sum(gains.get(placing, 0) for placing in zip(places, COLOURS, strict=True)),
    )
    rest = sorted((dot for dot in dots if dot not in best), key=lambda dot: -gains.get((dot, OWNER), 0))
    return dict(zip([*best, *rest], FACES, strict=False))
