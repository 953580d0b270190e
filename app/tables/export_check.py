"""What an export writes: sound tables as they are, and damaged ones marked, with all that can be read."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from app.store.archive import MoveRecord, Record, TableRecord, Tally, Unreadable, printable_id, validated
from app.store.database import UnusableDatabase
from app.store.transfer import Snapshot
from app.tables.import_check import Entry, first_damage, set_aside_in
from app.tables.model.table import Table


class CheckedExport:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.sound = Tally()
        self.damaged: dict[str, str] = {}  # by id: what cannot be read

    def records(self, table_ids: Iterable[str]) -> Iterator[Record]:
        """Each table is read twice, since its first line says whether it is damaged."""
        for table_id in table_ids:
            with closing(self._standing(table_id)) as rows:
                damage = first_damage(next(rows), rows)
            if damage:
                self.damaged[printable_id(table_id)] = damage
                yield from self._remains(table_id, damage)
                continue
            for record in self._standing(table_id):
                if isinstance(record, Unreadable):
                    raise UnusableDatabase(
                        f"Table {table_id} could be read once, but not twice. Check the disk."
                    )
                self.sound.add(record)
                yield record

    def _standing(self, table_id: str) -> Generator[Entry, None, None]:
        """The table's rows, checked. A move that it went back from is kept if it can be, and is no damage."""
        set_aside: set[tuple[int, int]] = set()
        for row in self._snapshot.read_past_damage(table_id):
            if isinstance(row, MoveRecord) and (row.game, row.seq) in set_aside:
                if not isinstance(kept := _checked(_as_text(row)), Unreadable):
                    yield kept
                continue
            yield (entry := _checked(row))
            if isinstance(entry, TableRecord):  # whose document the reader has found sound by now
                set_aside = set_aside_in(Table.model_validate_json(entry.document))

    def _remains(self, table_id: str, damage: str) -> Iterator[Record]:
        rows = (_checked(_as_text(entry)) for entry in self._snapshot.read_past_damage(table_id))
        own = next(rows)
        if isinstance(own, Unreadable):
            own = TableRecord(id="", revision=0, game=1, document="", at=0)
        yield own.model_copy(update={"id": printable_id(table_id), "damage": damage})
        yield from (row for row in rows if not isinstance(row, Unreadable))


def _checked(entry: Entry) -> Entry:
    return entry if isinstance(entry, Unreadable) else validated(entry)


def _as_text(entry: Entry) -> Entry:
    """One bad byte need not cost the rest of its row."""
    if isinstance(entry, Unreadable):
        return entry
    values = {name: v.decode(errors="replace") if isinstance(v, bytes) else v for name, v in entry}
    mended = {name: v.replace("\0", "\ufffd") for name, v in values.items() if isinstance(v, str)}
    return entry.model_copy(update=mended)
