"""Waiting for what must happen, for far longer than it should take."""

import time
from collections.abc import Callable

PATIENCE = 120  # seconds


class Breach(Exception):
    """A promise was broken, and the soak cannot go on."""


def wait_until_none(outstanding: Callable[[], list[str]]) -> None:
    """`outstanding` says what has yet to happen, in words that serve if it never does."""
    give_up = time.monotonic() + PATIENCE
    while left := outstanding():
        if time.monotonic() > give_up:
            raise Breach("\n".join(left))
        time.sleep(0.25)
