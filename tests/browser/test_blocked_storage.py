"""A browser that blocks storage still plays."""

import pytest
from playwright.sync_api import expect

from app.engine.registry import GAMES
from tests.browser.party import connected, settling, visit
from tests.client import camp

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


def test_a_whisper_outlasts_a_reload_and_a_start_with_storage_blocked(party):
    table = camp(party.server, start=False)
    page = party.page(table["Ben"])
    page.add_init_script(BLOCK)
    whisper, field = page.get_by_label("Whisper to the campers"), page.get_by_label("Message", exact=True)
    page.reload()
    whisper.check()
    page.reload()
    expect(connected(page).get_by_label("Whisper to the campers")).to_be_checked()
    field.fill("go le")
    table.host.do("POST", "start")
    page.locator("body.in-game[data-link=live]").wait_for()
    expect(whisper).to_be_checked()
    expect(field).to_have_value("go le")
