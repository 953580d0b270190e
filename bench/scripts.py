"""Real games of Last Friday, played beforehand by bots, so that the driver need not think."""

import json
from collections import Counter
from dataclasses import dataclass
from random import Random

from app.bots.bot import levels
from app.engine.last_friday import GAME
from app.store.rows import MoveRow
from app.tables.model.match import row_for

OPTIONS = GAME.settle({})
SEATS = [seat.id for seat in GAME.seats(OPTIONS)]


@dataclass(frozen=True, slots=True)
class Step:
    seat: int
    command: bytes
    versions: tuple[int, ...]  # each seat's, afterwards
    public: bool  # only these count as moves; the maniac's draft steps are sent and paid for, but not counted
    chapter: int
    round: int


@dataclass(frozen=True, slots=True)
class Script:
    steps: list[Step]
    rows: list[MoveRow]  # the set-up's, and then each step's


def _play(seed: int) -> Script:
    rng, outcome, acted = Random(seed), GAME.setup(OPTIONS, seed), Counter[str]()
    script, versions = Script([], [row_for(GAME, outcome, "", 1, 0, 0)]), (1,) * len(SEATS)
    while not GAME.result(state := outcome.state):
        seat = GAME.turn(state).seats[0]
        decision = levels(GAME)["normal"](GAME.bot_view(state, seat), GAME.actions(state, seat), rng)
        outcome = GAME.apply(state, decision.action, decision.args)
        action_id, seen_by = f"1-{seat}-{acted[seat]}-{decision.action.key}", outcome.witnesses
        acted[seat] += 1
        versions = tuple(v + (seen_by is None or s in seen_by) for s, v in zip(SEATS, versions, strict=True))
        command = json.dumps({"id": action_id, "args": decision.args}).encode()
        script.steps.append(
            Step(SEATS.index(seat), command, versions, seen_by is None, state.chapter, state.round)
        )
        script.rows.append(
            row_for(GAME, outcome, "", 1, len(script.rows), 0)._replace(seat=seat, action=action_id)
        )
    return script


def long_games(count: int) -> list[Script]:
    """The first `count` seeded games that reach chapter IV."""
    found: list[Script] = []
    for seed in range(20 * count):
        if len(found) < count and (script := _play(seed)).steps[-1].chapter == 4:
            found.append(script)
    return found
