"""Garbage collection in short pauses, and giving memory back.

Python collects when allocations outrun frees, which on a steady server is seldom. By then so much is new
that, with thousands of sockets, each pause is a tenth of a second. So we collect the new by the clock.
Closed sockets and dropped rooms leave no cycles, so a full collection can wait until there is little to go
through, as there is once an evening's tables have gone.
"""

import asyncio
import ctypes
import gc
import sys
from dataclasses import dataclass

GAP = 0.1  # seconds
ROUNDS_A_CHECK = 50
ROUNDS_BETWEEN_FULL = 6000
SHRINKAGE = 0.9  # of the most blocks since memory was last given back, at which it is again
FEW_BLOCKS = 400_000  # above those of the start: a full collection then takes some 100 ms
MOST_POSTPONEMENTS = 144  # a day


@dataclass
class FullCollections:
    """Which of the chances for a full collection to take."""

    at_start: int
    postponed: int = 0
    fewest: int = 0  # blocks, at any chance since the last collection

    def is_due(self, blocks: int) -> bool:
        """When it is short. A long one only if memory has doubled, which garbage may explain, or daily."""
        blocks -= self.at_start
        self.fewest = min(self.fewest, blocks) if self.postponed else blocks
        due = blocks <= FEW_BLOCKS or blocks >= 2 * self.fewest or self.postponed >= MOST_POSTPONEMENTS
        self.postponed = 0 if due else self.postponed + 1
        return due


def collect_often() -> None:
    """Take over from Python's collector, on the running loop."""
    gc.freeze()
    gc.disable()
    _collect(1, 0, FullCollections(sys.getallocatedblocks()))


def _collect(rounds: int, most: int, full: FullCollections) -> None:
    everything = rounds % ROUNDS_BETWEEN_FULL == 0 and full.is_due(sys.getallocatedblocks())
    gc.collect(2 if everything else 1)
    if rounds % ROUNDS_A_CHECK == 0:
        blocks = sys.getallocatedblocks()
        if blocks < SHRINKAGE * most:
            _give_back()
            most = 0
        most = max(most, blocks)
    asyncio.get_running_loop().call_later(GAP, _collect, rounds + 1, most, full)


def _give_back() -> None:
    """glibc keeps freed pages until it is asked for them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
