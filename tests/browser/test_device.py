"""The page on a device whose clock is wrong, or that wants to sleep."""

import re
import time

from playwright.sync_api import expect

from tests.browser.party import visit
from tests.client import camp

WAKE_LOCKS = """window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release() { this.released = true; } };
  locks.push(lock);
  return lock;
};"""
# Scripts run a minute after the page was made, as on a slow link.
STALE_STAMP = (
    """document.addEventListener("readystatechange", () => document.body.dataset.now -= 60, { once: true })"""
)


def shows_minutes(page, minutes):
    expect(page.locator("#clock")).to_have_text(re.compile(rf"^{minutes}:[2-5]\d$"))


def test_the_clock_follows_the_server_through_a_slow_load_a_jump_and_sleep(party):
    table = camp(party.server)
    page = party.page(table["Ann"])
    page.add_init_script(STALE_STAMP)
    table.host.do("PATCH", "", {"clock": 600})
    visit(page, page.url)
    shows_minutes(page, 9)

    page.evaluate("() => { const real = Date.now; window.shift = 120_000; Date.now = () => real() + shift; }")
    time.sleep(0.6)  # one tick of the clock
    shows_minutes(page, 9)

    # In sleep, the server's clock and the device's go on while the page's own stands still.
    party.server.sources.skipped += 60
    page.evaluate("shift += 60_000")
    shows_minutes(page, 8)


def test_the_screen_is_kept_on_only_during_a_game(party):
    table = camp(party.server, start=False)
    page = party.page(table["Ann"])
    page.add_init_script(WAKE_LOCKS)
    visit(page, page.url)
    assert page.evaluate("locks") == []

    table.host.do("POST", "start")
    page.wait_for_function("() => window.locks?.length === 1")
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => locks.length === 2 && !locks[1].released")
    table["Max"].do("POST", "concede")
    page.wait_for_function("() => locks.every(lock => lock.released)")
