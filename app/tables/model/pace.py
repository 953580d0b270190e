"""Who counts as gone. At a slow table everybody is away most of the time, so absence alone is not enough."""

from app.tables.model.presence import Presence, Whereabouts
from app.tables.model.table import Table

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


def is_patient(table: Table) -> bool:
    """Whether the table is slow, or has been during this game."""
    return table.pace == "slow" or table.patience > 0


def gone(table: Table, presence: Presence, player_id: int, now: float) -> bool:
    """Whether the host may free this player's seats, or let someone claim to be them."""
    if not is_patient(table):
        return presence.gone(player_id, now)
    player = table.find_player(player_id)
    if player is None or player.missed is None or presence.seen_lately(player_id, now):
        return False
    waited = now - player.missed.began
    return presence.last_seen(player_id) < player.missed.at and waited >= max(table.patience, table.clock)


def protected(table: Table, presence: Presence, player_id: int, host_id: int, now: float) -> bool:
    """Whether, in mid-game, this host must wait before letting someone in as this player."""
    return table.has_secrets_from(player_id, host_id) and not gone(table, presence, player_id, now)


def whereabouts(table: Table, presence: Presence, player_id: int, now: float) -> Whereabouts:
    seen = presence.whereabouts(player_id, now)
    if seen == "here" or not is_patient(table):
        return seen
    return "gone" if gone(table, presence, player_id, now) else "away"


def back_since_missing(table: Table, presence: Presence) -> list[int]:
    """The players who have looked in since their clock ran out."""
    return [p.id for p in table.players if p.missed and presence.last_seen(p.id) >= p.missed.at]


def duration(seconds: float) -> str:
    """In its two largest units: "2 days", "1 h 30 min", "45 s"."""
    days, rest = divmod(round(seconds), DAY)
    parts = [(days, "day" if days == 1 else "days"), (rest // HOUR, "h"), (rest % HOUR // 60, "min")]
    parts.append((rest % 60, "s"))
    first = next((index for index, (count, _) in enumerate(parts) if count), 3)
    return " ".join(f"{count} {unit}" for count, unit in parts[first : first + 2] if count) or "0 s"
