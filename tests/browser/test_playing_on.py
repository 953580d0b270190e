"""After the game, on a phone: the record, and playing on from a step of the replay."""

from random import Random

from playwright.sync_api import expect

from tests.browser.party import check_accessible, connected
from tests.client import camp, offered


def test_a_loser_goes_from_the_record_to_the_replay_and_plays_on_from_a_step(party):
    table = camp(party.server, "1")
    table.play(Random(1), until=lambda seen: seen["view"]["round"] == 2 and offered(seen, "move"))
    table["Ann"].do("POST", "concede")
    page = party.page(table["Ann"], phone=True, viewport={"width": 375, "height": 553})
    page.locator("#tab-table").tap()
    page.get_by_role("link", name="Standings and record").tap()
    expect(page.locator("#past-games h3")).to_have_text("Max won")
    expect(page.locator("#standings tbody tr").first).to_contain_text("Won as maniac: 1")
    check_accessible(page)
    page.get_by_role("link", name="Replay of game 1").tap()
    page.get_by_label("Step", exact=True).press("End")
    page.get_by_role("button", name="Play from here").tap()
    page.locator("#fork").get_by_label("Campers").check()
    page.get_by_label("Your name").fill("Ann")
    check_accessible(page)
    page.get_by_role("button", name="Play against bots").tap()
    expect(connected(page).locator("body")).to_have_attribute("data-turn", "")
    assert table.id not in page.url
    expect(page.locator("#log")).to_contain_text("goes on from step")


def test_whoever_plays_on_with_friends_is_shown_the_way_to_the_invite(party):
    table = camp(party.server, "1")
    table.play(Random(1), moves=3)
    table["Ann"].do("POST", "concede")
    page = party.replay(table, phone=True, viewport={"width": 375, "height": 553})
    page.get_by_role("button", name="Play from here").tap()
    page.locator("#fork").get_by_label("The maniac").check()
    page.get_by_role("button", name="Invite friends").tap()
    connected(page).locator("#notice").get_by_role("button", name="Invite").tap(timeout=5000)
    expect(page.get_by_role("button", name="Copy the invite link")).to_be_in_viewport(ratio=1)
