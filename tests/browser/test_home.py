"""The home page, and the pages that lead into a table."""

from playwright.sync_api import expect

from tests.browser.party import Party, check_accessible, connected
from tests.client import camp
from tests.serving import Server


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


def test_enter_after_the_password_makes_the_table_that_was_refused_and_back_leads_home(browser, tmp_path):
    database = f"sqlite:///{tmp_path}/friday.sqlite3"
    with Server(database, create_password="sesame") as server, Party(browser, server) as party:
        page = party.stranger(phone=True)
        page.goto("/")
        page.get_by_label("Password").press("Enter")
        expect(page.locator("#games")).to_be_focused(timeout=5000)
        page.get_by_role("button", name="Play now as the campers").tap()
        expect(page.get_by_role("alert")).to_contain_text("needs a password")
        page.wait_for_load_state()
        page.get_by_label("Password").fill("sesame")
        page.keyboard.press("Enter")
        expect(connected(page).locator("#lf-deal")).to_be_visible()
        page.go_back()
        expect(page.locator("#your-tables li")).to_have_count(1)


def test_back_from_a_table_does_not_send_a_refused_name_again(party):
    table, page = camp(party.server, start=False), party.stranger()
    page.goto(f"/join/{table.invite}")
    for name in " ", "Dara":
        with page.expect_navigation():
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")
    connected(page).go_back()
    assert table.id in connected(page).url
