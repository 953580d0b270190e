"""Garbage collection in short pauses, and giving memory back.

Python collects when allocations outrun frees, which on a steady server is seldom. By then so much is new
that, with thousands of sockets, each pause is a tenth of a second. So we collect the new by the clock.
Closed sockets and dropped rooms leave no cycles, so the long pause of a full collection is seldom needed.
"""

import asyncio
import ctypes
import gc
import sys

GAP = 0.1  # seconds
ROUNDS_A_CHECK = 50
ROUNDS_BETWEEN_FULL = 6000
SHRINKAGE = 0.9  # of the most blocks since memory was last given back, at which it is again


def collect_often() -> None:
    """Take over from Python's collector, on the running loop."""
    gc.freeze()
    gc.disable()
    _collect(1, 0)


def _collect(rounds: int, most: int) -> None:
    gc.collect(1 if rounds % ROUNDS_BETWEEN_FULL else 2)
    if rounds % ROUNDS_A_CHECK == 0:
        blocks = sys.getallocatedblocks()
        if blocks < SHRINKAGE * most:
            _give_back()
            most = 0
        most = max(most, blocks)
    asyncio.get_running_loop().call_later(GAP, _collect, rounds + 1, most)


def _give_back() -> None:
    """glibc keeps freed pages until it is asked for them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
