"""The system's Firefox and WebKit, through WebDriver. Playwright drives only its own builds."""

import json
import os
import signal
import subprocess
from base64 import b64decode
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests import programs
from tests.postgres import free_port
from tests.serving import eventually

WIDTH, HEIGHT = 1280, 720


def press_at(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def running(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def once_up(attempt):
    def tried():
        with suppress(OSError, httpx.TransportError):
            return attempt()

    return eventually(tried, patience=120)


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(120))).get("id") != asked:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        asked = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        reply = self._call("script.evaluate", target={"context": self._tab}, **asked)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press(self, x, y):
        self._call("input.performActions", context=self._tab, actions=press_at(x, y))

    def set_cookie(self, name, value):
        cookie = {"name": name, "value": {"type": "string", "value": value}, "domain": "127.0.0.1"}
        self._call("storage.setCookie", cookie=cookie)

    def screenshot(self):
        return b64decode(self._call("browsingContext.captureScreenshot", context=self._tab)["data"])


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, ""
        self._session = "/" + self._call("", capabilities={})["sessionId"]
        self._call("/window/rect", width=WIDTH, height=HEIGHT)

    def _call(self, path, **body):
        response = self._http.post(f"/session{self._session}{path}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def go(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def press(self, x, y):
        self._call("/actions", actions=press_at(x, y))

    def set_cookie(self, name, value):
        self._call("/cookie", cookie={"name": name, "value": value, "path": "/", "sameSite": "Lax"})

    def screenshot(self):
        return b64decode(self._http.get(f"/session{self._session}/screenshot").json()["value"])


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);')
    port, variables = free_port(), {"HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    command = [programs.firefox(), "--headless", "--profile", folder, "--remote-debugging-port", str(port)]
    with (
        running([*command, "--window-size", f"{WIDTH},{HEIGHT}"], env=os.environ | variables),
        once_up(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None)) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def webkit(folder):
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    port, driver = free_port(), programs.webkit_driver()
    screen = [programs.xvfb(), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with running(screen, stdout=subprocess.PIPE, text=True) as display:
        variables = {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
            "no_proxy": "*",
        }
        with (
            running([driver, f"--port={port}"], env=os.environ | variables),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
        ):
            once_up(lambda: http.get("/status"))
            yield WebKit(http)
