"""A real server on loopback, in a thread, with a clock and a seed that a test can set."""

import os
import threading
import time
from random import Random

import httpx
import uvicorn
from jinja2 import StrictUndefined

from app.settings import Settings
from app.store.database import parse_url
from app.store.migrate import migrate
from app.tables.model.clock_and_tokens import Sources
from app.web.server.process import configure, listen


def eventually(check, patience=30):
    """The first true result of `check`."""
    give_up = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return result


class TestSources(Sources):
    __test__ = False

    def __init__(self):
        self.reset()

    def reset(self):
        """Seeds follow from the test's name and FRIDAY_TEST_SEED, and a failing test's output names them."""
        self.skipped = 0  # seconds added to the clock
        self.fixed_seed = None
        test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]
        start = f"{os.environ.get('FRIDAY_TEST_SEED', '0')} {test}"
        self._seeds = Random(start)
        if test:
            print(f"The server's seeds come from Random({start!r}).")

    def now(self):
        return super().now() + self.skipped

    def seed(self):
        return self._seeds.getrandbits(128) if self.fixed_seed is None else self.fixed_seed


class FixedSources(Sources):
    """A clock that stands still, and the same ids every time."""

    def __init__(self):
        self._rng = Random(0)

    def now(self):
        return 1_800_000_000.0

    def seed(self):
        return 13

    def table_id(self):
        return self._rng.randbytes(6).hex()

    def code(self):
        return self._rng.randbytes(11).hex()

    def token(self):
        return self._rng.randbytes(22).hex()[:43]


class Server:
    def __init__(self, database_url, sources=None, port=0, **settings):
        migrate(parse_url(database_url))
        self._listener = listen("127.0.0.1", port)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = database_url
        self.sources = sources or TestSources()
        self.settings = Settings(**{"port": self.port, "no_rate_limit": True, "bot_delay": 0} | settings)
        self.settings.database_url = database_url
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self._server = uvicorn.Server(configure(self.settings, self.sources))
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],), daemon=True)

    def __enter__(self):
        self._thread.start()
        eventually(lambda: self._server.started or not self._thread.is_alive())
        assert self._server.started
        # Players get a blank for a misspelt name in a template; a test gets an error.
        self.site.templates.environment.undefined = StrictUndefined
        return self

    @property
    def site(self):
        app = self._server.config.loaded_app
        while not hasattr(app, "state"):
            app = app.app
        return app.state.site

    @property
    def runtime(self):
        return self.site.runtime

    @property
    def loop(self):
        return self._server.servers[0].get_loop()

    def __exit__(self, *_):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()
