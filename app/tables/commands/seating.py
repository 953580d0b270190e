"""Taking, leaving and handing over seats, without anyone coming to see two sides' secrets."""

from app.bots.bot import USUAL_LEVEL, levels
from app.engine.game import Seat
from app.engine.narration import listed
from app.tables.model.edit import Edit
from app.tables.model.pace import is_patient
from app.tables.model.table import Holder, Player, Table
from app.tables.refusal import Conflict, Forbidden, Malformed


def take(edit: Edit, seat_id: str, *, switch: bool = False) -> None:
    """Take a seat that is free, given up, or one's own.

    In the lobby, someone with no seat may take any bot's, and `switch` first leaves another side.
    """
    table, me = edit.table, edit.player()
    seat = table.seat(seat_id)
    holder = table.seats[seat.id]
    if holder.player == me.id:
        return
    _need_open_seating(edit)
    bot_gives_way = holder.given_up if table.started else holder.bot and not table.held_by(me)
    if not (holder.free or bot_gives_way or holder.kept_for == me.id):
        raise Conflict("seat_taken", f"That seat is taken by {table.holder_name(seat.id)}.")
    if switch and not table.started:
        table.seats.update({other.id: Holder() for other in table.held_by(me) if other.side != seat.side})
    _seat_player(edit, seat, me)
    edit.tell(f"{me.name} {'is back as' if holder.kept_for == me.id else 'now plays'} {seat.name}.")


def take_from_bot(edit: Edit, seat: Seat, player: Player) -> None:
    _seat_player(edit, seat, player)
    edit.tell(f"{player.name} took over {seat.name} from a bot.")


def pass_on(edit: Edit, seat_id: str, player_id: int) -> None:
    table, me = edit.table, edit.player()
    seat = table.seat(seat_id)
    if table.seats[seat.id].player != me.id:
        raise Forbidden("not_your_seat", "You can only pass on a seat of your own.")
    _need_open_seating(edit)
    heir = table.player(player_id)
    # Being handed a seat binds a player to its side, so in mid-game they must already be on it.
    if heir.spectator or (table.started and table.sides.get(heir.id) != seat.side):
        raise Forbidden(
            "not_a_team_mate", f"{heir.name} is not on that side. Leave the seat for them to take."
        )
    if heir.id != me.id:
        _seat_player(edit, seat, heir)
        edit.tell(f"{me.name} passed {seat.name} to {heir.name}.")


def seat_bot(edit: Edit, seat_id: str, level: str) -> None:
    table, host = edit.table, edit.host("seat a bot")
    seat = table.seat(seat_id)
    _need_level(table, level)
    _need_open_seating(edit)
    holder = table.seats[seat.id]
    if holder.bot == level:
        return
    instead = f", in place of {table.holder_name(seat.id)}" if holder.player is not None else ""
    _put_bot(edit, seat, level)
    edit.tell(f"{host.name} seated a bot ({level}) as {seat.name}{instead}.")


def stand_in(edit: Edit, player_id: int, level: str) -> None:
    """Seat a bot in every seat of one player."""
    table, host = edit.table, edit.host("seat a bot")
    player = table.player(player_id)
    _need_level(table, level)
    edit.need_play()
    if seats := [seat for seat in _owned_by(table, player) if table.seats[seat.id].bot != level]:
        roles = listed(seat.name for seat in seats)
        edit.tell(f"{host.name} seated a bot ({level}) as {roles}, in place of {player.name}.")
    for seat in seats:
        _put_bot(edit, seat, level)


def come_back(edit: Edit, player_id: int) -> None:
    """Take back every seat that is being kept for the asker, except those that they gave up."""
    table, me = edit.table, edit.player()
    if table.player(player_id).id != me.id:
        raise Forbidden("not_your_seat", "Only the player whom a bot stands in for can take the seats back.")
    edit.need_play()
    if seats := [seat for seat in _owned_by(table, me) if table.seats[seat.id].player is None]:
        edit.tell(f"{me.name} is back as {listed(seat.name for seat in seats)}.")
    for seat in seats:
        _seat_player(edit, seat, me)


def free(edit: Edit, seat_id: str) -> None:
    table, me = edit.table, edit.player()
    seat = table.seat(seat_id)
    holder = table.seats[seat.id]
    if holder.player == me.id:
        edit.tell(f"{me.name} left the seat of {seat.name}.")
    else:
        edit.host("free someone else's seat")
        if holder.free:
            return
        # A bot only stands in: otherwise seating one would be a way around the two minutes.
        owner = table.find_player(holder.owner)
        if edit.playing and owner and owner.id != me.id and not edit.gone(owner.id):
            why = (
                "has let a whole turn's clock run out, and not looked in since"
                if is_patient(table)
                else "has been away for two minutes"
            )
            raise Forbidden("not_away", f"That seat can be freed once {owner.name} {why}.")
        edit.tell(f"{me.name} freed the seat of {seat.name}.")
    kept_for = (holder.kept_for if holder.player is None else holder.player) if edit.playing else None
    given_up = edit.playing and (holder.given_up or holder.owner == me.id)
    _put(edit, seat, Holder(kept_for=kept_for, sealed=holder.sealed, given_up=given_up))


def vacate(edit: Edit, player: Player, *, by_choice: bool) -> None:
    """Empty the seats of someone who is leaving the table. In mid-game bots play on for them."""
    table = edit.table
    for seat in table.layout:
        holder = table.seats[seat.id]
        if player.id not in (holder.player, holder.kept_for):
            continue
        if edit.playing:
            given_up = holder.given_up or by_choice or edit.gone(player.id)
            sealed = holder.sealed or not given_up
            _put(edit, seat, Holder(bot=holder.bot or USUAL_LEVEL, sealed=sealed, given_up=given_up))
        else:
            _put(edit, seat, Holder())


def fill(edit: Edit, level: str) -> None:
    """Share each team's free seats among its players, and give any that are left to bots of `level`."""
    table = edit.table
    edit.host("fill the seats")
    edit.need_lobby()
    for seat in table.layout:
        if not table.seats[seat.id].free:
            continue
        team = [table.seats[s.id].player for s in table.layout if s.side == seat.side]
        if mates := [player for player in team if player is not None]:
            table.seats[seat.id] = Holder(player=min(mates, key=mates.count))
        else:
            seat_bot(edit, seat.id, level)


def find_seat(table: Table, player_id: int) -> bool:
    """Between games, give a player a free seat, or a bot's, or one from whoever has several."""
    seats = table.seats
    players = [holder.player for holder in seats.values()]
    spare = [seat for seat, holder in reversed(seats.items()) if players.count(holder.player) > 1]
    choices = [
        *(seat for seat, holder in seats.items() if holder.free),
        *(seat for seat, holder in seats.items() if holder.bot),
        *sorted(spare, key=lambda seat: -players.count(seats[seat].player)),
    ]
    if choices:
        seats[choices[0]] = Holder(player=player_id)
    return bool(choices)


def rotated(table: Table) -> dict[str, Holder]:
    """The seats for a rematch: each player takes over the seats of the one before."""
    seats = {seat: Holder(player=h.player, bot=h.bot) for seat, h in table.seats.items()}
    players = list(dict.fromkeys(h.player for h in seats.values() if h.player is not None))
    if len(players) != 1:
        heir = dict(zip(players, players[1:] + players[:1], strict=True))
        return {seat: h if h.player is None else Holder(player=heir[h.player]) for seat, h in seats.items()}
    # Alone among bots, the player moves on to the next side.
    sides = list(dict.fromkeys(seat.side for seat in table.layout))
    side = sides[(sides.index(table.held_by(table.player(players[0]))[0].side) + 1) % len(sides)]
    level = next((h.bot for h in seats.values() if h.bot), USUAL_LEVEL)
    return {s.id: Holder(player=players[0]) if s.side == side else Holder(bot=level) for s in table.layout}


def pass_only_seat(edit: Edit) -> None:
    """In a game for one, the next player who is here has a go, in the order that they joined."""
    ((seat, holder),) = edit.table.seats.items()
    here = [player.id for player in edit.table.players if not player.spectator and not edit.gone(player.id)]
    if here and holder.player is not None:
        later = [player for player in here if player > holder.player]
        edit.table.seats[seat] = Holder(player=min(later or here))


def share_out_hidden_seat(edit: Edit) -> None:
    """For a rematch, give the seat that plays alone in secret to whoever has had the fewest turns in it."""
    table, seat = edit.table, edit.table.rules.director
    if seat is None or (holder := table.seats[seat].player) is None:
        return
    turns = [
        played.last_owner(seat) for played in table.played if played.game == table.game and not played.forked
    ]
    players = [p for p in table.players if not p.spectator and (table.held_by(p) or not edit.gone(p.id))]
    due = min(players, key=lambda player: (turns.count(player.id), player.id != holder)).id
    swap = {due: holder, holder: due}
    table.seats = {
        s: Holder(player=swap[h.player]) if h.player in swap else h for s, h in table.seats.items()
    }


def _owned_by(table: Table, player: Player) -> list[Seat]:
    return [seat for seat in table.layout if table.seats[seat.id].owner == player.id]


def _need_level(table: Table, level: str) -> None:
    if level not in levels(table.rules):
        raise Malformed("no_such_level", f"This game's bots are: {', '.join(levels(table.rules))}.")


def _need_open_seating(edit: Edit) -> None:
    if edit.table.started and not edit.playing:
        raise Conflict("finished", "This game is over. Seats can change again in a rematch.")


def _seat_player(edit: Edit, seat: Seat, player: Player) -> None:
    table = edit.table
    sides = {held.side for held in table.held_by(player)} | {table.sides.get(player.id, seat.side)}
    if sides != {seat.side}:
        why = (
            "has seen another side's secrets in this game"
            if table.started
            else "already sits on another side"
        )
        raise Forbidden("other_side", f"{player.name} {why}, and so cannot play {seat.name}.")
    if table.seats[seat.id].sealed and player.id not in table.sides:
        raise Forbidden(
            "sealed", "That seat's player was removed in mid-game, so only a bot can finish for them."
        )
    if table.started:
        table.sides[player.id] = seat.side
    _put(edit, seat, Holder(player=player.id))


def _put_bot(edit: Edit, seat: Seat, level: str) -> None:
    holder = edit.table.seats[seat.id]
    kept_for = (holder.kept_for if holder.player is None else holder.player) if edit.table.started else None
    _put(edit, seat, Holder(bot=level, kept_for=kept_for, sealed=holder.sealed, given_up=holder.given_up))


def _put(edit: Edit, seat: Seat, holder: Holder) -> None:
    edit.table.seats[seat.id] = holder
    if seat.id == edit.table.rules.director and edit.table.director:
        # Whoever had the seat knows the link, and must be cut off with it.
        edit.table.end_director(withdrawn=edit.playing)
        edit.tell("The director's link was withdrawn.")
