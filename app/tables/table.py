"""A table: its people, seats and links. It is stored as one JSON document, in exactly this shape."""

from typing import Literal

from pydantic import BaseModel, Field

from app.engine.game import AnyGame, Seat
from app.engine.registry import GAMES
from app.tables.refusal import Unknown
from app.tables.sources import digest

PAST_DIRECTORS = 50


class DeviceLink(BaseModel):
    digest: str
    expires: float
    used: bool = False


class Player(BaseModel):
    """A person. A spectator came in by the spectator link, and can take no seat."""

    id: int
    name: str
    spectator: bool = False
    tokens: list[str] = Field(default_factory=list)  # digests: one a device
    personal_links: list[str] = Field(default_factory=list)  # digests
    device_links: list[DeviceLink] = Field(default_factory=list)


class Holder(BaseModel):
    """Who is in a seat: a player, a bot, or neither."""

    player: int | None = None
    bot: str | None = None
    kept_for: int | None = None  # the player whom a bot stands in for, who may take the seat back
    sealed: bool = False  # its player was removed while present, so no newcomer may see its secrets

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None


class Director(BaseModel):
    code: str
    delay: int


class Played(BaseModel):
    """A game that was started here."""

    number: int
    game: str
    options: dict[str, str | int]
    names: dict[str, str]
    replay: str
    at: float


class Table(BaseModel):
    format: Literal[1] = 1
    id: str
    game: str
    options: dict[str, str | int]
    invite: str
    watch: str
    number: int = 1  # of the current game
    played: list[Played] = Field(default_factory=list)
    players: list[Player] = Field(default_factory=list)
    joined: int = 0  # the last player id given out
    host: int = 1
    seats: dict[str, Holder] = Field(default_factory=dict)
    sides: dict[int, str] = Field(default_factory=dict)  # whose secrets each player has seen in this game
    departed: dict[str, str] = Field(default_factory=dict)  # likewise for those who left, by token digest
    locked: bool = False
    director: Director | None = None
    # By digest: the number of the game that each ended with, or None if it was withdrawn.
    past_directors: dict[str, int | None] = Field(default_factory=dict)
    clock: int = 0  # seconds a turn; 0 for no clock
    clock_floor: float = 0  # no turn counts as having begun before this
    paused_at: float | None = None
    shown: int = 0  # counts the changes that everybody can see

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def started(self) -> bool:
        return len(self.played) == self.number

    @property
    def layout(self) -> tuple[Seat, ...]:
        return self.rules.seats(self.options)

    def seat(self, seat_id: str) -> Seat:
        for seat in self.layout:
            if seat.id == seat_id:
                return seat
        raise Unknown("no_such_seat", f"This game has no such seat. Its seats: {', '.join(self.seats)}.")

    def find_player(self, player_id: int | None) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def player(self, player_id: int) -> Player:
        if player := self.find_player(player_id):
            return player
        raise Unknown("no_such_player", "Nobody at this table has that number.")

    def held_by(self, player: Player) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.layout if self.seats[seat.id].player == player.id)

    def holder_name(self, seat_id: str) -> str:
        holder = self.seats[seat_id]
        if holder.player is not None:
            return self.player(holder.player).name
        if holder.bot is None:
            return "Nobody"
        seat = self.seat(seat_id)
        alone = sum(other.bot is not None for other in self.seats.values()) == 1
        return "Bot" if alone or seat.side != seat.id else f"Bot {list(self.seats).index(seat_id) + 1}"

    def end_director(self, *, withdrawn: bool) -> None:
        if self.director:
            recent = list(self.past_directors.items())[1 - PAST_DIRECTORS :]
            self.past_directors = dict(recent) | {
                digest(self.director.code): None if withdrawn else self.number
            }
            self.director = None

    def keys(self) -> set[str]:
        """The digests that this table must be found by."""
        codes = [self.invite, self.watch, *(played.replay for played in self.played)]
        if self.director:
            codes.append(self.director.code)
        tokens = (token for player in self.players for token in player.tokens)
        return {*map(digest, codes), *tokens, *self.past_directors}
