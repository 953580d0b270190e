"""Finding the real programs that the tests drive."""

import os
import shutil
from pathlib import Path

import pytest


def _need(found, package):
    if found:
        return str(found)
    message = f"needs {package}: sudo apt-get install {package}"
    return pytest.fail(message) if os.environ.get("CI") == "true" else pytest.skip(message)


def postgres_folder():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return Path(_need(debian[-1] if debian else shutil.which("initdb"), "postgresql")).parent


def chromium():
    # The headless shell is the same engine without a window, and much lighter on two cores.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return _need(
        os.environ.get("FRIDAY_CHROMIUM") or next(filter(None, map(shutil.which, names)), None), "chromium"
    )


def nginx():
    return _need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx-light")


def caddy():
    return _need(shutil.which("caddy"), "caddy")


def pgbouncer():
    return _need(shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer"), "pgbouncer")


def firefox():
    return _need(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox-esr")


def webkit_driver():
    return _need(shutil.which("WebKitWebDriver"), "webkit2gtk-driver")


def xvfb():
    return _need(shutil.which("Xvfb"), "xvfb")
