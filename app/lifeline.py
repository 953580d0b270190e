"""Ending a child process when its parent ends, even by SIGKILL, which lets the parent tell nobody."""

import multiprocessing
import threading
from collections.abc import Callable


def when_orphaned(end: Callable[[], object]) -> None:
    """Call `end`, in a thread, once the parent has gone. In a main process this does nothing."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            end()

        threading.Thread(target=watch, daemon=True).start()
