"""Fixed ways to hide the Welcome tokens, and a search for the one that troubles the bots most."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from random import Random

from app.bots.bot import Bot, Decision
from app.bots.last_friday import normal
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Board, load_board
from app.engine.last_friday.pieces import COLOURS, OWNER
from app.engine.last_friday.view import View

Hiding = Mapping[str, str]  # Welcome dot to face

KNOWN: Mapping[str, Hiding] = json.loads(Path(__file__).with_name("layouts.json").read_bytes())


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


def known_keys(board: Board) -> Hiding:
    return KNOWN.get(board.survey.revision) or far_keys(board)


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


def climb(
    board: Board, wins: Callable[[Hiding], int], tries: int, rng: Random
) -> Iterator[tuple[Hiding, int]]:
    """The known layout, then each that `wins` more than any before. A try swaps two tokens of the best."""
    best = known_keys(board)
    most = wins(best)
    yield best, most
    for _ in range(tries):
        one = rng.choice(list(best))
        other = rng.choice([dot for dot in board.survey.welcome_dots if best.get(dot) != best[one]])
        swap = {one: other, other: one}
        trial = {swap.get(dot, dot): face for dot, face in best.items()}
        if (won := wins(trial)) > most:
            best, most = trial, won
            yield best, most
