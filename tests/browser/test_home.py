"""The home page, and the pages that lead into a table."""

from playwright.sync_api import expect

from tests.browser.party import check_accessible, connected
from tests.client import camp


def test_enter_chooses_no_game_and_a_table_can_be_taken_off_the_list(party):
    page = party.stranger(phone=True)
    page.goto("/")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#games")).to_be_focused()
    page.locator("#game-freddy").get_by_role("button", name="Make a table").click()
    connected(page).go_back()
    expect(page.locator("#your-tables li")).to_have_count(1)
    check_accessible(page)
    page.get_by_role("button", name="off this list").click()
    expect(page.locator("#your-tables")).to_have_count(0)


def test_a_pasted_link_brings_a_twin_back_where_storage_is_blocked(party):
    table, page = camp(party.server, start=False), party.stranger()
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })")
    page.goto(f"/join/{table.invite}).")
    page.get_by_label("Your name").fill("Max")
    page.keyboard.press("Enter")
    tab = connected(page).context.new_page()
    tab.goto(table["Max"].do("GET", "links")["personal"]["url"] + "”…")
    tab.get_by_role("button", name="Continue here").click()
    expect(tab.locator("#seat-maniac")).to_contain_text("Max (you)")
    expect(page.locator("body")).to_have_attribute("data-player", str(table["Max"].id))
