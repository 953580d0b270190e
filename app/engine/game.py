"""What every game offers. docs/adding-a-game.md explains how the parts fit."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import TypeAdapter

if TYPE_CHECKING:
    from app.engine.guessing import Guessing
    from app.engine.plans import Planner

S = TypeVar("S")
V = TypeVar("V")

Seats = frozenset[str]
Options = Mapping[str, str | int]
Args = Mapping[str, Any]

UNDO = "undo"
LEVEL = "level"


class MalformedAction(ValueError):
    """The arguments have the wrong shape. The message is shown to the player."""


class IllegalAction(ValueError):
    """The rules forbid it. The message is shown to the player, so it rests only on what they know."""


class NotOffered(IllegalAction):
    """The action is not among the seat's choices now."""


class BadOptions(ValueError):
    """The game has no such option, or the option no such value."""


class UnknownFormat(ValueError):
    """The state was saved by a newer version."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A place in a game. Seats of one side keep no secrets from each other; one player may hold several."""

    id: str
    name: str
    side: str
    blurb: str = ""
    letter: str = ""  # on its badge in the lobby, in place of its number
    colour: str = "#9db4d0"


@dataclass(frozen=True, slots=True)
class Choice:
    value: str | int
    label: str
    blurb: str = ""
    picture: str = ""  # a file below static/


@dataclass(frozen=True, slots=True)
class Option:
    """A setting that the host picks in the lobby. One that is not `listed` is set only by a quick start."""

    key: str
    label: str
    choices: tuple[Choice, ...]
    default: str | int
    listed: bool = True


@dataclass(frozen=True, slots=True)
class QuickStart:
    """A button on the home page that seats the player in `seats`, bots in the rest, and starts.

    `choosable` is what the player may set first: the keys of options, and LEVEL for the bots' level.
    """

    key: str
    label: str
    seats: tuple[str, ...]
    options: Options = field(default_factory=dict)
    level: str = "normal"
    choosable: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Action:
    """Something that a seat may do now.

    `key` tells it from the seat's other actions, using letters, digits and `_.:-` only. `detail` is plain
    JSON for screens and bots (a route, a card). `args` names and describes the arguments that it takes, all
    optional. A `shared` action is a team's choice: it is offered to each seat of the side, and the table
    passes it to one of them.
    """

    seat: str
    kind: str
    key: str
    label: str
    detail: Mapping[str, Any] = field(default_factory=dict)
    args: Mapping[str, str] = field(default_factory=dict)
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Event:
    """A line of the log.

    `audience` is the seats that may know of it: None for everybody, spectators included, and empty for
    nobody until the game is over. `mark` titles a moment worth a pause and a stop in the replay ("Kill").
    """

    kind: str
    text: str
    audience: Seats | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    mark: str = ""

    def reaches(self, seats: Seats) -> bool:
        return self.audience is None or not self.audience.isdisjoint(seats)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[S]):
    """The state after an action, and what happened.

    `witnesses` is the seats that can tell that anything happened at all; None is everybody. The others are
    sent nothing, and their version number stands still.
    """

    state: S
    events: Sequence[Event] = ()
    witnesses: Seats | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """Whom the game waits for. This is public. `key` stays the same through a whole turn and then changes."""

    key: str
    seats: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Result:
    """`winners` are seats. `sides` is what a simulation counts the win under; it may name a non-player."""

    winners: tuple[str, ...]
    sides: tuple[str, ...]
    summary: str


@dataclass(frozen=True, slots=True)
class SeatRecord:
    """What a finished game adds to a seat's standing. `side` completes "won as …"."""

    side: str
    counts: Mapping[str, int] = field(default_factory=dict)


class Game(ABC, Generic[S, V]):
    """The rules of one game, over a state `S` that only the server sees and a view `V` that anyone may."""

    id: str
    title: str
    tagline: str
    players: str  # for the home page: "2 to 6 players"
    minutes: str  # likewise: "30 minutes"
    state_type: type[S]
    view_type: type[V]
    joins_names = False  # whether pages say "Ann the Medium", of bots too, for the events' "the Medium"
    state_format: int = 1
    options: tuple[Option, ...] = ()
    quick_starts: tuple[QuickStart, ...] = ()
    slow_options: Options = MappingProxyType({})  # what the lobby suggests for a game played over days
    director: str | None = None  # the seat that may issue a link to `directors_view`
    planner: "Planner[V] | None" = None  # gives the game routes and standing orders
    guessing: "Guessing[V] | None" = None  # something to do for those who sit out

    @abstractmethod
    def seats(self, options: Options) -> tuple[Seat, ...]:
        """The seats that must be filled, in turn order."""

    @abstractmethod
    def setup(self, options: Options, seed: int) -> Outcome[S]:
        """The opening state. `options` is complete and checked."""

    @abstractmethod
    def actions(self, state: S, seat: str) -> Sequence[Action]:
        """What `seat` may do now, in an order and with labels that follow from its view alone."""

    @abstractmethod
    def apply(self, state: S, action: Action, args: Args) -> Outcome[S]:
        """Carry out an action that `actions` offered, leaving `state` untouched.

        Empty `args` always work. Others may raise MalformedAction or IllegalAction.
        """

    @abstractmethod
    def view(self, state: S, seats: Seats) -> V:
        """What the holder of `seats` knows. No seats is a spectator."""

    def truth(self, state: S, seats: Seats) -> V:
        """For the replay of a finished game: the view of all the `seats`, and anything that none knew."""
        return self.view(state, seats)

    @abstractmethod
    def turn(self, state: S) -> Turn:
        """Whom the game waits for. Seats outside it may still have optional actions."""

    @abstractmethod
    def result(self, state: S) -> Result | None:
        """None until the game is over."""

    def audience(self, seats: Seats) -> Seats:
        """The widest set of seats with the same view as `seats`, so that a team's view is made once."""
        return seats

    def bot_view(self, state: S, seat: str) -> V:
        """The seat's view for a bot. It may add what follows from that view but an option hides."""
        return self.view(state, frozenset({seat}))

    def hint_view(self, state: S, seat: str) -> V:
        """What a hint is worked out from. It leaves out any deduction that is the player's own to make."""
        return self.bot_view(state, seat)

    def directors_view(self, state: S, delay: int) -> V:
        """The spectator's view plus the director's own confirmed moves, `delay` rounds late."""
        return self.view(state, frozenset())

    def components(self, view: V) -> object:
        """The boards and cards that this game began with, for templates. All of it is public."""
        return None

    def sits_out(self, view: V, seat: str) -> bool:
        """Whether the seat has no turns to take for a good while, so that its player is offered another."""
        return False

    def characters(self, view: V) -> Mapping[str, str]:
        """What events call the seats, each name to its seat, alike for all. Empty for their own names."""
        return {}

    def folds_into(self, event: Event) -> str:
        """For a line of little news: how the one line ends that lists all who did the like in a round."""
        return ""

    def note_on(self, event: Event) -> str:
        """A sentence that a page shows under the event's own, from its `data`."""
        return ""

    def why_not(self, state: S, seat: str, key: str) -> str:
        """The rule that keeps an action from being offered, if one can be named from the seat's view."""
        return ""

    def overtaken(self, state: S, seat: str, key: str) -> str:
        """Where seats move at once: what another has done that keeps this action from being offered."""
        return ""

    def is_only_answer(self, state: S, action: Action) -> bool:
        """For a seat's one action: whether everybody can tell that it is, so that haste shows nothing."""
        return False

    def when_late(self, state: S, seat: str) -> Action | None:
        """What a seat does when its clock runs out. None leaves that to a bot."""
        return None

    def may_concede(self, options: Options) -> bool:
        return False

    def concede(self, state: S, side: str) -> Outcome[S]:
        """End the game with a loss for `side`. Called only where `may_concede`."""
        raise IllegalAction("This game cannot be conceded. Leave your seat to a bot instead.")

    def reshuffled(self, state: S, seed: int, log: Sequence[Event]) -> S:
        """The same position in every view, with all that has yet to be drawn or rolled drawn afresh.

        `log` is every event that led to it.
        """
        return state

    def record_of(self, state: S, seat: Seat) -> SeatRecord:
        """Called only for a finished game."""
        return SeatRecord(seat.side)

    def tally(self, state: S) -> Mapping[str, Sequence[str]]:
        """Labels for a simulation to count from a finished game, by heading."""
        return {}

    def headings(self) -> Mapping[str, Sequence[str]]:
        """The labels of `tally` that a simulation reports even when their count is nought."""
        return {}

    def upgrade(self, state: dict[str, Any], found: int) -> dict[str, Any]:
        """Turn a saved state of format `found` into one of format `found + 1`."""
        raise UnknownFormat(f"{self.title} has no upgrade from format {found}.")

    @property
    def package(self) -> str:
        """The name of its packages, and of its template and static folders."""
        return self.id.replace("-", "_")

    def settle(self, given: Mapping[str, object]) -> dict[str, str | int]:
        """Check options and fill in the defaults. A number and its text are the same value."""
        known = {option.key: option for option in self.options}
        settled = {option.key: option.default for option in self.options}
        for key, value in given.items():
            if key not in known:
                offered = ", ".join(known) or "none"
                raise BadOptions(f"{self.title} has no option {key[:40]!r}. Its options: {offered}.")
            values = {str(choice.value): choice.value for choice in known[key].choices}
            if str(value) not in values:
                raise BadOptions(f"The option {key!r} must be one of: {', '.join(values)}.")
            settled[key] = values[str(value)]
        return settled

    def play(
        self, state: S, seat: str, key: str, args: Args | None = None, offered: Sequence[Action] | None = None
    ) -> Outcome[S]:
        """The one way in for an action: carry out the one that `seat` names by `key`, if it is on offer.

        A caller that has the seat's `actions` already, or has narrowed them, passes them as `offered`.
        """
        offered = self.actions(state, seat) if offered is None else offered
        action = next((action for action in offered if action.key == key), None)
        if action is None:
            raise NotOffered(self.why_not(state, seat, key) or "That is not one of your choices now.")
        if unknown := sorted(set(args or ()) - set(action.args)):
            raise MalformedAction(f"This action takes no argument called {unknown[0][:40]!r}.")
        return self.apply(state, action, args or {})

    def save(self, state: S) -> str:
        return f'{{"format":{self.state_format},"state":{self._states.dump_json(state).decode()}}}'

    def load(self, text: str) -> S:
        """The inverse of `save`, for this format and each older one."""
        saved = json.loads(text)
        if saved["format"] > self.state_format:
            raise UnknownFormat(f"This game of {self.title} was saved by a newer version of Friday Night.")
        state = saved["state"]
        for found in range(saved["format"], self.state_format):
            state = self.upgrade(state, found)
        return self._states.validate_json(json.dumps(state))

    def show(self, view: V) -> Any:
        """A view as plain JSON, for the API."""
        return self._views.dump_python(view, mode="json")

    @cached_property
    def _states(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)

    @cached_property
    def _views(self) -> TypeAdapter[V]:
        return TypeAdapter(self.view_type)


AnyGame = Game[Any, Any]
