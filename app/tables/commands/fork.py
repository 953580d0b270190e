"""Playing on from a step of a replay, at a new table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.bots.bot import USUAL_LEVEL
from app.engine.game import Event, Outcome
from app.tables.commands import hosting, new_table, seating
from app.tables.model.edit import Edit
from app.tables.model.match import TIMEOUT
from app.tables.refusal import Malformed
from app.tables.runtime.room import Room
from app.tables.runtime.runtime import Runtime
from app.tables.views.replay import Replay


async def fork(
    runtime: Runtime,
    story: Replay,
    step: int,
    seats: Sequence[str],
    name: str,
    token: str,
    *,
    bots: bool = True,
    request: str = "",
) -> Room:
    """A started game with the asker in `seats`. Without `bots`, the other seats wait for friends."""
    _check(story, step, seats)
    game, state, log = story.game, await story.state_at(step), story.log_to(step)
    if game.result(state):
        raise Malformed(
            "game_over", "The game is over at that step. Go back a little, and play on from there."
        )
    state = game.reshuffled(state, runtime.sources.seed(), log)
    # Each line keeps its audience. What happened at the old table is left out, and no moment is marked again.
    earlier = [replace(event, mark="") for event in log if event.kind not in ("table", TIMEOUT)]
    events = [*earlier, Event("table", f"This game goes on from step {step} of a replay.")]
    room = await new_table.create_table(runtime, game.id, story.played.options, name, token, request=request)
    await room.edit(lambda edit: _start(edit, seats, Outcome(state, events), bots), token)
    return room


def _check(story: Replay, step: int, seats: Sequence[str]) -> None:
    sides = {seat.id: seat.side for seat in story.seats}
    if not 0 <= step < len(story):
        raise Malformed("no_such_step", f"This replay's steps run from 0 to {len(story) - 1}.")
    if not seats or not sides.keys() >= set(seats):
        raise Malformed("no_such_seat", f"Choose one or more of this game's seats: {', '.join(sides)}.")
    if len({sides[seat] for seat in seats}) > 1:
        raise Malformed("two_sides", "Those seats are on different sides. Choose seats of one side.")


def _start(edit: Edit, seats: Sequence[str], position: Outcome[Any], bots: bool) -> None:
    table = edit.table
    if table.played:
        return  # the first of two taps has done it
    for seat, holder in table.seats.items():
        if seat in seats:
            seating.take(edit, seat)
        else:
            # A friend who is invited later may take any of these.
            holder.bot, holder.given_up = USUAL_LEVEL if bots else None, True
    hosting.begin(edit, position)
    table.played[-1].forked = True
