"""What everybody may know about a table itself: its people, seats and settings."""

from dataclasses import dataclass

from app.engine.game import Seat
from app.tables.model.table import Table


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    spectator: bool
    seats: tuple[str, ...]
    side: str | None  # the side that they are bound to, for having seen its secrets


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    name: str
    side: str
    blurb: str
    holder: str
    player: int | None
    bot: str | None
    kept_for: int | None
    sealed: bool
    given_up: bool = False  # a latecomer may take it, even from a bot
    owner: int | None = None  # the player who is in it, or whom a bot stands in for
    credit: str = ""  # the name that its win or loss goes to

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None


@dataclass(frozen=True, slots=True)
class Roster:
    game: str
    options: dict[str, str | int]
    number: int
    started: bool
    host: int
    players: tuple[Person, ...]
    seats: tuple[Place, ...]
    locked: bool
    clock: int
    paused: bool
    director_delay: int | None
    pace: str = "live"
    webhook: bool = False

    def open_to(self, person: Person) -> list[Place]:
        """The seats that this player could take in the game under way."""
        return [
            seat
            for seat in self.seats
            if (seat.free or seat.given_up or seat.kept_for == person.id)
            and (person.side == seat.side or (person.side is None and not seat.sealed))
        ]

    @property
    def seatless(self) -> list[Person]:
        """The players who have no seat, not even one that a bot plays for them."""
        owners = {seat.owner for seat in self.seats}
        return [person for person in self.players if not person.spectator and person.id not in owners]


def _place(table: Table, seat: Seat) -> Place:
    holder = table.seats[seat.id]
    return Place(
        seat.id,
        seat.name,
        seat.side,
        seat.blurb,
        table.holder_name(seat.id),
        holder.player,
        holder.bot,
        holder.kept_for,
        holder.sealed,
        holder.given_up,
        holder.owner,
        table.credited_name(seat.id),
    )


def roster_of(table: Table) -> Roster:
    people = (
        Person(p.id, p.name, p.spectator, tuple(s.id for s in table.held_by(p)), table.sides.get(p.id))
        for p in table.players
    )
    places = (_place(table, seat) for seat in table.layout)
    return Roster(
        table.game,
        table.options,
        table.number,
        table.started,
        table.host,
        tuple(people),
        tuple(places),
        table.locked,
        table.clock,
        table.paused_at is not None,
        table.director.delay if table.director else None,
        pace=table.pace,
        webhook=table.webhook is not None,
    )
