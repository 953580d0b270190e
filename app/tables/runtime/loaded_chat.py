"""A table's chat in memory: its latest messages, and where to find the rest."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.store.chat_index import LONG_CHAT, ChatIndex, StoredAudience, read_index, save_index
from app.store.rows import MessageRow
from app.store.store import Store
from app.tables.model.chat import Audience, Message, audience_of, message_of
from app.tables.model.feed import TAIL, Feed
from app.tables.model.numbering import Numbering
from app.tables.model.table import Table
from app.tables.model.viewer import Viewer


class Unheard(NamedTuple):
    """Messages that the room lacks. Of a long chat: each audience's latest, and the index of them all."""

    rows: Sequence[MessageRow] = ()
    whole: ChatIndex | None = None
    last: int = -1


class LoadedChat(Feed[Audience, Message]):
    def __init__(self, store: Store, table_id: str) -> None:
        super().__init__()
        self.last = -1
        self._store, self._table_id = store, table_id
        self._index: ChatIndex = {}

    async def read_unheard(self, last: int, table: Table) -> Unheard:
        if last <= self.last:
            return Unheard()
        if self.last >= 0 or last < LONG_CHAT:
            return Unheard(await self._store.messages(self._table_id, self.last + 1))
        index = await read_index(self._store.database, self._table_id, last)
        latest = [seq for one in _by_audience(index, table).values() for seq in one.last_before(None, TAIL)]
        return Unheard(await self._store.messages_at(self._table_id, latest), index, last)

    def take_in(self, unheard: Unheard, table: Table) -> None:
        for row in unheard.rows:
            self.hear(row, table)
        if unheard.whole is not None:
            self._index, self.last = unheard.whole, unheard.last
            for audience, numbering in _by_audience(self._index, table).items():
                self.set_count(audience, len(numbering))

    def hear(self, row: MessageRow, table: Table) -> None:
        self.add(audience_of(row, table), message_of(row))
        self._index.setdefault(StoredAudience(row.channel, row.game, row.readers), array("I")).append(row.seq)
        self.last = row.seq

    async def save_index_if_due(self) -> None:
        """For the writer of the last message. An index is written whole, so a vast one is written seldom."""
        if self.last and self.last % (LONG_CHAT * (1 + self.last // 50_000)) == 0:
            await save_index(self._store.database, self._table_id, self._index)

    def readable_by(self, viewer: Viewer, table: Table) -> Numbering:
        return Numbering(
            seqs
            for stored, seqs in self._index.items()
            if audience_of(stored, table).includes(viewer, table.number)
        )


def _by_audience(index: ChatIndex, table: Table) -> dict[Audience, Numbering]:
    """Without the whispers of earlier games, which nobody may read."""
    groups = defaultdict(list)
    for stored, seqs in index.items():
        audience = audience_of(stored, table)
        if audience.game is None or audience.game >= table.number:
            groups[audience].append(seqs)
    return {audience: Numbering(found) for audience, found in groups.items()}
