"""What everybody may know about a table itself: its people, seats and settings."""

from dataclasses import dataclass

from app.tables.table import Table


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


def roster_of(table: Table) -> Roster:
    people = (
        Person(p.id, p.name, p.spectator, tuple(s.id for s in table.held_by(p)), table.sides.get(p.id))
        for p in table.players
    )
    places = (
        Place(s.id, s.name, s.side, s.blurb, table.holder_name(s.id), h.player, h.bot, h.kept_for, h.sealed)
        for s in table.layout
        for h in [table.seats[s.id]]
    )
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
    )
