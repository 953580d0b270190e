"""What a player with no turns to take can do: get a spare seat, or guess."""

from app.engine.guessing import BadGuess
from app.tables.commands import seating
from app.tables.model import sitting_out
from app.tables.model.edit import Edit
from app.tables.model.match import Match
from app.tables.model.table import Player, SeatRequest
from app.tables.refusal import Conflict, Forbidden, Malformed


def ask_for_seat(edit: Edit, seat_id: str) -> None:
    """A bot gives way at once. A friend agrees by passing the seat on."""
    table, seat = edit.table, edit.table.seat(seat_id)
    holder = table.seats[seat.id].player
    if holder == edit.player().id:
        return
    me, match = _idle_player(edit)
    if seat.id not in sitting_out.spare_seats(table, match, me.id):
        raise Conflict("not_spare", "That seat is not a spare one of your side.")
    if holder is None:
        seating.take_from_bot(edit, seat, me)
        return
    asker = sitting_out.open_requests(table, match).get(seat.id)
    if asker is None:
        table.seat_requests = {s: r for s, r in table.seat_requests.items() if r.player != me.id}
        acted = sitting_out.actions_taken(table, match, me.id)
        table.seat_requests[seat.id] = SeatRequest(player=me.id, holder=holder, acted=acted)
        table.count_change(seat.side)
    elif asker != me.id:
        raise Conflict("asked_for", f"{table.player(asker).name} has already asked for that seat.")


def drop_request(edit: Edit, seat_id: str) -> None:
    """The asker withdraws it, or the holder keeps the seat. For anyone else there is nothing to drop."""
    table, me = edit.table, edit.player()
    seat = table.seat(seat_id)
    if (request := table.seat_requests.get(seat.id)) and me.id in (request.player, request.holder):
        del table.seat_requests[seat.id]
        table.count_change(seat.side)


def guess(edit: Edit, place: str, key: str | None) -> None:
    """`key` is the riddle that they had before them. A later guess at it replaces an earlier one."""
    table, (me, match) = edit.table, _idle_player(edit)
    guessing, public = match.game.guessing, match.view(frozenset())
    if guessing is None or (riddle := guessing.riddle(public)) is None:
        raise Conflict("no_riddle", "There is nothing to guess just now.")
    if key not in (None, riddle.key):
        raise Conflict("stale", "Too late for that one: the game has moved on. Guess again.")
    try:
        guessing.check(public, place)
    except BadGuess as error:
        raise Malformed("bad_guess", str(error)) from None
    if table.guesses.setdefault(me.id, {}).get(riddle.key) != place:
        table.guesses[me.id][riddle.key] = place
        table.count_change(table.held_by(me)[0].side)


def _idle_player(edit: Edit) -> tuple[Player, Match]:
    me, match = edit.player(), edit.need_play()
    if not sitting_out.idle(edit.table, match, me.id):
        raise Forbidden("not_sitting_out", "That is for a player whose seats have no turns to take.")
    return me, match
