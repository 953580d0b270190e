"""`friday serve` as a real process on loopback, which a test may kill and start again."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import httpx

from tests.serving import eventually

ROOT = Path(__file__).parents[1]
FRIDAY = (sys.executable, "-m", "app")
KILLS = int(os.environ.get("FRIDAY_TEST_KILLS", "2"))
LONG_RUN = "FRIDAY_TEST_KILLS" in os.environ


def environment(**variables):
    """Ours, without whatever configures the developer's own server."""
    return {k: v for k, v in os.environ.items() if not k.startswith(("FRIDAY_", "DATABASE_URL"))} | variables


class Process:
    """Stands in for a `Server` in `Table` and `Party`. Its port stays the same when it starts again."""

    def __init__(self, database_url, *flags, command=FRIDAY, cwd=ROOT, **variables):
        self.database_url = database_url
        self.lines = []
        self.url = self.http = None
        self._command, self._cwd = [*command, "serve", *flags], cwd
        self._variables = {
            "DATABASE_URL": database_url,
            "FRIDAY_PORT": "0",
            "FRIDAY_NO_RATE_LIMIT": "1",
            "FRIDAY_BOT_DELAY": "0",
        } | variables

    def __enter__(self):
        self.launch()
        return self

    def __exit__(self, *_):
        self.clear_away()
        assert "Traceback" not in self.output, self.output

    def clear_away(self):
        if self._reader.is_alive():
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._reader.join()
        if self.http:
            self.http.close()

    @property
    def output(self):
        return "".join(self.lines)

    def launch(self):
        self._process = subprocess.Popen(
            self._command,
            cwd=self._cwd,
            env=environment(**self._variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True)
        self._reader.start()
        return self

    def ready(self):
        eventually(self._answers, patience=120)
        return self

    def kill(self, how=signal.SIGKILL):
        """Signal the main process alone. Its children share its output, so when that ends, they all have."""
        self._process.send_signal(how)
        self._reader.join(30)
        assert not self._reader.is_alive(), "a process outlived the server"
        return self._process.wait()

    def children(self):
        listed = subprocess.run(
            ["ps", "-Aww", "-o", "ppid=,pid=,args="], capture_output=True, text=True
        ).stdout
        rows = [line.split(None, 2) for line in listed.splitlines()]
        return [
            int(pid)
            for parent, pid, args in rows
            if int(parent) == self._process.pid and "spawn_main" in args
        ]

    def restart(self):
        self.kill()
        return self.launch().ready()

    def _read(self, output):
        with output:
            for line in output:
                self.lines.append(line)

    def _answers(self):
        assert self._process.poll() is None, self.output
        if not self.url and (found := re.search(r"is at (http://127\.0\.0\.1:(\d+))", self.output)):
            self.url, self._variables["FRIDAY_PORT"] = found.groups()
            self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        with suppress(httpx.TransportError):
            return self.http and self.http.get("/healthz").is_success
        return False
