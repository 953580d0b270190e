"""A table's finished games, and the standings that they add up to. All of it follows from the stored rows."""

from collections import Counter
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from app.engine.game import Result, SeatRecord
from app.engine.registry import GAMES
from app.tables.model import damage
from app.tables.model.table import Played, Table
from app.tables.refusal import Forbidden
from app.tables.runtime.room import Room

DAMAGED = "The end of this game is damaged, so it does not count."


@dataclass(frozen=True, slots=True)
class PastGame:
    number: int
    game: str
    at: float
    seconds: int
    winners: list[str]
    summary: str
    replay: str
    forked: bool  # played on from a replay, and so left out of the standings
    damaged: bool = False  # its ending cannot be read, so it is left out too


@dataclass(slots=True)
class Standing:
    player: int
    name: str
    played: int = 0
    won: int = 0
    won_as: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, slots=True)
class History:
    games: list[PastGame]
    standings: list[Standing]


@dataclass(frozen=True, slots=True)
class _Ending:
    result: Result
    at: float
    records: dict[str, SeatRecord]
    movers: frozenset[int]  # everyone who made a move, if a seat changed hands


# A finished game never changes, so it is read once for as long as its room is loaded.
_endings: WeakKeyDictionary[Room, dict[int, _Ending | None]] = WeakKeyDictionary()


async def history_of(room: Room, secret: str) -> History:
    if room.viewer(secret).role == "director":
        raise Forbidden("read_only", "A director's link shows one game only.")
    table, known = room.table, _endings.setdefault(room, {})
    over = table.played if room.match and room.match.result else table.played[: table.number - 1]
    games: list[PastGame] = []
    standings: dict[int, Standing] = {}
    for played in over:
        if played.number not in known:
            known[played.number] = await _read_ending(room, played)
        if ending := known[played.number]:
            games.append(_past_game(table, played, ending))
            if not played.forked:
                _count(table, played, ending, standings)
        else:
            games.append(
                PastGame(
                    played.number, played.game, played.at, 0, [], DAMAGED, played.replay, played.forked, True
                )
            )
    for person in table.players:
        if not person.spectator:
            standings.setdefault(person.id, Standing(person.id, person.name))
    return History(games, sorted(standings.values(), key=lambda one: (-one.won, -one.played, one.player)))


async def past_game(room: Room, number: int) -> PastGame | None:
    played = room.table.played[number - 1]
    ending = await _read_ending(room, played)
    return _past_game(room.table, played, ending) if ending else None


async def _read_ending(room: Room, played: Played) -> _Ending | None:
    game, last = GAMES[played.game], await room.store.move(room.id, played.number)
    try:
        with damage.reading(room.id, damage.part_of(played), vital=False):
            state = game.load(last.state if last else "")
            if last is None or (result := game.result(state)) is None:
                raise LookupError("Its last row is missing.")
            records = {seat.id: game.record_of(state, seat) for seat in game.seats(played.options)}
    except damage.DamagedPart:
        return None
    changed_hands = any(len({tenure.owner for tenure in tenures}) > 1 for tenures in played.holders.values())
    rows = await room.store.moves(room.id, played.number) if changed_hands else []
    movers = {
        played.tenure(row.seat, row.seq).player
        for row in damage.standing(played, rows)
        if row.seat and row.seat in records
    }
    return _Ending(result, last.at, records, frozenset(mover for mover in movers if mover is not None))


def _name(table: Table, played: Played, seat: str) -> str:
    """Of whoever the seat's result belongs to: today's name, if they are still at the table."""
    person, tenures = table.find_player(played.last_owner(seat)), played.holders.get(seat)
    return person.name if person else tenures[-1].credit if tenures else played.names[seat]


def _past_game(table: Table, played: Played, ending: _Ending) -> PastGame:
    winners = list(dict.fromkeys(_name(table, played, seat) for seat in ending.result.winners))
    seconds, summary = max(0, round(ending.at - played.at)), ending.result.summary
    return PastGame(
        played.number, played.game, played.at, seconds, winners, summary, played.replay, played.forked
    )


def _count(table: Table, played: Played, ending: _Ending, standings: dict[int, Standing]) -> None:
    """A seat's win and counts go to whoever finished in it. Anyone who moved in it has played."""
    players, wins = set(ending.movers), {}
    for tenure in (tenure for tenures in played.holders.values() for tenure in tenures):
        if tenure.player in players:
            person = table.find_player(tenure.player)
            standings.setdefault(
                tenure.player, Standing(tenure.player, person.name if person else tenure.name)
            )
    for seat, record in ending.records.items():
        if (owner := played.last_owner(seat)) is None:
            continue
        players.add(owner)
        standings.setdefault(owner, Standing(owner, _name(table, played, seat))).counts += Counter(
            record.counts
        )
        if seat in ending.result.winners:
            wins[owner] = record.side
    for player in players:
        standings[player].played += 1
    for player, side in wins.items():
        standings[player].won += 1
        standings[player].won_as[side] += 1
