"""A table: its people, seats and links. It is stored as one JSON document, in exactly this shape."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from app.engine.game import AnyGame, Seat
from app.engine.narration import NOBODY
from app.engine.registry import GAMES
from app.tables import limits
from app.tables.model.clock_and_tokens import digest
from app.tables.refusal import Unknown

PAST_DIRECTORS = 50

Pace = Literal["live", "slow"]
Exit = Literal["left", "removed", "replaced", "link_renewed", "claimed", "claim_refused"]


class DeviceLink(BaseModel):
    digest: str
    expires: float
    used: bool = False


class Subscription(BaseModel):
    """Where one device takes pushes."""

    endpoint: str
    p256dh: str
    auth: str
    expires: float | None = None
    base: str = ""  # the server's address, as that device knew it


class Webhook(BaseModel):
    url: str
    base: str  # the server's address, as the host knew it
    set_at: float


class MissedTurn(BaseModel):
    began: float
    at: float  # when its clock ran out


class Player(BaseModel):
    """A person. A spectator came in by the spectator link, and can take no seat."""

    id: int
    name: str
    spectator: bool = False
    tokens: list[str] = Field(default_factory=list)  # digests: one a device
    personal_links: list[str] = Field(default_factory=list)  # digests
    device_links: list[DeviceLink] = Field(default_factory=list)
    unlisted_at: str | None = None  # the turn in which they took the table off their list
    subscriptions: dict[str, Subscription] = Field(default_factory=dict)  # by token digest
    missed: MissedTurn | None = None  # in a slow game, until they look in again
    nudged_at: float = 0

    @property
    def subscribed_devices(self) -> list[str]:
        """A subscription ends with its token."""
        return [device for device in self.subscriptions if device in self.tokens]


class Claim(BaseModel):
    """A device that waits for the host to agree that it is `player`'s."""

    id: str
    player: int
    token: str  # a digest, as is the next
    personal_link: str
    expires: float


class Holder(BaseModel):
    """Who is in a seat: a player, a bot, or neither."""

    player: int | None = None
    bot: str | None = None
    kept_for: int | None = None  # the player whom a bot stands in for, who may take the seat back
    sealed: bool = False  # its player was removed while present, so no newcomer may see its secrets
    given_up: bool = False  # its player is done with it, so a latecomer may take it even from a bot

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def owner(self) -> int | None:
        """Whose seat it is, whether they are in it or a bot stands in for them."""
        if self.player is not None:
            return self.player
        return None if self.given_up else self.kept_for


class Director(BaseModel):
    code: str
    delay: int


class GameChoice(BaseModel):
    """A game and its options. An option that was added since it was stored has its default."""

    game: str
    options: dict[str, str | int]

    @model_validator(mode="after")
    def _add_defaults(self) -> Self:
        if self.game in GAMES:
            self.options = GAMES[self.game].settle({}) | self.options
        return self


class Tenure(BaseModel):
    """Who played a seat from move `seq` on. `seq` counts hidden steps, so it is secret until the end."""

    seq: int
    name: str
    player: int | None = None
    bot: str | None = None
    owner: int | None = None  # the player, or the one whom the bot stood in for
    credit: str  # the owner's name, or failing that `name`


class Played(GameChoice):
    """A game that was started here."""

    number: int
    names: dict[str, str]  # at its start
    replay: str
    at: float
    holders: dict[str, list[Tenure]] = Field(default_factory=dict)  # by seat; release 1.0.0 stored none
    owners: dict[str, int | None] | None = None  # in place of `holders`, for a game that has none
    forked: bool = False  # it went on from a step of a replay
    set_aside: list[int] = Field(default_factory=list)  # moves that were damaged, missing or gone back from
    skipped_ids: dict[str, int] = Field(default_factory=dict)  # by seat: added to the count in action ids

    def last_owner(self, seat_id: str) -> int | None:
        """The player whom the seat's result belongs to."""
        tenures = self.holders.get(seat_id)
        return tenures[-1].owner if tenures else (self.owners or {}).get(seat_id)

    def tenure(self, seat_id: str, seq: int) -> Tenure:
        """Who played the seat at that move. Where that was not stored, only the first name is known."""
        begun = [tenure for tenure in self.holders.get(seat_id, ()) if tenure.seq <= seq]
        return begun[-1] if begun else Tenure(seq=0, name=self.names[seat_id], credit=self.names[seat_id])


class Lineup(BaseModel):
    """A game's options and seats, as they were when the host turned to another game in the lobby."""

    options: dict[str, str | int] = Field(default_factory=dict)
    seats: dict[str, Holder] = Field(default_factory=dict)


class Stopped(BaseModel):
    cause: str
    why: str
    acted: int  # how many actions the seat had taken


class StandingOrder(BaseModel):
    """A seat's plan, as `player` gave it in game `number`. Only that seat's side may know of it."""

    player: int
    number: int
    to: str
    name: str
    notes: dict[str, str | int]
    stopped: Stopped | None = None
    pinged: bool = False  # `player` gave it to a bot


class SeatRequest(BaseModel):
    """A player who is sitting out has asked `holder` for a spare seat."""

    player: int
    holder: int
    acted: int  # how many actions the asker's seats had taken


class Table(GameChoice):
    format: Literal[1] = 1
    id: str
    invite: str
    watch: str
    number: int = 1  # of the current game
    played: list[Played] = Field(default_factory=list)
    players: list[Player] = Field(default_factory=list)
    joined: int = 0  # the last player id given out
    host: int = 1
    seats: dict[str, Holder] = Field(default_factory=dict)
    lineups: dict[str, Lineup] = Field(default_factory=dict)  # by game, until one starts
    sides: dict[int, str] = Field(default_factory=dict)  # whose secrets each player has seen in this game
    departed: dict[str, str] = Field(default_factory=dict)  # likewise for those who left, by token digest
    exits: dict[str, Exit] = Field(default_factory=dict)  # why a token or link stopped working, by digest
    claims: list[Claim] = Field(default_factory=list)
    locked: bool = False
    director: Director | None = None
    # By digest: the number of the game that each ended with, or None if it was withdrawn.
    past_directors: dict[str, int | None] = Field(default_factory=dict)
    clock: int = 0  # seconds a turn; 0 for no clock
    clock_floor: float = 0  # no turn counts as having begun before this
    paused_at: float | None = None
    pace: Pace = "live"
    patience: float = 0  # the longest turn that this game has promised while slow, in seconds
    warned_of: float = 0  # the deadline that was last warned of
    webhook: Webhook | None = None
    shown: int = 0  # counts the changes that everybody can see
    plans: dict[str, StandingOrder] = Field(default_factory=dict)  # by seat
    plan_changes: dict[str, int] = Field(default_factory=dict)  # by side: like `shown`, for that side alone
    seat_requests: dict[str, SeatRequest] = Field(default_factory=dict)  # by seat, in the current game
    guesses: dict[int, dict[str, str]] = Field(default_factory=dict)  # likewise, by player and riddle
    shown_to_host: int = 0  # and those that only the host can
    repairs: int = 0  # how often it has gone back to a sound move

    @model_validator(mode="after")
    def _find_owners(self) -> Self:
        """Release 1.0.0 stored only names for a game. They are matched to people before any can change."""
        for played in self.played:
            if played.holders or played.owners is not None:
                continue
            ids = {player.name: player.id for player in self.players if not player.spectator}
            played.owners = {seat: ids.get(name) for seat, name in played.names.items()}
            if played.number == self.number:
                played.owners = {seat: holder.owner for seat, holder in self.seats.items()}
        return self

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def started(self) -> bool:
        return len(self.played) == self.number

    @property
    def layout(self) -> tuple[Seat, ...]:
        return self.rules.seats(self.options)

    @property
    def channel(self) -> Webhook | None:
        """The webhook, while the table is slow."""
        return self.webhook if self.pace == "slow" else None

    @property
    def has_receivers(self) -> bool:
        return self.channel is not None or any(player.subscriptions for player in self.players)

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
            return NOBODY
        seat = self.seat(seat_id)
        alone = sum(other.bot is not None for other in self.seats.values()) == 1
        return "Bot" if alone or seat.side != seat.id else f"Bot {list(self.seats).index(seat_id) + 1}"

    def waiting_claims(self, now: float) -> list[Claim]:
        return [claim for claim in self.claims if claim.expires > now and self.find_player(claim.player)]

    def has_secrets_from(self, player: int, other: int) -> bool:
        """Whether, in the current game, the first player has seen what the second may not."""
        return player in self.sides and self.sides[player] != self.sides.get(other)

    def note_exit(self, digests: Iterable[str], why: Exit) -> None:
        self.exits = dict(list((self.exits | dict.fromkeys(digests, why)).items())[-limits.EXITS :])

    def end_director(self, *, withdrawn: bool) -> None:
        if self.director:
            recent = list(self.past_directors.items())[1 - PAST_DIRECTORS :]
            self.past_directors = dict(recent) | {
                digest(self.director.code): None if withdrawn else self.number
            }
            self.director = None

    def credited_name(self, seat_id: str) -> str:
        """Whom the seat's result belongs to, even if they have left the table since the game ended."""
        if owner := self.find_player(self.seats[seat_id].owner):
            return owner.name
        tenures = self.played[-1].holders.get(seat_id) if self.started else None
        return tenures[-1].credit if tenures else self.holder_name(seat_id)

    def note_holders(self, seq: int) -> None:
        """Add to the current game's history each seat that is in other hands from move `seq` on."""
        for seat_id, holder in self.seats.items():
            tenures = self.played[-1].holders.setdefault(seat_id, [])
            name, owner = self.holder_name(seat_id), self.find_player(holder.owner)
            tenure = Tenure(
                seq=seq,
                name=name,
                player=holder.player,
                bot=holder.bot,
                owner=holder.owner,
                credit=owner.name if owner else name,
            )
            if not tenures or tenures[-1].model_copy(update={"seq": seq}) != tenure:
                tenures.append(tenure)

    def drop_orphaned_plans(self) -> None:
        """A plan ends with its game, and when its seat changes hands."""
        self.plans = {
            seat: order
            for seat, order in self.plans.items()
            if order.number == self.number
            and (self.seats[seat].bot if order.pinged else self.seats[seat].player == order.player)
        }

    def drop_orphaned_requests(self) -> None:
        self.seat_requests = {
            seat: request
            for seat, request in self.seat_requests.items()
            if self.seats[seat].player == request.holder
        }

    def count_change(self, side: str) -> None:
        """Move the version of that side alone."""
        self.plan_changes[side] = self.plan_changes.get(side, 0) + 1

    def keys(self) -> set[str]:
        """The digests that this table must be found by."""
        codes = [self.invite, self.watch, *(played.replay for played in self.played)]
        if self.director:
            codes.append(self.director.code)
        tokens = (token for player in self.players for token in player.tokens)
        return {*map(digest, codes), *tokens, *self.past_directors}
