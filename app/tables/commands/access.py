"""Getting in, getting back in, and being shut out."""

import hmac
import re
from base64 import urlsafe_b64encode
from typing import Literal

from app.tables import limits
from app.tables.commands import hosting, names, seating
from app.tables.model import validation
from app.tables.model.clock_and_tokens import digest
from app.tables.model.edit import Edit
from app.tables.model.table import DeviceLink, Director, Exit, Player, Table
from app.tables.model.viewer import EXITS, player_with, same
from app.tables.refusal import Conflict, Forbidden, Unknown

DEVICE_LINK_LIFE = 10 * 60  # seconds


def bad_invite() -> Forbidden:
    return Forbidden("bad_invite", "That invite is not good for this table. Ask the host for a new link.")


def personal_code(table: Table, token: str) -> str:
    """Derived from the token, so that it can be shown again although only its digest is stored."""
    mac = hmac.digest(token.encode(), f"personal link to {table.id}".encode(), "sha256")
    return urlsafe_b64encode(mac[:18]).decode()


def add_player(table: Table, name: str, token: str, *, spectator: bool = False) -> Player:
    table.joined += 1
    player = Player(id=table.joined, name=names.distinct(name, table.players), spectator=spectator)
    table.players.append(player)
    _add_device(table, player, token)
    return player


def join(edit: Edit, code: str, name: str, token: str) -> None:
    """Come in by the invite or the spectator link. A spectator who is then invited becomes a player."""
    table = edit.table
    spectator = not same(code, table.invite)
    if spectator and not same(code, table.watch):
        raise bad_invite()
    known = player_with(table, token)
    if known and (spectator or not known.spectator):
        return
    if table.locked:
        raise Forbidden("locked", "The host has locked this table, so nobody new can join.")
    if spectator:
        _drop_absent_namesake(edit, name)
    most = limits.NAMED_SPECTATORS if spectator else limits.PLAYERS
    if sum(player.spectator == spectator for player in table.players) >= most:
        raise Conflict(
            "table_full", f"This table already has its {most} {'spectators' if spectator else 'players'}."
        )
    if known:
        table.players.remove(known)
    player = add_player(table, name, token, spectator=spectator)
    if not spectator and (side := table.departed.get(digest(token))):
        table.sides[player.id] = side


def remove(edit: Edit, player_id: int) -> None:
    """The host removes someone, or someone leaves."""
    table, me = edit.table, edit.person()
    if player_id != me.id:
        edit.host("remove someone")
    player = table.player(player_id)
    heirs = [other.id for other in table.players if other.id != player.id and not other.spectator]
    if player.id == table.host and not heirs:
        raise Conflict(
            "last_player", "You are the only player here. Just close the page: the table will keep."
        )
    if not player.spectator:
        edit.tell(f"{me.name} left the table." if player is me else f"{me.name} removed {player.name}.")
    seating.vacate(edit, player, by_choice=player is me)
    _drop(table, player, "left" if player is me else "removed")
    if player.id == table.host:
        hosting.make_host(edit, min(heirs, key=edit.gone))


def renew(edit: Edit, link: Literal["invite", "watch"]) -> None:
    table = edit.table
    edit.host("renew a link")
    if link == "invite":
        table.invite, table.claims = edit.sources.code(), []
        table.shown_to_host += 1
    else:
        table.watch = edit.sources.code()
        for spectator in [player for player in table.players if player.spectator]:
            _drop(table, spectator, "link_renewed")


def issue_device_link(edit: Edit) -> str:
    me, code = edit.player(), edit.sources.code()
    me.device_links = [
        *me.device_links[-4:],
        DeviceLink(digest=digest(code), expires=edit.now + DEVICE_LINK_LIFE),
    ]
    return code


def redeem(edit: Edit, code: str, token: str) -> None:
    """Let `token` act for the player whose personal link or device link this is."""
    table = edit.table
    player, link = _opened_by(table, code)
    if player_with(table, token) is player:
        return
    if link and link.used:
        raise Conflict("link_used", "This device link has been used. Make a new one on your other device.")
    if link and link.expires < edit.now:
        raise Conflict("link_expired", "This device link has expired. Make a new one on your other device.")
    make_way(edit, digest(token), player)
    if link:
        link.used = True
    _add_device(table, player, token)


def direct(edit: Edit, delay: int | None) -> None:
    """Issue the director's link, `delay` rounds late, or with None withdraw it."""
    table, me = edit.table, edit.player()
    seat = table.rules.director
    if seat is None or table.seats[seat].player != me.id:
        who = (
            f"Only whoever plays {table.seat(seat).name} has" if seat else "This game has no secret moves for"
        )
        raise Forbidden("not_director", f"{who} a director's link.")
    if delay is not None:
        edit.need_play()
        table.end_director(withdrawn=True)
        table.director = Director(code=edit.sources.code(), delay=delay)
        when = f"{delay} round{'s' * (delay > 1)} late" if delay else "live"
        edit.tell(f"{me.name} issued a director's link: its viewers see the secret moves, {when}.")
    elif table.director and edit.playing:
        table.end_director(withdrawn=True)
        edit.tell(f"{me.name} withdrew the director's link.")


def _opened_by(table: Table, pasted: str) -> tuple[Player, DeviceLink | None]:
    """Whose link this is. Whatever followed it in a message is left off, though a code may end in - or _."""
    code = re.split(r"[^\w-]", pasted.strip()[:100], maxsplit=1, flags=re.ASCII)[0]
    for length in range(len(code.rstrip("-_")), len(code) + 1):
        hashed = digest(code[:length])
        for player in table.players:
            link = next((link for link in player.device_links if link.digest == hashed), None)
            if link or hashed in player.personal_links:
                return player, link
        if hashed in table.exits:
            raise Unknown("bad_link", EXITS[table.exits[hashed]])
    raise Unknown(
        "bad_link", "This link opens no seat here. It may be cut short, or its player may have left."
    )


def make_way(edit: Edit, token_digest: str, player: Player) -> None:
    """Before a browser becomes `player`: check what it has seen, and drop a second place that it took."""
    table = edit.table
    twin = next((other for other in table.players if token_digest in other.tokens), None)
    if twin is player:
        return
    seen = table.sides.get(twin.id) if twin else table.departed.get(token_digest)
    if seen and edit.playing and table.sides.setdefault(player.id, seen) != seen:
        raise Conflict(
            "other_player",
            f"This browser has seen another side's secrets in this game, so it cannot play as {player.name} "
            "until the game is over.",
        )
    if twin is None:
        return
    need_no_seat(table, twin, player)
    if not twin.spectator:
        edit.tell(f"{twin.name} is back at the table as {player.name}.")
    for holder in table.seats.values():
        if holder.kept_for == twin.id:
            holder.kept_for = player.id
    _drop(table, twin, "replaced")
    if table.host == twin.id:
        hosting.make_host(edit, player.id)


def need_no_seat(table: Table, twin: Player, player: Player) -> None:
    """Someone with a seat may well be another person, who has lent their browser."""
    if player.spectator or any(holder.owner == twin.id for holder in table.seats.values()):
        raise Conflict(
            "other_player",
            f"This browser is at the table as {twin.name}, who has a seat. To continue as {player.name}, "
            "leave that seat first, or use another browser.",
        )


def sign_out(table: Table, player: Player, why: Exit) -> None:
    """End all of a player's tokens and links. Their browsers stay bound to the side that they have seen."""
    if side := table.sides.get(player.id):
        table.departed |= dict.fromkeys(player.tokens, side)
    table.note_exit(
        [*player.tokens, *player.personal_links, *(link.digest for link in player.device_links)], why
    )
    player.tokens, player.personal_links, player.device_links, player.subscriptions = [], [], [], {}


def admit(table: Table, player: Player, token_digest: str, personal_link_digest: str) -> None:
    player.tokens = [*player.tokens[1 - limits.DEVICES :], token_digest]
    # The first personal link is the likeliest to be written down somewhere, so it is never dropped.
    first, later = player.personal_links[:1], player.personal_links[1:]
    player.personal_links = [*first, *later[2 - limits.DEVICES :], personal_link_digest]
    for valid in (token_digest, personal_link_digest):
        table.exits.pop(valid, None)
    if any(claim.token == token_digest for claim in table.claims):
        table.claims = [claim for claim in table.claims if claim.token != token_digest]
        table.shown_to_host += 1


def _drop(table: Table, player: Player, why: Exit) -> None:
    table.players.remove(player)
    sign_out(table, player, why)


def _add_device(table: Table, player: Player, token: str) -> None:
    admit(table, player, digest(token), digest(personal_code(table, token)))


def _drop_absent_namesake(edit: Edit, typed: str) -> None:
    """A spectator has no personal link and no secrets, so after a lost cookie their name is the way back."""
    name = validation.name(typed).casefold()
    for other in list(edit.table.players):
        if other.spectator and other.name.casefold() == name and edit.presence.gone(other.id, edit.now):
            edit.table.players.remove(other)
