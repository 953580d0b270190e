"""The big screen, through a table's life."""

from playwright.sync_api import expect

from tests.browser.party import connected
from tests.client import camp


def test_it_can_always_be_left_and_shows_no_secret_link_or_lobby_whisper(party):
    table = camp(party.server)
    table["Max"].do("PUT", "links/director", {"delay": 0})
    director = table["Max"].do("GET", "links")["director"]["code"]
    assert director not in party.page(table["Max"], screen="tv").content()

    tv = party.page(table["Ben"], screen="tv", viewport={"width": 1280, "height": 720})
    leave = tv.get_by_role("link", name="Leave the big screen")
    leave.click(trial=True)
    expect(tv.locator("[data-own-link]")).to_have_count(0)

    table["Max"].do("POST", "concede")
    expect(tv.locator("#result")).to_be_visible()
    leave.click(trial=True)

    table.host.do("POST", "rematch")
    tv.locator("body.in-lobby[data-link=live]").wait_for()
    table["Ben"].say("psst", "campers")
    table["Ben"].say("hello")
    expect(tv.locator("#chat .said")).to_have_text(["hello"])
    expect(tv.locator("[data-own-link]")).to_have_count(0)
    leave.click()
    expect(connected(tv).locator("#chat .said")).to_have_text(["psst", "hello"])
