"""What a commit leaves for later. It is stored in that commit, so that a crash loses none of it."""

import secrets
from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple

from app.store.rows import NO_FOLLOW_UP, AlertRow, FollowUp
from app.tables.model.due_times import next_due, runs_unattended
from app.tables.model.match import Match
from app.tables.model.table import Table

WEBHOOK = "webhook"  # in the outbox, where any other receiver is the digest of a device's token
WEBHOOK_DELAY = 2  # seconds, so that turns which pass at once make one message

AlertKind = Literal["turn", "warning", "nudge", "reminder"]  # a reminder is of a turn that may be known


class Alert(NamedTuple):
    kind: AlertKind
    players: Collection[int]
    to_webhook: bool = True


def players_in(table: Table, seats: Iterable[str]) -> list[int]:
    players = (table.seats[seat].player for seat in seats)
    return list(dict.fromkeys(player for player in players if player is not None))


def follow_up(
    before: Table, match: Match | None, table: Table, state: Any, now: float, alert: Alert | None = None
) -> FollowUp:
    """For a commit that turns `before` and its `match` into `table` and `state`."""
    later = _of_play(before, match, table, state, now, alert)
    if table is before or not (claim := _claim_to_answer(before, table, now)):
        return later
    rows = alert_rows(table, [table.host], now, claim=claim)
    return later._replace(alerts=tuple(sorted(later.alerts + rows)))


def _claim_to_answer(before: Table, table: Table, now: float) -> str:
    """The id of a claim that is news to the host: it is new, or they are, or its player has become gone."""
    known = {claim.player for claim in before.waiting_claims(now)} if table.host == before.host else set()
    late = {p.id for p in table.players if p.missed} - {p.id for p in before.players if p.missed}
    return next((claim.id for claim in table.waiting_claims(now) if claim.player not in known - late), "")


def _of_play(
    before: Table, match: Match | None, table: Table, state: Any, now: float, alert: Alert | None
) -> FollowUp:
    """Alerts follow from whom the game waits for, which is public, so their timing tells no secret."""
    alerting = table.has_receivers
    if not (table.started and (alerting or runs_unattended(table))) or (match and match.result):
        return NO_FOLLOW_UP
    if table.rules.result(state):
        everybody = [player.id for player in table.players]
        return FollowUp(None, alert_rows(table, everybody, now, to_webhook=True, ended=table.number))
    turn = table.rules.turn(state)
    same_turn = match is not None and match.turn.key == turn.key
    due = next_due(table, match, state, turn, now)
    if not alerting or (match and same_turn and match.timed_out):  # a bot is finishing this turn
        return FollowUp(due)
    if alert is None:
        waiting = set(players_in(table, turn.seats))
        earlier = match.turn.seats if match and not match.timed_out else ()
        # A team's choice waits for the whole team and is offered to one, so the others have yet to be told.
        told = [seat for seat in earlier if match and same_turn and match.actions(before, seat)]
        news = table.channel != before.channel or not waiting.issubset(players_in(before, earlier))
        alert = Alert("turn", waiting.difference(players_in(before, told)), news)
    return FollowUp(due, alert_rows(table, alert.players, now, alert.kind, to_webhook=alert.to_webhook))


def alert_rows(
    table: Table,
    players: Collection[int],
    now: float,
    kind: str = "",
    *,
    to_webhook: bool = False,
    ended: int = 0,
    claim: str = "",
) -> tuple[AlertRow, ...]:
    times = {device: now for p in table.players if p.id in players for device in p.subscribed_devices}
    if to_webhook and table.channel:
        times[WEBHOOK] = now + WEBHOOK_DELAY
    return tuple(
        AlertRow(table.id, receiver, secrets.token_hex(8), kind, at, ended, claim)
        for receiver, at in sorted(times.items())
    )
