"""Garbage collection in short pauses.

Python collects when allocations outrun frees, which on a steady server is seldom. By then so much is new
that, with thousands of sockets, each pause is a tenth of a second. So we collect the new by the clock.
"""

import asyncio
import gc
import sys

GAP = 0.1  # seconds
GROWTH = 1.25  # since the last full collection, at which there is another
ROUNDS_A_CHECK = 50
ROUNDS_AT_MOST = 6000  # between full collections


def collect_often() -> None:
    """Take over from Python's collector, on the running loop."""
    gc.freeze()
    gc.disable()
    _collect(0, sys.getallocatedblocks())


def _collect(rounds: int, settled: int) -> None:
    rounds += 1
    grown = rounds % ROUNDS_A_CHECK == 0 and sys.getallocatedblocks() > GROWTH * settled
    if grown or rounds == ROUNDS_AT_MOST:
        gc.collect()
        rounds, settled = 0, sys.getallocatedblocks()
    else:
        gc.collect(1)
    asyncio.get_running_loop().call_later(GAP, _collect, rounds, settled)
