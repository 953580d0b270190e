"""A browser that blocks storage still plays."""

import pytest
from playwright.sync_api import expect

from app.engine.registry import GAMES
from tests.browser.party import settling, visit

BLOCK = """for (const store of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, store, { get() { throw new DOMException("Denied", "SecurityError"); } });"""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_with_storage_blocked(party, game):
    page = party.stranger(muted=False)
    page.add_init_script(BLOCK)
    quick = GAMES[game].quick_starts[0]
    party.server.sources.fixed_seed = 1
    visit(page, page.request.post("/", form={"game": f"{game}/{quick.key}", "name": "Ann"}).url)
    page.locator("#mute").click()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    page.locator("#tab-actions").click()
    with settling(page):
        page.locator("#choices button").first.click()
