"""The bodies and replies of the JSON API, as /openapi.json describes them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, StringConstraints

from app.bots.bot import USUAL_LEVEL
from app.engine.game import Option, Result, Seat
from app.engine.plans import Route
from app.tables import limits
from app.tables.model.match import Offer
from app.tables.model.plans import BotPlan, StoppedPlan
from app.tables.model.roster import Person, Place
from app.tables.model.sitting_out import SittingOut
from app.tables.views.waiting_claims import WaitingClaim

PlaceId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.:-]{1,40}$")]
OptionValue = SkipValidation[str | int]  # the game checks it, and its refusal lists the choices
Password = Annotated[str | None, Field(description="For making tables, on a server that asks for one.")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewTable(Body):
    game: str = Field(examples=["last-friday"])
    name: str = Field(description="The host's name.", examples=["Ann"])
    options: dict[str, OptionValue] | None = None
    password: Password = None


class NewPlayer(Body):
    invite: str = Field(description="The invite code, or the watch code to join as a spectator.")
    name: str


class PlayerChange(Body):
    name: str


class Resume(Body):
    code: str = Field(description="The code of a personal link or a device link.")


class SeatChange(Body):
    bot: str | None = Field(default=None, description="The host seats a bot of this level.")
    player: int | None = Field(default=None, description="The seat's holder passes it to this player.")
    switch: bool = Field(default=False, description="In the lobby, first leave any seats on another side.")


class StandIn(Body):
    bot: str = Field(default=USUAL_LEVEL, description="The level of the bot.")


class Start(Body):
    fill: str | None = Field(
        default=None,
        description="First share each team's free seats among its players, and seat these bots in the rest.",
    )


class TableChange(Body):
    game: str | None = None
    options: dict[str, OptionValue] | None = None
    clock: int | None = Field(default=None, description="Seconds a turn, or 0 for no clock.")
    pace: Literal["live", "slow"] | None = None
    paused: bool | None = None
    locked: bool | None = None
    host: int | None = Field(default=None, description="The player who hosts from now on.")


class Act(Body):
    id: str
    args: dict[str, Any] | None = None


class NewPlan(Body):
    to: PlaceId = Field(examples=["d129"])


class Say(Body):
    channel: str = Field(default="table", examples=["table", "campers", "spectators"])
    text: str
    marks: list[PlaceId] = Field(
        default=[], max_length=limits.MARKS, description="Places to ping, or a route."
    )
    number: int | None = Field(
        default=None, description="The game it was written in. After a rematch, only `table` takes it."
    )


class Direct(Body):
    delay: int = Field(default=0, ge=0, le=15, description="How many rounds late the secret moves are shown.")


class Token(BaseModel):
    token: str


class TableMade(Token):
    table: str
    invite: str
    watch: str


class LogLine(BaseModel):
    n: int = Field(description="Counts only the events that this viewer may know of.")
    kind: str
    text: str
    mark: str
    data: dict[str, Any]


class LogPage(BaseModel):
    log: list[LogLine]


class ChatLine(BaseModel):
    n: int = Field(description="Counts only the messages that this viewer may read.")
    channel: str
    player: int
    name: str
    text: str
    marks: list[str]
    at: float


class ChatPage(BaseModel):
    chat: list[ChatLine]


class You(BaseModel):
    role: Literal["player", "spectator", "watcher", "director"]
    player: int | None
    seats: list[str]
    channels: list[str] = Field(description="Where this viewer may write.")


class Clock(BaseModel):
    seconds: int
    deadline: float | None
    paused: bool


class Document(BaseModel):
    """What one viewer may know."""

    status: Literal["lobby", "playing", "finished"]
    version: int
    view: dict[str, Any] | None
    log: list[LogLine]
    actions: list[Offer]
    chat: list[ChatLine]
    result: Result | None
    game: str
    options: dict[str, str | int]
    number: int = Field(description="Which of the table's games this is, from 1.")
    waiting: list[str] = Field(description="The seats that the game waits for.")
    plans: dict[str, Route] = Field(description="By seat, for this viewer's own side only.")
    stopped_plans: dict[str, StoppedPlan] = Field(description="Likewise: those that have stopped to ask.")
    bot_plans: dict[str, BotPlan] = Field(description="Likewise: what its bots are trying to do.")
    sitting_out: SittingOut = Field(description="Spare seats and guesses, for this player alone.")
    you: You
    host: int
    players: list[Person]
    seats: list[Place]
    claims: list[WaitingClaim] = Field(description="Those that wait for the host, who alone is shown them.")
    locked: bool
    clock: Clock
    pace: Literal["live", "slow"]
    webhook: bool = Field(description="Whether the host has set one.")
    director_delay: int | None


class Link(BaseModel):
    code: str
    url: str


class DeviceLink(Link):
    qr: str = Field(description="The URL as a QR code, in a data URI.")


class Links(BaseModel):
    invite: Link | None
    watch: Link | None
    personal: Link | None
    director: Link | None
    replays: dict[int, Link]


class Hint(BaseModel):
    id: str
    label: str
    detail: dict[str, Any]
    args: dict[str, Any]
    reason: str


class GameInfo(BaseModel):
    game: str
    title: str
    options: list[Option]
    seats: list[Seat] = Field(description="With the default options.")
    bots: list[str]


class Cause(BaseModel):
    code: str
    message: str


class Refused(BaseModel):
    error: Cause
