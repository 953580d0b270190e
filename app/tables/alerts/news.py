"""What a receiver is to be sent now. Each alert is checked against the table as it stands when it leaves."""

from functools import partial
from typing import NamedTuple

from app.store.rows import AlertRow
from app.tables.alerts import webhook, wording
from app.tables.alerts.web_push import Push
from app.tables.model.due_times import is_answered_for, plays_itself
from app.tables.model.follow_up import players_in
from app.tables.model.match import Match, deadline
from app.tables.model.pace import HOUR, WEEK
from app.tables.model.table import Player, Table, Webhook
from app.tables.model.viewer import Viewer, viewer_for
from app.tables.runtime import bot_turns
from app.tables.runtime.room import Room
from app.tables.views.history import past_game
from app.tables.views.table_view import TableView

LOOK_AGAIN = 3  # seconds, while the reader has a page in view or the server is about to move for them


class Later(NamedTuple):
    seconds: float = LOOK_AGAIN


class ForDevice(NamedTuple):
    push: Push
    told: str = ""  # stored with the receiver, so that it hears of a turn once


class ForChannel(NamedTuple):
    words: webhook.Words
    told: str = ""


def first_of(alert: AlertRow) -> AlertRow:
    """A result goes before the next game's turn."""
    if alert.ended:
        return alert._replace(kind="", claim="")
    return alert._replace(kind="") if alert.claim else alert


async def for_device(room: Room, alert: AlertRow, player: Player) -> ForDevice | Later | None:
    table, match, now = room.table, room.match, room.sources.now()
    looking = room.presence.is_looking(player.id, now)
    life: float = WEEK if table.pace == "slow" else HOUR
    if alert.ended:
        if looking or not (past := await past_game(room, alert.ended)):
            return None
        return ForDevice(Push(table.id, table.id, f"result-{past.number}", wording.result_notice(past), life))
    if alert.claim:
        # The claim that was news may have given way to another.
        claims = sorted(table.waiting_claims(now), key=lambda claim: claim.id != alert.claim)
        if player.id != table.host or not claims:
            return None
        notice = wording.claim_notice(table, claims[0])
        return (
            Later() if looking else ForDevice(Push(table.id, f"claim-{table.id}", alert.claim, notice, life))
        )
    if match is None or _is_too_late(table, match, now):
        return None
    seats = [s for s in match.turn.seats if table.seats[s].player == player.id and match.actions(table, s)]
    told = alert.told == _turn(match)
    if not seats or (alert.kind == "turn" and told and room.presence.last_seen(player.id) < alert.told_at):
        return None
    if looking or (all(_needs_nobody(table, match, seat) for seat in seats) and bot_turns.due(room)):
        return Later()
    view = TableView(room, viewer_for(table, player))
    notice, life = wording.notice(alert.kind, view, now), view.deadline - now if view.deadline else life
    silent = told and alert.kind == "reminder"
    return ForDevice(Push(table.id, table.id, alert.id, notice, life, silent), _turn(match))


async def for_channel(room: Room, alert: AlertRow, to: Webhook) -> ForChannel | Later | None:
    table, match = room.table, room.match
    if alert.ended:
        past = await past_game(room, alert.ended)
        return ForChannel(partial(wording.result_announcement, past)) if past else None
    if match is None or _is_too_late(table, match, room.sources.now()):
        return None
    players = players_in(table, match.turn.seats)
    turn, _, named = alert.told.rpartition("|")
    knows = turn == f"{_turn(match)} {to.set_at}" and set(map(str, players)) <= set(named.split())
    if not players or (alert.kind == "turn" and knows):
        return None
    # Only answers are public. Plans are not, so they must make no difference here.
    if any(is_answered_for(table, match, match.state, seat) for seat in match.turn.seats):
        return Later(1)
    view = TableView(room, Viewer("watcher"))
    words = partial(wording.announcement, alert.kind, view, players, room.sources.now())
    return ForChannel(words, f"{_turn(match)} {to.set_at}|{' '.join(map(str, players))}")


def _is_too_late(table: Table, match: Match, now: float) -> bool:
    """A slow clock that ran out while the server was off is about to be called."""
    ends = deadline(table, match) if table.pace == "slow" and table.paused_at is None else None
    return bool(match.result or match.timed_out) or (ends is not None and ends <= now)


def _needs_nobody(table: Table, match: Match, seat: str) -> bool:
    return plays_itself(table, seat) or is_answered_for(table, match, match.state, seat)


def _turn(match: Match) -> str:
    return f"{match.number} {match.turn_began}"
