"""Running another program for no longer than we live, even if we are killed.

This file runs as a process between the two. It ends the program when its own input closes, which the system
sees to however we end. It has a session of its own, so a signal to our whole group does not stop it first.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

GRACE = 1  # seconds between asking the program to end and killing it
_PR_SET_PDEATHSIG = 1


def start(command: Sequence[str]) -> subprocess.Popen[str]:
    """Both of the program's streams come out of `stdout`. Closing `stdin` ends it."""
    return subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    )


def _die_with_parent() -> None:
    """For when this process is killed too, as by `killall -9 python`."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def _run(command: Sequence[str]) -> None:
    ended = threading.Event()

    def end_after(wait: Callable[[], object]) -> None:
        wait()
        ended.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ended.set())
    try:
        program = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            preexec_fn=_die_with_parent if sys.platform == "linux" else None,
        )
    except OSError as error:
        sys.exit(error.strerror)
    for wait in (program.wait, lambda: os.read(0, 1)):
        threading.Thread(target=end_after, args=(wait,), daemon=True).start()
    ended.wait()
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(GRACE)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # with its children: it may be a script around the real one


if __name__ == "__main__":
    _run(sys.argv[1:])
