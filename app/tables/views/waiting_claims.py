"""The claims that wait at a table, as its host is shown them."""

from collections import Counter
from dataclasses import dataclass

from app.tables.model import pace
from app.tables.model.table import Claim
from app.tables.runtime.room import Room


@dataclass(frozen=True, slots=True)
class WaitingClaim:
    claim: str
    player: int
    name: str
    protected: bool  # it cannot be granted yet
    routine: bool  # it needs no second thought, so one tap may grant it with others


def waiting_claims(room: Room) -> tuple[WaitingClaim, ...]:
    table, now = room.table, room.sources.now()
    claims, playing = table.waiting_claims(now), room.match is not None and room.match.result is None
    askers = Counter(claim.player for claim in claims)
    owners = {holder.owner for holder in table.seats.values()}
    seated = {token for player in table.players if player.id in owners for token in player.tokens}

    def shown(claim: Claim) -> WaitingClaim:
        protected = playing and pace.protected(table, room.presence, claim.player, table.host, now)
        # Whoever asks to be someone who is playing just now may be from the other side.
        at_play = playing and room.whereabouts.get(claim.player) == "here"
        doubtful = at_play or askers[claim.player] > 1 or claim.player == table.host or claim.token in seated
        name = table.player(claim.player).name
        return WaitingClaim(claim.id, claim.player, name, protected, routine=not (protected or doubtful))

    return tuple(map(shown, claims))
