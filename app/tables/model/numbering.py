"""Finding a viewer's nth line of the log or the chat, without reading the lines before it."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from app.engine.game import Event, Seats
from app.store.rows import MoveRow


class Numbering:
    """Some of a list's items, numbered from 0. Each group holds their positions in the list, in order."""

    def __init__(self, groups: Iterable[Sequence[int]]) -> None:
        self._groups = list(groups)
        self._end = max((group[-1] + 1 for group in self._groups), default=0)

    def __len__(self) -> int:
        return sum(map(len, self._groups))

    def count_before(self, position: int) -> int:
        return sum(bisect_left(group, position) for group in self._groups)

    def last_before(self, position: int | None, most: int) -> list[int]:
        """The positions of the last items before `position`, or of the last of all."""
        found: list[int] = []
        for group in self._groups:
            end = len(group) if position is None else bisect_left(group, position)
            found += group[max(0, end - most) : end]
        return sorted(found)[-most:]

    def page(self, before: int | None, most: int) -> list[tuple[int, int]]:
        """The number and position of the last items before the one numbered `before`."""
        end = len(range(len(self))[:before])
        positions = self.last_before(bisect_left(range(self._end), end, key=self.count_before), most)
        return list(enumerate(positions, end - len(positions)))


class EventKind(NamedTuple):
    audience: Seats | None
    seat: str | None  # whose move it came with
    marked: bool


class LogIndex:
    """Where each event of a game is stored, in eight bytes. Its position counts hidden events too."""

    def __init__(self) -> None:
        self._groups: dict[tuple[Seats | None, str | None, bool], array[int]] = {}
        self._seqs = array("I")

    def add(self, row: MoveRow, event: Event) -> None:
        kind = event.audience, row.seat, bool(event.mark)
        if kind not in self._groups:
            self._groups[kind] = array("I")
        self._groups[kind].append(len(self._seqs))
        self._seqs.append(row.seq)

    def numbering(self, wanted: Callable[[EventKind], bool]) -> Numbering:
        return Numbering(group for kind, group in self._groups.items() if wanted(EventKind(*kind)))

    def locate(self, position: int) -> tuple[int, int]:
        """The `seq` of the event's move, and its place among that move's events."""
        seq = self._seqs[position]
        return seq, position - bisect_left(self._seqs, seq)
