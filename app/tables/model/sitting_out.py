"""What is offered to a player whose seats have no turns to take: another seat, and a guess."""

from dataclasses import dataclass

from app.engine.guessing import Marked, Riddle
from app.tables.model.match import Match
from app.tables.model.plans import view_of
from app.tables.model.table import Table
from app.tables.model.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Spare:
    """A seat that can be had: at once from a bot, or else when its `player` agrees."""

    seat: str
    name: str
    player: int | None
    asked: bool


@dataclass(frozen=True, slots=True)
class Asked:
    """`player` would like one of the viewer's seats."""

    seat: str
    name: str
    player: int


@dataclass(frozen=True, slots=True)
class SittingOut:
    """For one player alone. `guess` is theirs at the `riddle`, and `scores` has those that are settled."""

    idle: bool = False
    spares: tuple[Spare, ...] = ()
    asked: tuple[Asked, ...] = ()
    riddle: Riddle | None = None
    guess: str | None = None
    scores: tuple[Marked, ...] = ()


PLAYING = SittingOut()


def seats_of(table: Table, player: int) -> list[str]:
    return [seat for seat, holder in table.seats.items() if holder.player == player]


def in_play(match: Match, seat: str) -> bool:
    return not match.game.sits_out(view_of(match, seat), seat)


def idle(table: Table, match: Match, player: int) -> bool:
    """A seat that a bot keeps for them counts as theirs, since they can take it back."""
    owned = [seat for seat, holder in table.seats.items() if holder.owner == player]
    return bool(seats_of(table, player)) and not (match.result or any(in_play(match, seat) for seat in owned))


def spare_seats(table: Table, match: Match, player: int) -> list[str]:
    """The side's seats in play that a bot has for nobody, or whose player has another in play."""
    side = table.seat(seats_of(table, player)[0]).side
    team = {s.id: table.seats[s.id] for s in table.layout if s.side == side and in_play(match, s.id)}
    players = [holder.player for holder in team.values() if holder.player is not None]
    return [s for s, h in team.items() if (h.bot and h.owner is None) or players.count(h.player or 0) > 1]


def actions_taken(table: Table, match: Match, player: int) -> int:
    return sum(match.acted[seat] for seat in seats_of(table, player))


def open_requests(table: Table, match: Match) -> dict[str, int]:
    """Seat to asker. A request lapses when the seat is no longer spare, or its asker is back in play."""
    return {
        seat: request.player
        for seat, request in table.seat_requests.items()
        if idle(table, match, request.player)
        and request.acted == actions_taken(table, match, request.player)
        and seat in spare_seats(table, match, request.player)
    }


def sitting_out(table: Table, match: Match | None, viewer: Viewer) -> SittingOut:
    me = viewer.player
    if match is None or me is None or not viewer.mine:
        return PLAYING
    game, view = match.game, match.view(viewer.audience)
    waiting = game.sits_out(view, viewer.mine[0]) and idle(table, match, me)
    if not (waiting or table.seat_requests or me in table.guesses):
        return PLAYING
    called = {seat.id: seat.name for seat in table.layout}
    called |= {seat: name for name, seat in game.characters(view).items()}
    requests, guesses = open_requests(table, match), table.guesses.get(me, {})
    spares = [
        Spare(seat, called[seat], table.seats[seat].player, requests.get(seat) == me)
        for seat in (spare_seats(table, match, me) if waiting else ())
        if requests.get(seat, me) == me
    ]
    asked = [Asked(seat, called[seat], player) for seat, player in requests.items() if seat in viewer.mine]
    riddle, scores = None, []
    if game.guessing and (waiting or guesses):
        public = match.view(frozenset())
        riddle = game.guessing.riddle(public) if waiting else None
        scores = [
            marked for key, place in guesses.items() if (marked := game.guessing.mark(public, key, place))
        ]
    guess = guesses.get(riddle.key) if riddle else None
    return SittingOut(waiting, tuple(spares), tuple(asked), riddle, guess, tuple(scores))
