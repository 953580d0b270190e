"""What a person does during a game: act, and ask for a hint."""

import re
from dataclasses import dataclass
from typing import Any

from app.bots.bot import USUAL_LEVEL
from app.engine.game import UNDO, Action, Args, IllegalAction, MalformedAction, NotOffered, Outcome
from app.tables import limits
from app.tables.model import serialization
from app.tables.model.clock_and_tokens import digest
from app.tables.model.match import Match, Offer
from app.tables.refusal import Conflict, Forbidden, Malformed, Refusal
from app.tables.runtime.room import Room
from app.tables.runtime.runtime import Runtime

_ACTION_ID = re.compile(r"(\d{1,6})-(\w{1,32})-(\d{1,6})-([\w.:-]{1,120})", re.ASCII)


@dataclass(frozen=True, slots=True)
class Hint:
    offer: Offer
    args: Args
    reason: str


class _Repeated(Exception):
    """The id is from an earlier decision: a double click if that decision went this way, and stale if not."""

    def __init__(self, game: int) -> None:
        self.game = game


def _stale() -> Conflict:
    return Conflict("stale", "The game has moved on since that was offered. Look again and choose.")


def _not_offered(message: str) -> Malformed:
    return Malformed("not_offered", message)


async def act(runtime: Runtime, room: Room, secret: str, action_id: str, args: Args) -> None:
    """The one way in for a person's action. Returns once it is committed, or was already."""
    async with room.lock:
        caught_up = False
        while True:
            try:
                match, action, outcome = _try(room, secret, action_id, args)
            except _Repeated as repeat:
                return await _check_repeat(room, repeat.game, action_id, args)
            except Refusal:
                if caught_up:
                    raise
                # They may have seen another process's move before we heard of it.
                await room.catch_up()
                caught_up = True
                continue
            if action.kind == UNDO:
                runtime.rates.spend(limits.TAKE_BACKS, "take-backs", room.id, action.seat)
            if await room.commit_move(
                match.next_row(outcome, room.sources.now(), action, args), outcome.state
            ):
                return None


def _try(room: Room, secret: str, action_id: str, args: Args) -> tuple[Match, Action, Outcome[Any]]:
    """Who asks and whose seat it is are checked first, so that a refusal tells nothing of another seat."""
    viewer, match = room.viewer(secret), room.match
    parts = _ACTION_ID.fullmatch(action_id)
    if viewer.role != "player":
        raise Forbidden("spectator", "Spectators cannot act in the game.")
    if parts and 0 < int(parts[1]) < room.table.number:
        raise _stale()
    if match is None:
        raise Conflict("not_playing", "The game has not started yet.")
    if not viewer.mine:
        raise Forbidden("no_seat", "You hold no seat in this game.")
    if not parts or parts[2] not in room.table.seats:
        raise _not_offered("That is not the id of an action that you were offered.")
    number, seat, count, key = int(parts[1]), parts[2], int(parts[3]), parts[4]
    if seat not in viewer.mine:
        raise Forbidden("not_your_seat", "That action belongs to a seat that you do not hold.")
    if number == match.number and count < match.acted[seat]:
        raise _Repeated(number)
    if match.result:
        raise Conflict("finished", "The game is over.")
    if match.id_prefix(seat) + key != action_id:
        raise _not_offered("That is not the id of an action that you were offered.")
    offered = match.actions(room.table, seat)
    if all(action.key != key for action in offered) and (why := match.game.overtaken(match.state, seat, key)):
        raise Conflict("overtaken", why)
    if not offered:
        raise _not_offered("It is not your turn.")
    try:
        outcome = match.play(room.table, seat, key, args)
    except NotOffered as error:
        raise _not_offered(str(error)) from None
    except MalformedAction as error:
        raise Malformed("malformed", str(error)) from None
    except IllegalAction as error:
        raise Malformed("illegal", str(error)) from None
    return match, next(action for action in offered if action.key == key), outcome


async def _check_repeat(room: Room, game: int, action_id: str, args: Args) -> None:
    accepted = await room.store.args_of(room.id, game, action_id, room.table.played[game - 1].set_aside)
    if accepted is None:
        raise _stale()
    if accepted != serialization.write_args(args):
        raise Conflict("already_done", "That action was already taken, with other arguments.")


async def hint(runtime: Runtime, room: Room, secret: str, seat: str | None = None) -> Hint:
    """What a bot would do with the asker's own view. Nobody else can tell that it was asked.

    Someone who could move in several seats may name one.
    """
    viewer, match = room.viewer(secret), room.match
    if not viewer.mine:
        raise Forbidden("no_seat", "Hints are for those who hold a seat.")
    seats = (
        [s for s in match.turn.seats if s in viewer.mine and match.actions(room.table, s)] if match else []
    )
    if match is None or not seats:
        raise Conflict("not_your_turn", "You can ask for a hint when it is your turn.")
    seats.sort(key=lambda other: other != seat)
    runtime.rates.spend(limits.HINTS, "hints", room.id, viewer.player)
    game, actions, offers = (
        match.game,
        match.actions(room.table, seats[0]),
        match.offers(room.table, seats[0]),
    )
    view = game.hint_view(match.state, seats[0])
    seed = _hint_seed(match, seats[0], secret)
    decision = await runtime.bot_pool.decide(game, USUAL_LEVEL, view, actions, seed)
    return Hint(offers[actions.index(decision.action)], decision.args, decision.reason)


def _hint_seed(match: Match, seat: str, secret: str) -> int:
    """A position gets one hint, however often it is asked.

    That of a seat which moves in secret also depends on its holder's token, or anybody could learn where he
    hid the keys by asking at a table of their own.
    """
    if seat != match.game.director:
        return match.acted[seat]
    return int(digest(f"{secret} {match.table_id} {match.id_prefix(seat)}"), 16)
