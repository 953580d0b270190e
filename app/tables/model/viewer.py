"""Who is looking at a table, and so what they may be shown."""

from dataclasses import dataclass, replace
from hmac import compare_digest
from typing import Literal

from app.engine.game import Seats
from app.tables.model.clock_and_tokens import digest
from app.tables.model.table import Claim, Exit, Player, Table
from app.tables.refusal import Forbidden, Unidentified

TABLE = "table"
SPECTATORS = "spectators"

Role = Literal["player", "spectator", "watcher", "director"]

EXITS: dict[Exit, str] = {
    "left": "You left this table. Its invite link lets you join again.",
    "removed": "The host removed you, so you have no place at this table. Ask them to come back.",
    "replaced": "You went back to your first place at this table. Open that personal link here too.",
    "link_renewed": "The host renewed the spectator link. Ask them for the new one.",
    "claimed": "The host let another device in as you, so this one is signed out. If that was not you, "
    "open the invite link and pick your name.",
    "claim_refused": "The host did not let you in under that name. Ask them, or join as someone new.",
}


@dataclass(frozen=True, slots=True)
class Viewer:
    """A spectator has given a name and may chat; a watcher has only the link."""

    role: Role
    player: int | None = None
    mine: tuple[str, ...] = ()
    audience: Seats = frozenset()
    reads: tuple[str, ...] = (TABLE,)
    writes: tuple[str, ...] = ()
    plays_in_the_open: bool = False  # a team or a solo player, once their game has begun

    def on_shared_screen(self) -> "Viewer":
        """What a screen that the whole room can see may show: only what is public, unless they play on it."""
        if self.plays_in_the_open:
            return self
        writes = (TABLE,) if TABLE in self.writes else ()
        return replace(self, mine=(), audience=frozenset(), reads=(TABLE,), writes=writes)

    def knows(self, audience: Seats | None) -> bool:
        return audience is None or not audience.isdisjoint(self.mine)


def teams(table: Table) -> list[str]:
    """The sides with more than one seat. Each has a whisper channel of its name."""
    sides = [seat.side for seat in table.layout]
    return [side for side in dict.fromkeys(sides) if sides.count(side) > 1]


def player_with(table: Table, token: str) -> Player | None:
    hashed = digest(token)
    return next((player for player in table.players if hashed in player.tokens), None)


def same(secret: str, other: str) -> bool:
    return compare_digest(digest(secret), digest(other))


def claim_with(table: Table, token: str, now: float) -> Claim | None:
    hashed = digest(token)
    return next((claim for claim in table.waiting_claims(now) if claim.token == hashed), None)


def identify(table: Table, secret: str, now: float = 0) -> Viewer:
    """The viewer that a token, a spectator code or a director's code stands for now."""
    if player := player_with(table, secret):
        return viewer_for(table, player)
    if same(secret, table.watch):
        return Viewer("watcher", reads=(TABLE, SPECTATORS))
    if table.director and same(secret, table.director.code):
        return Viewer("director")
    if (hashed := digest(secret)) in table.past_directors:
        raise director_withdrawn() if table.past_directors[hashed] is None else director_ended()
    if claim_with(table, secret, now):
        raise Forbidden("claim_waiting", "The host has yet to let you in.")
    if hashed in table.exits:
        raise Unidentified("bad_token", EXITS[table.exits[hashed]])
    raise Unidentified(
        "bad_token", "This token or link is not good for this table. Ask the host for a new link."
    )


def director_ended() -> Unidentified:
    return Unidentified("game_over", "This director's link ended with its game. Open it to watch the replay.")


def director_withdrawn() -> Unidentified:
    return Unidentified(
        "withdrawn",
        "This director's link was withdrawn. Only the player who moves in secret can issue another.",
    )


def viewer_for(table: Table, player: Player) -> Viewer:
    if player.spectator:
        return Viewer("spectator", player.id, reads=(TABLE, SPECTATORS), writes=(SPECTATORS,))
    held = table.held_by(player)
    mine = tuple(seat.id for seat in held)
    whispers = tuple(side for side in teams(table) if held and held[0].side == side)
    writes, solo = (TABLE, *whispers), bool(held) and len(table.seats) == 1
    # With one seat there is nobody to keep secrets from, so advice from spectators is welcome.
    reads = (*writes, SPECTATORS) if solo else writes
    audience = table.rules.audience(frozenset(mine)) if mine else frozenset()
    in_the_open = table.started and (solo or bool(whispers))
    return Viewer("player", player.id, mine, audience, reads, writes, in_the_open)
