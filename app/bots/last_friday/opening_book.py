"""Chapter I: layouts of the keys that did well in simulation, each with the start that suits it.

`python -m tools.sparring openings` writes them. A camp need not have any.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from app.bots.bot import Decision
from app.engine.game import Action
from app.engine.last_friday.pieces import COLOURS, OWNER, WELCOME
from app.engine.last_friday.view import View

BOOKS = Path(__file__).with_name("opening_books")
FACES = (*COLOURS, OWNER, OWNER)  # the other tokens are Clues


class Opening(NamedTuple):
    start: int
    dots: Sequence[str]  # for each of `FACES`

    @property
    def hiding(self) -> Mapping[str, str]:
        return dict(zip(self.dots, FACES, strict=True))


@cache
def book_for(camp: str) -> list[Opening]:
    file = BOOKS / f"{camp}.json"
    return [Opening(start, dots) for start, *dots in json.loads(file.read_bytes())] if file.exists() else []


def start_by_the_book(view: View, actions: Sequence[Action], rng: Random) -> Decision | None:
    """He has no memory, so he finds his opening again by the tokens that nobody has turned yet."""
    starts = {action.detail["circle"]: action for action in actions if action.kind == "start"}
    left = {token.dot: token.face for token in view.tokens if token.kind == WELCOME}
    fitting = [
        starts[opening.start]
        for opening in book_for(view.board)
        if opening.start in starts
        and all(opening.hiding.get(dot) == (face if face in FACES else None) for dot, face in left.items())
    ]
    if not (left and fitting):
        return None
    return Decision(rng.choice(fitting), reason="From here you can cut off those who find the keys.")
