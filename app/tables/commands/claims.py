"""Someone with the invite says that they are a player who is already at the table, and the host decides."""

from collections.abc import Sequence

from app.engine.narration import listed
from app.tables import limits
from app.tables.commands import access, talk
from app.tables.model import pace
from app.tables.model.clock_and_tokens import digest
from app.tables.model.edit import Edit
from app.tables.model.table import Claim, Player
from app.tables.model.viewer import TABLE, player_with, same
from app.tables.refusal import Conflict, Forbidden, Unknown
from app.tables.runtime.room import Room


def make(edit: Edit, invite: str, player_id: int, token: str) -> str:
    """The claim's id. A locked table takes claims too, since they bring nobody new."""
    table, hashed = edit.table, digest(token)
    if not same(invite, table.invite):
        raise access.bad_invite()
    player = table.player(player_id)
    if player.spectator:
        raise Forbidden("spectator", "A spectator comes back by the spectator link.")
    if twin := player_with(table, token):
        access.need_no_seat(table, twin, player)
    waiting = table.waiting_claims(edit.now)
    if again := next((c for c in waiting if (c.token, c.player) == (hashed, player.id)), None):
        return again.id
    others = [claim for claim in waiting if claim.token != hashed]
    if len(others) >= limits.CLAIMS:
        raise Conflict("too_many_claims", "Too many people are waiting for the host. Try again in a while.")
    claim = Claim(
        id=edit.sources.table_id(),
        player=player.id,
        token=hashed,
        personal_link=digest(access.personal_code(table, token)),
        expires=edit.now + (limits.SLOW_CLAIM_LIFE if pace.is_patient(table) else limits.CLAIM_LIFE),
    )
    _keep(edit, [*others, claim])
    return claim.id


def withdraw(edit: Edit, token: str) -> None:
    _keep(edit, [claim for claim in edit.table.claims if claim.token != digest(token)])


def refuse(edit: Edit, claim_id: str) -> None:
    edit.host("refuse a claim")
    _turn_down(edit, [_find(edit, claim_id)])


async def grant(room: Room, secret: str, claim_ids: Sequence[str]) -> Player:
    """Grant all of the claims or none, and return the host. The table is told, in the log or the chat."""

    def change(edit: Edit) -> tuple[Player, str]:
        host = edit.host("grant a claim")
        claims = [_find(edit, claim_id) for claim_id in dict.fromkeys(claim_ids)]
        if len({claim.player for claim in claims}) < len(claims):
            raise Conflict("same_player", "Two of those claim to be the same person. Grant one of them.")
        names = listed([_hand_over(edit, claim, host).name for claim in claims])
        news = f"{host.name} let {names} back in on a new device. Their other devices are signed out."
        edit.tell(news)
        return host, "" if edit.playing else news

    host, untold = await room.edit(change, secret)
    if untold:
        await talk.announce(room, host, TABLE, untold)
    return host


def _hand_over(edit: Edit, claim: Claim, host: Player) -> Player:
    table, player = edit.table, edit.table.player(claim.player)
    if edit.playing and pace.protected(table, edit.presence, player.id, host.id, edit.now):
        raise Forbidden(
            "not_away",
            f"{player.name} knows secrets that you may not, so this waits until their seat could be "
            "freed. Their personal link works at once.",
        )
    access.make_way(edit, claim.token, player)
    access.sign_out(table, player, "claimed")
    access.admit(table, player, claim.token, claim.personal_link)
    if table.director and table.rules.director and table.seats[table.rules.director].player == player.id:
        table.end_director(withdrawn=edit.playing)
        edit.tell("The director's link was withdrawn.")
    _turn_down(edit, [other for other in table.claims if other.player == player.id])
    return player


def _find(edit: Edit, claim_id: str) -> Claim:
    for claim in edit.table.waiting_claims(edit.now):
        if claim.id == claim_id:
            return claim
    raise Unknown("no_such_claim", "That claim is not waiting. It was answered or withdrawn, or it ran out.")


def _turn_down(edit: Edit, claims: Sequence[Claim]) -> None:
    edit.table.note_exit([claim.token for claim in claims], "claim_refused")
    _keep(edit, [claim for claim in edit.table.claims if claim not in claims])


def _keep(edit: Edit, claims: list[Claim]) -> None:
    if claims != edit.table.claims:
        edit.table.claims = claims
        edit.table.shown_to_host += 1
