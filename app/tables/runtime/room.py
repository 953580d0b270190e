"""One table in one process's memory: a cache of its rows, and the sockets that wait on it.

Every change is committed first, and only then taken in and told.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from app.engine.game import Outcome, UnknownFormat
from app.store.rows import NO_FOLLOW_UP, FollowUp, Head, MessageRow, MoveRow, TableRow
from app.store.store import Store
from app.tables.model import damage, pace
from app.tables.model.clock_and_tokens import Sources
from app.tables.model.edit import Edit
from app.tables.model.follow_up import follow_up
from app.tables.model.match import Match, row_for
from app.tables.model.presence import Presence, Whereabouts
from app.tables.model.roster import roster_of
from app.tables.model.table import Table
from app.tables.model.viewer import Viewer, director_ended, identify
from app.tables.refusal import Conflict, Unknown
from app.tables.runtime.loaded_chat import LoadedChat
from app.tables.runtime.lock import OwnedLock

T = TypeVar("T")


def no_such_table() -> Unknown:
    return Unknown("no_such_table", "There is no such table. Check the link, or ask the host for a new one.")


class WentBack(Conflict):
    """What a room had read may have been set aside, so the table needs a new one."""

    def __init__(self) -> None:
        super().__init__("went_back", "This table went back to its last sound move. Open it again.")


class Listener(Protocol):
    """An open socket."""

    player: int | None

    def wake(self) -> None:
        """Something may have changed. Must not block."""


class Room:
    def __init__(
        self,
        row: TableRow,
        store: Store,
        sources: Sources,
        presence: Presence,
        on_change: Callable[["Room", FollowUp | None], None],
    ) -> None:
        """`on_change` is told of every change, with its follow-up if this process made it."""
        self.id = row.id
        self.store = store
        self.sources = sources
        self.presence = presence
        self.lock = OwnedLock()
        self.listeners: list[Listener] = []
        self.match: Match | None = None
        self.chat = LoadedChat(store, row.id)
        self.whereabouts: dict[int, Whereabouts] = {}
        self.used_at = sources.now()
        self.looked_at = 0.0  # when a request or a socket last had it, on this server
        self.closed = False
        self._why_closed: Callable[[], Exception] = no_such_table
        self._on_change = on_change
        self._adopt(damage.read_table(row), row.revision)

    @property
    def head(self) -> Head:
        return Head(self.revision, self.match.seq if self.match else -1, self.chat.last)

    @property
    def last_message(self) -> int:
        return self.chat.last

    def viewer(self, secret: str) -> Viewer:
        if self.closed:
            raise self._why_closed()
        if secret not in self._viewers:
            self._viewers[secret] = identify(self.table, secret, self.sources.now())
        viewer = self._viewers[secret]
        if viewer.role == "director" and self.match and self.match.result:
            raise director_ended()
        return viewer

    async def catch_up(self, head: Head | None = None) -> None:
        """Read whatever other processes have committed."""
        self.lock.assert_held()
        if self.closed:
            raise self._why_closed()
        with self._closing_if_unreadable():
            await self._catch_up(head)

    def try_out(self) -> None:
        """Before its first visitor: raise Damaged if the game was read, and yet cannot be shown."""
        with self._closing_if_unreadable(), damage.reading(self.id, "its saved game"):
            if self.match:
                self.match.try_out(self.table)
        damage.note_sound(self.id)

    @contextmanager
    def _closing_if_unreadable(self) -> Iterator[None]:
        try:
            yield
        except damage.Damaged as error:
            self._close(partial(damage.Damaged, self.id, error.part))
            raise
        except UnknownFormat as error:
            self._close(partial(UnknownFormat, str(error)))
            raise

    def _close(self, why: Callable[[], Exception]) -> None:
        """Its sockets are told why. A stored error would keep the room in memory, through its traceback."""
        self.closed, self._why_closed = True, why
        self.wake()

    async def _catch_up(self, head: Head | None) -> None:
        head = head or (await self.store.heads([self.id])).get(self.id)
        if head is None:
            self._close(no_such_table)
            raise no_such_table()
        if head == self.head and (self.match or not self.table.started):
            return
        known, number = self.head, self.table.number
        unheard = await self.chat.read_unheard(head.message, self.table)
        revision = None
        while True:
            first = known.move + 1 if number == self.table.number else 0
            rows, state = await self._read_moves(number, first)
            # The table is read last, so that nothing is shown to someone who had been cut off by then.
            row = await self.store.table(self.id)
            if row is None:
                raise no_such_table()
            table = self.table if row.revision == self.revision else damage.read_table(row)
            if table.repairs != self.table.repairs:
                self._close(WentBack)
                raise WentBack
            unread_start = table.started and not rows and (self.match is None or self.match.number != number)
            if table.number == number and not unread_start:
                break
            if row.revision == revision:  # so it is no race: the game has no rows
                raise damage.damaged(self.id, "its saved game")
            number, revision = table.number, row.revision
        if table is not self.table:
            self._adopt(table, row.revision)
        if rows:
            with damage.reading(self.id, "its saved game"):
                loaded, rows = table.rules.load(state), damage.standing(table.played[-1], rows)
                damage.check_whole(table, rows, first)
                self._advance(rows, loaded)
        self.chat.take_in(unheard, self.table)
        self._changed(None)

    async def edit(self, change: Callable[[Edit], T], secret: str = "") -> T:
        """Run `change` on a copy of the table, and commit what it did."""
        async with self.lock:
            while True:
                await self.catch_up()
                now = self.sources.now()
                self.presence.merge(await self.store.presence(self.id), now)
                edit = Edit(
                    self.table.model_copy(deep=True), self.match, self.presence, self.sources, now, secret
                )
                answer = change(edit)
                if (edit.table == self.table and not (edit.outcome or edit.told)) or await self._commit_edit(
                    edit
                ):
                    return answer

    async def commit_move(self, row: MoveRow, state: Any) -> bool:
        """False, having caught up, if another process was first."""
        self.lock.assert_held()
        later = follow_up(self.table, self.match, self.table, state, row.at)
        if not await self.store.add_move(row, self.revision, later):
            await self.catch_up()
            return False
        self._advance([row], state)
        self._changed(later)
        return True

    async def commit_message(self, row: MessageRow) -> bool:
        """False if another process was first."""
        self.lock.assert_held()
        if not await self.store.add_message(row):
            return False
        self.chat.hear(row, self.table)
        self._changed(NO_FOLLOW_UP)
        await self.chat.save_index_if_due()
        return True

    def look_around(self) -> None:
        """Wake the listeners if anybody has come or gone."""
        now = self.sources.now()
        whereabouts = {
            p.id: pace.whereabouts(self.table, self.presence, p.id, now) for p in self.table.players
        }
        if whereabouts != self.whereabouts:
            self.whereabouts = whereabouts
            self.wake()

    def wake(self) -> None:
        for listener in self.listeners:
            listener.wake()

    async def _commit_edit(self, edit: Edit) -> bool:
        table, outcome, move = edit.table, edit.outcome, None
        table.drop_orphaned_plans()
        table.drop_orphaned_requests()
        if edit.playing or outcome:
            table.note_holders(self.head.move + 1)
        if roster_of(table) != self.roster:
            table.shown += 1
        if edit.told and self.match:
            outcome = Outcome(self.match.state, edit.told)
        if outcome:
            move = row_for(table.rules, outcome, self.id, table.number, self.head.move + 1, edit.now)
        row = TableRow(self.id, self.revision + 1, table.number, table.model_dump_json(), edit.now)
        state = outcome.state if outcome else self.match and self.match.state
        later = follow_up(self.table, self.match, table, state, edit.now, edit.alert)
        if not await self.store.save_table(row, table.keys() - self.table.keys(), move, later):
            return False
        self._adopt(table, row.revision)
        if outcome and move:
            self._advance([move], outcome.state)
        self._changed(later)
        return True

    async def _read_moves(self, number: int, first: int) -> tuple[list[MoveRow], str]:
        """The rows from `first` on, and the saved state after them."""
        store = self.store
        # A whole game may be a later one than `number`, which the caller finds when it reads the table.
        rows = await (
            store.moves(self.id, number, first, states=True) if first else store.current_game(self.id)
        )
        return rows, rows[-1].state if rows else ""

    def _adopt(self, table: Table, revision: int) -> None:
        if self.match and self.match.number != table.number:
            self.match = None
        self.table, self.revision = table, revision
        self.roster = roster_of(table)
        self.names = {place.id: place.holder for place in self.roster.seats}
        self.has_bots = any(holder.bot for holder in table.seats.values())
        self._viewers: dict[str, Viewer] = {}

    def _advance(self, rows: list[MoveRow], state: Any) -> None:
        if self.match:
            self.match.advance(rows, state)
        else:
            self.match = Match(self.table, rows, state)

    def _changed(self, ours: FollowUp | None) -> None:
        self.used_at = self.sources.now()
        if len(self.whereabouts) != len(self.table.players):
            self.look_around()
        self.wake()
        self._on_change(self, ours)
