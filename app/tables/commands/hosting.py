"""Running a table: its game, clock and host, and the start and end of each game."""

from collections.abc import Mapping
from typing import Any

from app.engine.game import UNDO, AnyGame, BadOptions, Event, Outcome
from app.engine.narration import listed
from app.engine.registry import GAMES
from app.tables import limits
from app.tables.commands import seating
from app.tables.model import pace
from app.tables.model.edit import Edit
from app.tables.model.follow_up import players_in
from app.tables.model.match import TIMEOUT, deadline, turn_deadline
from app.tables.model.table import Holder, Lineup, MissedTurn, Pace, Played, Table
from app.tables.refusal import Conflict, Forbidden, Malformed

CLOCKS = range(5, 7 * 24 * 3600 + 1)  # seconds


def rules_of(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise Malformed("no_such_game", f"There is no such game. Choose from: {', '.join(GAMES)}.")
    return GAMES[game_id]


def lay_out(table: Table, game_id: str, options: Mapping[str, object]) -> None:
    """Set the game and its options. A game that was set aside comes back with its options and seats.

    Whoever's seat no longer exists gets another, if there is room.
    """
    lineups = table.lineups | {table.game: Lineup(options=table.options, seats=table.seats)}
    before = lineups.pop(game_id, Lineup())
    try:
        table.options = rules_of(game_id).settle({**before.options, **options})
    except BadOptions as error:
        raise Malformed("bad_option", str(error)) from None
    table.game, table.lineups = game_id, lineups
    kept = {seat: h for seat, h in before.seats.items() if h.bot or table.find_player(h.player)}
    table.seats = {seat.id: kept.get(seat.id, Holder()) for seat in table.layout}
    for holder in kept.values():
        if holder.player is not None and not table.held_by(table.player(holder.player)):
            seating.find_seat(table, holder.player)


def choose_game(edit: Edit, game_id: str | None, options: Mapping[str, object]) -> None:
    edit.host("choose the game and its options")
    edit.need_lobby()
    lay_out(edit.table, game_id or edit.table.game, options)


def start(edit: Edit) -> None:
    table = edit.table
    edit.host("start the game")
    edit.need_lobby()
    if empty := [seat.name for seat in table.layout if table.seats[seat.id].free]:
        raise Conflict("empty_seats", f"Every seat needs a player or a bot. Still empty: {', '.join(empty)}.")
    begin(edit, table.rules.setup(table.options, edit.sources.seed()))


def begin(edit: Edit, opening: Outcome[Any]) -> None:
    """Start the table's current game from this position."""
    table = edit.table
    table.sides = {player.id: seat.side for player in table.players for seat in table.held_by(player)}
    table.lineups = {}
    names = {seat: table.holder_name(seat) for seat in table.seats}
    table.played.append(
        Played(
            number=table.number,
            game=table.game,
            options=table.options,
            names=names,
            replay=edit.sources.code(),
            at=edit.now,
        )
    )
    edit.outcome = opening


def concede(edit: Edit) -> None:
    table, me = edit.table, edit.player()
    held = table.held_by(me)
    if not held:
        raise Forbidden("no_seat", "Only someone with a seat can concede.")
    match = edit.need_play()
    if not table.rules.may_concede(table.options):
        raise Conflict("no_conceding", "The others would play on, so leave your seat to a bot instead.")
    # Conceding ends the game for a whole side, so a latecomer cannot do it over the heads of its players.
    mates = [table.seats[seat.id].player for seat in table.layout if seat.side == held[0].side]
    present = [
        player for player in mates if player is not None and (player == me.id or not edit.gone(player))
    ]
    if me.id not in (min(present), table.host):
        raise Forbidden("not_spokesman", f"{table.player(min(present)).name} speaks for your side. Ask them.")
    outcome = table.rules.concede(match.state, held[0].side)
    edit.outcome = Outcome(outcome.state, [Event("table", f"{me.name} conceded."), *outcome.events])


def rematch(edit: Edit) -> None:
    table = edit.table
    edit.host("call a rematch")
    if not table.started or edit.playing:
        raise Conflict("not_finished", "A rematch can be called once this game is over.")
    return_to_lobby(table)
    seatless = [player.id for player in table.players if not player.spectator and not table.held_by(player)]
    for player_id in sorted(seatless, key=edit.gone):
        if not seating.find_seat(table, player_id) and _add_seat(table):
            seating.find_seat(table, player_id)
    table.seats = seating.rotated(table)
    seating.share_out_hidden_seat(edit)
    if len(table.seats) == 1:
        seating.pass_only_seat(edit)


def return_to_lobby(table: Table) -> None:
    """Everybody gets their seat back, for the next game."""
    table.end_director(withdrawn=False)
    table.number += 1
    table.sides, table.departed, table.paused_at = {}, {}, None
    table.seat_requests, table.guesses = {}, {}
    table.patience = 0
    table.plan_changes = {}  # or whoever changes sides would read the other side's count in `version`
    for player in table.players:
        player.missed = None
    table.options = {o.key: table.options[o.key] if o.listed else o.default for o in table.rules.options}
    table.seats = {
        seat: Holder(player=holder.owner) if table.find_player(holder.owner) else Holder(bot=holder.bot)
        for seat, holder in table.seats.items()
    }


def _add_seat(table: Table) -> bool:
    """Raise the game's `players` option by one, if it has one that goes higher."""
    more = len(table.seats) + 1
    if not any(o.key == "players" and c.value == more for o in table.rules.options for c in o.choices):
        return False
    lay_out(table, table.game, {"players": more})
    return True


def lock(edit: Edit, locked: bool) -> None:
    edit.host("lock or unlock the table")
    edit.table.locked = locked


def pass_hosting(edit: Edit, player_id: int) -> None:
    edit.host("hand over hosting")
    heir = edit.table.player(player_id)
    if heir.spectator:
        raise Forbidden("spectator", "A spectator cannot be the host.")
    make_host(edit, heir.id)


def inherit_hosting(edit: Edit, player_id: int) -> None:
    if edit.gone(edit.table.host) and edit.table.find_player(player_id):
        make_host(edit, player_id)


def make_host(edit: Edit, player_id: int) -> None:
    if edit.table.host != player_id:
        edit.table.host = player_id
        edit.tell(f"{edit.table.player(player_id).name} is now the host.")


def set_clock(edit: Edit, seconds: int) -> None:
    table, host = edit.table, edit.host("set the turn clock")
    if seconds and seconds not in CLOCKS:
        raise Malformed("bad_clock", "A turn clock is 0 (off), or from 5 seconds to a week.")
    if seconds != table.clock:
        _keep_patience(edit)
        table.clock, table.clock_floor, table.paused_at = seconds, edit.now, None
        length = pace.duration(seconds)
        edit.tell(
            f"{host.name} set the turn clock to {length}."
            if seconds
            else f"{host.name} turned the clock off."
        )


def set_pace(edit: Edit, chosen: Pace) -> None:
    table, host = edit.table, edit.host("set the pace")
    if chosen != table.pace:
        _keep_patience(edit)
        table.pace = chosen
        for claim in table.waiting_claims(edit.now) if chosen == "slow" else ():
            claim.expires = edit.now + limits.SLOW_CLAIM_LIFE
        edit.tell(f"{host.name} made this a {chosen} game.")


def _keep_patience(edit: Edit) -> None:
    """Players of a slow game rely on its clock. No change lets the host take a seat over any sooner."""
    table = edit.table
    if table.started and table.pace == "slow":
        unclocked = min(max(pace.DAY, edit.now - table.played[-1].at), pace.WEEK)
        table.patience = max(table.patience, table.clock or unclocked)


def call_time(edit: Edit) -> None:
    """If the clock has run out, a bot plays this turn."""
    table, match = edit.table, edit.need_play()
    due = deadline(table, match)
    if due is None or due > edit.now or match.timed_out or table.paused_at is not None:
        return
    if pace.is_patient(table):
        forgive(edit)
        # A move late in the turn may be what made the game wait for them.
        missed = MissedTurn(began=max(due - table.clock, match.moved_at), at=edit.now)
        late = [seat for seat in match.turn.seats if any(a.kind != UNDO for a in match.actions(table, seat))]
        for player in map(table.player, players_in(table, late)):
            player.missed = player.missed or missed
    names = listed(table.seat(seat).name for seat in match.turn.seats)
    edit.told.append(Event(TIMEOUT, f"Time is up, so a bot plays this turn for {names}."))


def forgive(edit: Edit) -> None:
    """Stored in the table, because an export does not keep who was seen when."""
    for player_id in pace.back_since_missing(edit.table, edit.presence):
        edit.table.player(player_id).missed = None


def pause(edit: Edit, paused: bool) -> None:
    table, me = edit.table, edit.player()
    if not table.held_by(me) and me.id != table.host:
        raise Forbidden("no_seat", "Only the host or someone with a seat can pause the clock.")
    due = deadline(table, edit.need_play())
    if due is None:
        raise Conflict("no_clock", "This table has no turn clock.")
    if paused and table.paused_at is None:
        table.paused_at = edit.now
        edit.tell(f"{me.name} paused the clock.")
    elif not paused and table.paused_at is not None:
        table.clock_floor = edit.now - (table.clock - time_left(table, due))
        table.paused_at = None
        if table.warned_of == due:
            table.warned_of = turn_deadline(table, edit.need_play().turn_began)
        edit.tell(f"{me.name} restarted the clock.")


def pause_for_empty_room(edit: Edit) -> None:
    """Stop the clock with a whole turn on it, so that bots do not finish a game that was left for later."""
    if edit.table.paused_at is None:
        edit.table.paused_at = edit.table.clock_floor = edit.now
        edit.tell("Nobody is here, so the clock is paused.")


def time_left(table: Table, due: float) -> float:
    """The seconds left on a paused clock."""
    return max(0, min(table.clock, due - (table.paused_at or 0)))
