"""Playing for bots, for standing orders, for people whose time has run out, and where there is one answer.

Whose move it is follows from the stored rows alone, so any process can carry on after a restart, and when
two both try, the primary key lets one through.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from app.bots.bot import USUAL_LEVEL, Decision, play_at_random
from app.engine.game import UNDO, IllegalAction, MalformedAction, Outcome
from app.engine.plans import Step
from app.tables.commands import hosting, planning
from app.tables.model import plans
from app.tables.model.due_times import has_people, is_answered_for
from app.tables.model.edit import Edit
from app.tables.model.match import Match, deadline
from app.tables.runtime.bot_pool import BotPool
from app.tables.runtime.room import Room

GRACE = 30  # seconds
WATCHED_FOR = 30  # seconds after a look
PLAN = "plan"  # in place of a level, as is the next
ONLY_ANSWER = "only answer"

log = logging.getLogger("friday")


def due(room: Room) -> tuple[str, str | None] | None:
    """A seat to play for now, and its bot's level, PLAN, ONLY_ANSWER, or None if it is out of time."""
    table, match = room.table, room.match
    unattended = room.has_bots or table.clock or table.plans or table.pace == "slow"
    if match is None or match.result or room.closed or not unattended:
        return None
    watched = room.listeners or room.sources.now() - room.looked_at < WATCHED_FOR
    if not (watched or has_people(table)):
        return None
    waiting = [seat for seat in match.turn.seats if any(a.kind != UNDO for a in match.actions(table, seat))]
    for seat in waiting:
        if level := table.seats[seat].bot:
            return seat, PLAN if plans.next_of(table, match, seat) else level
    if planned := plans.needing_attention(table, match):
        return planned, PLAN
    for seat in waiting:
        if is_answered_for(table, match, match.state, seat):
            return seat, ONLY_ANSWER
    ends = deadline(table, match)
    if not waiting or ends is None or table.paused_at is not None:
        return None
    # Nobody could move while the server or its database was down, so they get a moment when it is back.
    if table.pace == "live":
        ends = max(ends, room.presence.since + min(table.clock, GRACE))
    return (waiting[0], None) if ends <= room.sources.now() else None


async def play_on(
    room: Room, bot_pool: BotPool, delay: float, other_clocks: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Act until it is a person's move. A late turn awaits `other_clocks`."""
    while (job := due(room)) and (match := room.match):
        seat, level = job
        if level is None and not match.timed_out:
            await _call_time(room, match)
            if other_clocks:
                await other_clocks()
            continue
        if level == PLAN and not isinstance(plans.next_of(room.table, match, seat), Step):
            await room.edit(planning.settle)
            continue
        grounds = _Grounds(room, match, seat, level)
        await _play(room, grounds, await _decide(room, match, bot_pool, seat, level), delay)


class _Grounds:
    """What a decision rests on. Most changes to a table, such as a spectator's coming, leave it as it is."""

    def __init__(self, room: Room, match: Match, seat: str, level: str | None) -> None:
        self.match, self.seat = match, seat
        self._room, self._level, self._state = room, level, match.state
        self._mark = room.revision, match.seq
        self._question = self._ask()

    def hold(self) -> bool:
        room, match, seat = self._room, self.match, self.seat
        if room.closed or room.match is not match:
            return False
        if self._mark == (room.revision, match.seq):
            return True
        if due(room) != (seat, self._level) or self._ask() != self._question:
            return False
        view = match.game.bot_view
        return bool(match.state == self._state or view(match.state, seat) == view(self._state, seat))

    def _ask(self) -> object:
        table, match, seat = self._room.table, self.match, self.seat
        step = plans.next_of(table, match, seat) if self._level == PLAN else None
        return match.acted[seat], match.turn.key, match.actions(table, seat), step


async def _play(room: Room, grounds: _Grounds, decision: Decision, delay: float) -> None:
    """Commit the decision, after one pause if all will see it, unless its grounds change first."""
    match, seat, paused = grounds.match, grounds.seat, False
    while grounds.hold():
        state = match.state
        decision, outcome = _try(room, match, seat, decision)
        if outcome.witnesses is None and not paused:
            await asyncio.sleep(_pause(room, match, seat, delay))
            paused = True
        async with room.lock:
            if not grounds.hold():
                return
            if match.state is not state:
                decision, outcome = _try(room, match, seat, decision)
            if paused or outcome.witnesses is not None:
                row = match.next_row(outcome, room.sources.now(), decision.action, decision.args)
                if await room.commit_move(row, outcome.state):
                    return


async def _decide(room: Room, match: Match, bot_pool: BotPool, seat: str, level: str | None) -> Decision:
    game = match.game
    if level == PLAN and isinstance(step := plans.next_of(room.table, match, seat), Step):
        return Decision(step.action, step.args)
    if level == ONLY_ANSWER:
        return Decision(match.actions(room.table, seat)[0])
    if level is None and (action := game.when_late(match.state, seat)):
        return Decision(action)
    view, actions = game.bot_view(match.state, seat), match.actions(room.table, seat)
    seed, last = room.sources.seed(), not has_people(room.table)
    return await bot_pool.decide(game, level or USUAL_LEVEL, view, actions, seed, last=last)


def _try(room: Room, match: Match, seat: str, decision: Decision) -> tuple[Decision, Outcome[Any]]:
    try:
        return decision, match.play(room.table, seat, decision.action.key, decision.args)
    except (IllegalAction, MalformedAction):
        log.error("A bot of %s chose arguments that the rules refuse, so it plays at random.", match.game.id)
        decision = play_at_random(None, match.actions(room.table, seat), Random(room.sources.seed()))
        return decision, match.play(room.table, seat, decision.action.key, {})


def _pause(room: Room, match: Match, seat: str, delay: float) -> float:
    """Moves are published at fixed intervals, so their timing tells nothing of the steps behind them."""
    if len(match.game.audience(frozenset({seat}))) > 1:
        delay /= 2  # a team moves in the open, one after another
    return delay - max(0, room.sources.now() - match.public_at) % delay if delay else 0


async def _call_time(room: Room, match: Match) -> None:
    now, mark = room.sources.now(), (room.revision, match.seq)
    if room.table.pace == "live":
        room.presence.merge(await room.store.presence(room.id), now)
        players = {holder.player for holder in room.table.seats.values() if holder.player is not None}
        if not any(room.presence.seen_lately(player, now) for player in players):
            await room.edit(hosting.pause_for_empty_room)
            return

    def call(edit: Edit) -> None:
        if mark == (room.revision, match.seq):
            hosting.call_time(edit)

    await room.edit(call)
