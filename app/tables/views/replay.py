"""A finished game, told in full. It is read from the stored rows: the rules are not run again."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from pydantic_core import from_json

from app.engine.game import AnyGame, Event, Result, Seat, Seats
from app.engine.registry import GAMES
from app.store.move_pages import pages_up_to
from app.store.rows import MoveRow
from app.tables.model import damage, serialization
from app.tables.model.table import Played
from app.tables.model.viewer import same
from app.tables.refusal import Forbidden, Unknown
from app.tables.runtime.room import Room

TRUTH = "truth"
PUBLIC = "public"


@dataclass(frozen=True, slots=True)
class Moment:
    """One step of a replay, as one side knew it."""

    view: Any
    mine: tuple[str, ...]
    waiting: tuple[str, ...]
    result: Result | None
    log: list[Event]
    names: dict[str, str] = field(default_factory=dict)  # who was in each seat


class Replay:
    def __init__(self, room: Room, played: Played, rows: list[MoveRow]) -> None:
        self._store, self._table_id = room.store, room.id
        self.played = played
        self.game: AnyGame = GAMES[played.game]
        self.seats: tuple[Seat, ...] = self.game.seats(played.options)
        seat_ids, rows = {seat.id for seat in self.seats}, damage.standing(played, rows)
        told = [
            (row, serialization.read_events(row.events)) for row in rows if damage.is_readable(row, seat_ids)
        ]
        if not told or len(told) + len(played.set_aside) <= rows[-1].seq:
            refusal = damage.damaged_part(room.id, damage.part_of(played))
            if not told:
                raise refusal
        # A private step that told nobody anything is a draft: the confirmed turn follows.
        self._steps = [(row.seq, events) for row, events in told if events or row.witnesses is None]

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def seqs(self) -> list[int]:
        """The number of each step's row."""
        return [seq for seq, _ in self._steps]

    @property
    def marks(self) -> list[tuple[int, Event]]:
        return [
            (step, event) for step, (_, events) in enumerate(self._steps) for event in events if event.mark
        ]

    @property
    def standpoints(self) -> dict[str, str]:
        """Whose knowledge can be shown, with a label for each."""
        sides = {}
        for seat in self.seats:
            sides[seat.side] = self._players_of(seat) if seat.side == seat.id else seat.side.capitalize()
            if seat.side == seat.id and seat.id == self.game.director:
                sides[seat.side] = seat.name
        return {TRUTH: "The truth", **sides, PUBLIC: "Spectators"}

    async def moment(self, step: int, standpoint: str) -> Moment:
        if not 0 <= step < len(self) or standpoint not in self.standpoints:
            raise Unknown("no_such_step", "This replay has no such step or side.")
        mine = tuple(seat.id for seat in self.seats if standpoint in (TRUTH, seat.side))
        seats: Seats = frozenset(mine)
        state = await self.state_at(step)
        log = [event for event in self.log_to(step) if standpoint == TRUTH or event.reaches(seats)]
        names = {seat.id: self.played.tenure(seat.id, self._steps[step][0]).name for seat in self.seats}
        look = self.game.truth if standpoint == TRUTH else self.game.view
        view, waiting = look(state, seats), self.game.turn(state).seats
        return Moment(view, mine, waiting, self.game.result(state), log, names)

    def log_to(self, step: int) -> list[Event]:
        """Every event up to and including the step's, secret or not."""
        return [event for _, events in self._steps[: step + 1] for event in events]

    async def state_at(self, step: int) -> Any:
        row = await self._store.move(self._table_id, self.played.number, self._steps[step][0])
        if row is None:
            raise _no_such_replay()
        with damage.reading(self._table_id, damage.part_of(self.played), vital=False):
            return self.game.load(row.state)

    def _players_of(self, seat: Seat) -> str:
        """Everyone whose seat it was, in order, each under their last name."""
        tenures = self.played.holders.get(seat.id, [])
        people = {tenure.owner: tenure.credit for tenure in tenures if tenure.owner is not None}
        known_from_start = people and tenures[0].seq == 0
        names = people.values() if known_from_start else [self.played.names[seat.id], *people.values()]
        return " / ".join(dict.fromkeys(names))


_last_replays: WeakKeyDictionary[Room, Replay] = WeakKeyDictionary()


def _no_such_replay() -> Unknown:
    return Unknown("no_such_replay", "There is no such replay. Check the link.")


def finished(room: Room, number: int) -> Played:
    table = room.table
    if not 1 <= number <= table.number:
        raise Unknown("no_such_game", f"This table's games are numbered from 1 to {table.number}.")
    if number == table.number and not (room.match and room.match.result):
        raise Forbidden("not_over", "That holds every secret, so it opens when the game is over.")
    return table.played[number - 1]


def finished_by_code(room: Room, code: str) -> Played:
    for played in room.table.played:
        if same(code, played.replay):
            return finished(room, played.number)
    raise _no_such_replay()


async def open_replay(room: Room, played: Played) -> Replay:
    """The last replay asked for is kept with the room, since scrubbing asks again and again."""
    kept = _last_replays.get(room)
    if kept is None or kept.played.number != played.number:
        kept = _last_replays[room] = Replay(room, played, await room.store.moves(room.id, played.number))
    return kept


def _move_heading(played: Played, row: MoveRow) -> dict[str, Any]:
    by = played.tenure(row.seat, row.seq).model_dump(include={"name", "player", "bot"}) if row.seat else None
    return {"seq": row.seq, "seat": row.seat, "by": by, "action": row.action, "at": row.at}


async def record(room: Room, played: Played) -> str:
    return b"".join([piece async for piece in await record_in_pieces(room, played)]).decode()


async def record_in_pieces(room: Room, played: Played) -> AsyncIterator[bytes]:
    """The whole game as JSON, with its secrets but no chat. A refusal comes before the first piece."""
    game, last = GAMES[played.game], await room.store.move(room.id, played.number)
    if last is None or last.seq in played.set_aside:
        raise damage.damaged_part(room.id, damage.part_of(played))
    with damage.reading(room.id, damage.part_of(played), vital=False):
        result = game.result(game.load(last.state))
    heading = {
        "format": 1,
        "game": played.game,
        "number": played.number,
        "options": played.options,
        "names": played.names,
        "holders": played.model_dump()["holders"],
        "result": result and {"winners": result.winners, "sides": result.sides, "summary": result.summary},
    }
    return _pieces(heading, played, pages_up_to(room.store.database, last))


def _json(stored: str) -> str:
    """A damaged value is null, so that the rest of the record can be read."""
    try:
        from_json(stored)
    except (ValueError, TypeError):
        return "null"
    return stored


async def _pieces(
    heading: dict[str, Any], played: Played, pages: AsyncIterator[list[MoveRow]]
) -> AsyncIterator[bytes]:
    before = f'{json.dumps(heading)[:-1]}, "moves": [\n'
    async for page in pages:
        if not (rows := damage.standing(played, page)):
            continue
        # The stored JSON is spliced in as it is: loading a whole game's states would stall the other tables.
        moves = (
            f"{json.dumps(_move_heading(played, r))[:-1]}, "
            f'"args": {_json(r.args)}, "events": {_json(r.events)}, "saved": {_json(r.state)}}}'
            for r in rows
        )
        yield (before + ",\n".join(moves)).encode()
        before = ",\n"
    yield b"\n]}\n"
