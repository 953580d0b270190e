"""Choosing where alerts go, and reminding whoever the game waits for."""

from math import ceil

from app.engine.narration import listed
from app.tables import limits
from app.tables.alerts.hosts import AlertHosts
from app.tables.alerts.web_push import can_encrypt_for
from app.tables.model.clock_and_tokens import digest
from app.tables.model.due_times import warning_time
from app.tables.model.edit import Edit
from app.tables.model.follow_up import Alert, players_in
from app.tables.model.match import turn_deadline
from app.tables.model.pace import duration
from app.tables.model.table import Subscription, Table, Webhook
from app.tables.refusal import Conflict, Malformed, TooFast


def subscribe(edit: Edit, hosts: AlertHosts, subscription: Subscription) -> None:
    me = edit.player()
    if not hosts.allow_push(subscription.endpoint):
        raise Malformed(
            "host_not_allowed",
            "This server does not post to that push service. Its operator can add it with --alert-hosts.",
        )
    if not can_encrypt_for(subscription):
        raise Malformed("malformed", "The subscription's keys are not ones that a browser makes.")
    _unsubscribe(edit.table, subscription.endpoint)  # the browser may have been somebody else before
    kept = {device: me.subscriptions[device] for device in me.subscribed_devices}
    me.subscriptions = kept | {digest(edit.secret): subscription}
    if edit.match and me.id in players_in(edit.table, edit.match.turn.seats):
        edit.alert = Alert("reminder", [me.id], to_webhook=False)


def unsubscribe(edit: Edit, endpoint: str | None) -> None:
    """Stop the pushes to the asker's device, and to any device of theirs with that endpoint."""
    me, device = edit.player(), digest(edit.secret)
    me.subscriptions = {d: s for d, s in me.subscriptions.items() if d != device and s.endpoint != endpoint}


def set_webhook(edit: Edit, hosts: AlertHosts, url: str, base: str) -> None:
    table, host = edit.table, edit.host("set the webhook")
    url = url.strip()
    if not hosts.allow_webhook(url):
        raise Malformed(
            "host_not_allowed",
            "That is not the address of a Discord or Slack webhook. Copy it whole, from https:// on. "
            "For another service, the server's operator must add it with --alert-hosts.",
        )
    if table.webhook is None or table.webhook.url != url:
        table.webhook = Webhook(url=url, base=base, set_at=edit.now)
        edit.tell(f"{host.name} chose a channel in which turns are announced.")


def remove_webhook(edit: Edit) -> None:
    host = edit.host("remove the webhook")
    if edit.table.webhook:
        edit.table.webhook = None
        edit.tell(f"{host.name} stopped the announcing of turns in a channel.")


def forget_address(edit: Edit, url: str) -> None:
    """Its service says that it will never work again."""
    _unsubscribe(edit.table, url)
    if edit.table.webhook and edit.table.webhook.url == url:
        edit.table.webhook = None
        edit.tell("The channel’s webhook was refused, so turns are not announced. The host can set another.")


def nudge(edit: Edit) -> list[int]:
    """Returns the nudged players who have no way to hear of it until they look in.

    The limit is for each reader, and is stored, so more senders or servers bring no more nudges.
    """
    table, me = edit.table, edit.player()
    awaited = [table.player(p) for p in players_in(table, edit.need_play().turn.seats) if p != me.id]
    if not awaited:
        raise Conflict("nobody_to_nudge", "The game is not waiting for anybody else.")
    gap = limits.NUDGE_GAP[table.pace]
    nudged = [player for player in awaited if edit.now - player.nudged_at >= gap]
    if not nudged:
        wait = min(player.nudged_at for player in awaited) + gap - edit.now
        wait = ceil(wait / 60) * 60 if wait > 60 else ceil(wait)
        raise TooFast("too_fast", f"They have been nudged already. You can do it again in {duration(wait)}.")
    for player in nudged:
        player.nudged_at = edit.now
    edit.alert = Alert("nudge", [player.id for player in nudged])
    edit.tell(f"{me.name} nudged {listed(player.name for player in nudged)}.")
    away = [player for player in nudged if edit.presence.whereabouts(player.id, edit.now) != "here"]
    return [player.id for player in away if not (player.subscribed_devices or table.channel)]


def warn(edit: Edit) -> None:
    """Alert whoever the game waits for, once, if their clock is in its last quarter."""
    table, match = edit.table, edit.match
    if match and edit.playing and (at := warning_time(table, match.turn_began)) and at <= edit.now:
        table.warned_of = turn_deadline(table, match.turn_began)
        if edit.now < table.warned_of:
            edit.alert = Alert("warning", players_in(table, match.turn.seats))


def _unsubscribe(table: Table, endpoint: str) -> None:
    for player in table.players:
        player.subscriptions = {d: s for d, s in player.subscriptions.items() if s.endpoint != endpoint}
