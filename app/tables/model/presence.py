"""Who is at a table now, across every process."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from app.store.rows import PresenceRow

AWAY_AFTER = 8  # seconds: long enough for a reload, or between polls
GONE_AFTER = 120
WAIT_FOR_OTHERS = 60
SERVER_DEAD_AFTER = 20
WRITE_GAP = 3

Whereabouts = Literal["here", "away", "gone"]


class Presence:
    def __init__(self, table_id: str, server: str, since: float) -> None:
        """`since` is when this server started: nobody counts as gone for the time that it was down."""
        self._table_id = table_id
        self._server = server
        self.since = since
        self.sockets: Counter[int] = Counter()
        self._seen: dict[int, float] = {}
        self._arrived: dict[int, float] = {}
        self._written: dict[int, float] = {}
        self._elsewhere: dict[int, str] = {}
        self._unwritten: set[int] = set()
        self._pages_in_view: Counter[int] = Counter()
        self._looking_until: dict[int, float] = {}  # pages that poll this server
        self._looking_elsewhere_until: dict[int, float] = {}

    def touch(self, player: int, now: float) -> None:
        self._seen[player] = now
        if not self._connected(player) and now - self._written.get(player, 0) >= WRITE_GAP:
            self._unwritten.add(player)

    def connect(self, player: int, now: float) -> None:
        if not self.sockets[player]:
            self._arrived[player] = now
        self.sockets[player] += 1
        self._seen[player] = now
        self._unwritten.add(player)

    def disconnect(self, player: int, now: float) -> None:
        self.sockets[player] -= 1
        self._seen[player] = now
        self._unwritten.add(player)

    def count_page(self, player: int, now: float, *, in_view: bool) -> None:
        """A page with a socket has come into view, or gone out of it."""
        self._pages_in_view[player] += 1 if in_view else -1
        self._looking_until.pop(player, None)
        self._seen[player] = now
        self._unwritten.add(player)

    def note_page_poll(self, player: int, now: float) -> None:
        """A page that is in view has polled."""
        self._looking_until[player] = now + AWAY_AFTER

    def is_looking(self, player: int, now: float) -> bool:
        return self._is_looking_here(player, now) or now < self._looking_elsewhere_until.get(player, 0)

    def last_seen(self, player: int) -> float:
        return self._seen.get(player, 0)

    def gone(self, player: int, now: float) -> bool:
        return self.whereabouts(player, now) == "gone"

    def has_waited(self, player: int, now: float) -> bool:
        """Whether they have sat here long enough for the others to have come, if they were coming."""
        return self.sockets[player] > 0 and now - self._arrived[player] >= WAIT_FOR_OTHERS

    def seen_lately(self, player: int, now: float) -> bool:
        return self._connected(player) or now - self._seen.get(player, 0) < GONE_AFTER

    def whereabouts(self, player: int, now: float) -> Whereabouts:
        seen = self._seen.get(player, 0)
        if self._connected(player) or now - seen < AWAY_AFTER:
            return "here"
        return "away" if now - max(seen, self.since) < GONE_AFTER else "gone"

    def merge(self, rows: Iterable[tuple[PresenceRow, float | None]], now: float) -> None:
        """Take in what the database says, each row with its server's last heartbeat."""
        self._elsewhere, self._looking_elsewhere_until = {}, {}
        for row, heartbeat in rows:
            ours = row.server == self._server
            self._seen[row.player] = max(self._seen.get(row.player, 0), row.at, 0 if ours else heartbeat or 0)
            if row.server and not ours and now - max(heartbeat or 0, row.at) < SERVER_DEAD_AFTER:
                self._elsewhere[row.player] = row.server
            elif self.sockets[row.player] and not ours:
                self._unwritten.add(row.player)  # they closed a tab on another server, but are still here
            if row.looking and not ours:
                seen = self._seen[row.player] if row.server else row.at
                self._looking_elsewhere_until[row.player] = seen + AWAY_AFTER

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    def take_unwritten(self) -> list[PresenceRow]:
        if not self._unwritten:
            return []
        players, self._unwritten = self._unwritten, set()
        self._written.update({player: self._seen[player] for player in players})
        return [
            PresenceRow(
                self._table_id,
                player,
                self._server if self.sockets[player] else None,
                self._seen[player],
                self._is_looking_here(player, self._seen[player]),
            )
            for player in players
        ]

    def rewrite(self, player: int) -> None:
        self._unwritten.add(player)

    def _is_looking_here(self, player: int, now: float) -> bool:
        return self._pages_in_view[player] > 0 or now < self._looking_until.get(player, 0)

    def _connected(self, player: int) -> bool:
        return self.sockets[player] > 0 or player in self._elsewhere
