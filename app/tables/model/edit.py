"""One attempt at changing a table. It works on a copy, and is run again if it loses a race."""

from dataclasses import dataclass, field
from typing import Any

from app.engine.game import Event, Outcome
from app.tables.model import pace
from app.tables.model.clock_and_tokens import Sources
from app.tables.model.follow_up import Alert
from app.tables.model.match import Match
from app.tables.model.presence import Presence
from app.tables.model.table import Player, Table
from app.tables.model.viewer import identify
from app.tables.refusal import Conflict, Forbidden


@dataclass
class Edit:
    table: Table
    match: Match | None
    presence: Presence
    sources: Sources
    now: float
    secret: str = ""  # the asker's
    told: list[Event] = field(default_factory=list)
    outcome: Outcome[Any] | None = None  # a set-up or a concession, committed with the change
    alert: Alert | None = None  # likewise

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.result is None

    def person(self) -> Player:
        """The asker, who must have given a name."""
        viewer = identify(self.table, self.secret)
        if viewer.player is None:
            raise Forbidden("read_only", "A spectator link only lets you watch.")
        return self.table.player(viewer.player)

    def player(self) -> Player:
        """The asker, who must have been invited to play."""
        person = self.person()
        if person.spectator:
            raise Forbidden(
                "spectator", "Spectators can only watch and chat. Ask the host for the invite link."
            )
        return person

    def host(self, doing: str) -> Player:
        player = self.player()
        if player.id != self.table.host:
            raise Forbidden("not_host", f"Only the host can {doing}.")
        return player

    def need_lobby(self) -> None:
        if self.table.started:
            raise Conflict("started", "This game has already started.")

    def need_play(self) -> Match:
        if self.match is None or self.match.result:
            raise Conflict("not_playing", "No game is under way.")
        return self.match

    def gone(self, player: int) -> bool:
        """Whether the host may take over this player: free their seats, or grant a claim to be them."""
        return pace.gone(self.table, self.presence, player, self.now)

    def tell(self, text: str) -> None:
        """Announce the change in the log of the game under way, if there is one."""
        if self.playing:
            self.told.append(Event("table", text))
