"""Finds the `hard` maniac's openings for chapter I, by playing random ones between `normal` bots."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, cycle, islice
from random import Random
from statistics import fmean

from app.bots.bot import Bot, Decision
from app.bots.last_friday.opening_book import FACES, Opening
from app.bots.last_friday.weighted import FEW
from app.engine.game import Action
from app.engine.last_friday.board.geometry import Board
from app.engine.last_friday.pieces import OWNER
from app.engine.last_friday.view import View
from tools.sparring.keys import Trial, gains_from, hiding_with

SIZE = 60
MOST = 18  # openings with one key on one dot, so that fifty games seldom show it 26 times
CANDIDATES = 2000  # for each place in the book


def opening_with(opening: Opening) -> Bot:
    """A maniac who always opens so, and then follows the hints."""
    rest = hiding_with(lambda board: opening.hiding)

    def decide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
        starts = [a for a in actions if a.kind == "start" and a.detail["circle"] == opening.start]
        return Decision(starts[0]) if starts else rest(view, actions, rng)

    return decide


def make_book(board: Board, margin: Callable[[Opening], float], tries: int, rng: Random) -> list[Opening]:
    """Each start gets a quarter of `tries` games, and the few best get the rest."""

    def drawn(start: int) -> Opening:
        return Opening(start, rng.sample(board.survey.welcome_dots, len(FACES)))

    def trials(start: int, games: int) -> list[Trial]:
        return [(opening.hiding, margin(opening)) for opening in map(drawn, [start] * games)]

    played = {start: trials(start, tries // 4) for start in board.survey.maniac_starts}
    best = sorted(played, key=lambda start: -fmean(result for _, result in played[start]))[:FEW]
    played = {start: played[start] + trials(start, tries - tries // 4) for start in best}
    # One start's games are too few alone, and much of a placing's worth is the same from any.
    shared = gains_from(list(chain(*played.values())))
    gains = {start: gains_from(own) for start, own in played.items()}
    book: list[Opening] = []
    used: Counter[tuple[str, str]] = Counter()

    def worth(opening: Opening) -> tuple[int, float]:
        placings = opening.hiding.items()
        overused = sum(used[dot, face] >= MOST for dot, face in placings if face != OWNER)
        return -overused, sum(shared.get(p, 0) + gains[opening.start].get(p, 0) for p in placings)

    for start in islice(cycle(best), SIZE):
        book.append(max(map(drawn, [start] * CANDIDATES), key=worth))
        used.update(book[-1].hiding.items())
    return book
