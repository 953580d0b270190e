"""What is typed reaches only those it was written for, and old talk stays within reach."""

from playwright.sync_api import expect

from tests.browser.party import check_accessible, connected, visit
from tests.client import CAMPERS, camp

WHISPER = "Whisper to the campers"


def field(page):
    return page.get_by_label("Message", exact=True)


def arrive(page, place):
    page.locator(f"body.in-{place}[data-link=live]").wait_for()


def heard(person):
    return [(message["channel"], message["text"]) for message in person.look()["chat"]]


def test_a_whisper_outlasts_a_reload_and_a_start_and_waits_after_a_rematch(party):
    table = camp(party.server, start=False)
    ben = party.page(table["Ben"])
    ben.get_by_label(WHISPER).check()
    visit(ben, ben.url)
    expect(ben.get_by_label(WHISPER)).to_be_checked()
    expect(field(ben)).to_have_accessible_description("Only the campers read this: you, Ann")

    field(ben).fill("go le")
    table.host.do("POST", "start")
    arrive(ben, "game")
    ben.keyboard.type("ft\n")
    expect(field(ben)).to_have_value("")
    assert (heard(table["Ann"]), heard(table["Max"])) == ([("campers", "go left")], [])

    field(ben).fill("Max is easy to read")
    table["Max"].do("POST", "concede")
    table.host.do("POST", "rematch")
    arrive(ben, "lobby")
    assert set(table["Max"].look()["you"]["seats"]) & set(CAMPERS)
    field(ben).press("Enter")
    expect(ben.locator("#toasts")).to_contain_text("Not sent")
    expect(field(ben)).to_have_value("Max is easy to read")
    assert heard(table["Max"]) == []


def test_a_draft_whose_channel_has_gone_waits_for_its_writer_to_choose(party):
    table = camp(party.server, start=False)
    ben = party.page(table["Ben"])
    ben.get_by_label(WHISPER).check()
    field(ben).fill("psst")
    table.host.do("PATCH", "", {"game": "freddy"})
    expect(field(ben)).to_have_accessible_description("Its readers have changed. Choose again.")
    visit(ben, ben.url)
    field(ben).press_sequentially("!\n")
    expect(ben.locator("#toasts")).to_contain_text("Not sent")
    assert heard(table["Max"]) == []
    ben.get_by_role("radio", name="Everyone").check()
    field(ben).press("Enter")
    expect(field(ben)).to_have_value("")
    assert heard(table["Max"]) == [("table", "psst!")]


def test_spectators_are_told_that_players_can_read_them(party):
    table = camp(party.server, start=False)
    fan = party.watch(table)
    fan.get_by_label("Your name").fill("Fan")
    fan.keyboard.press("Enter")
    expect(field(fan)).to_have_accessible_description("Spectators read this")
    expect(connected(fan).get_by_text("Any player can read the spectators’ chat")).to_be_visible()


def test_old_messages_are_paged_back_as_they_first_looked(party):
    table = camp(party.server, start=False)
    ann = party.page(table["Ann"])
    table["Ben"].say("<b>try</b> 42", "campers")
    expect(ann.locator("#chat-0")).to_be_visible()
    first = ann.locator("#chat-0").evaluate("line => line.outerHTML")
    for n in range(42):
        table[("Ann", "Ben", "Max")[n % 3]].say(f"line {n}")

    visit(ann, ann.url)
    expect(ann.locator("#chat-0")).to_have_count(0)
    ann.get_by_role("button", name="Earlier messages").click()
    expect(ann.locator("#chat li")).to_have_count(43)
    assert ann.locator("#chat-0").evaluate("line => line.outerHTML") == first
    expect(ann.locator("#chat-0 .said")).to_have_text("<b>try</b> 42")
    expect(ann.locator("#earlier-chat")).to_be_hidden()
    check_accessible(ann)

    visit(ann, f"{ann.url}?screen=tv")
    ann.get_by_role("button", name="Earlier messages").click()
    expect(ann.locator("#chat .said")).to_have_text([f"line {n}" for n in range(42)])


def test_a_page_that_has_not_heard_of_the_rematch_whispers_to_nobody(party):
    table, ben = camp(party.server), party.stranger()
    ben.route_web_socket("**/live?*", lambda socket: None)
    ben.route("**/poll?*", lambda route: route.abort())
    ben.context.add_cookies([{"name": "friday_token", "value": table["Ben"].token, "url": party.server.url}])
    ben.goto(f"/t/{table.id}")
    ben.locator("#tab-chat").click()
    ben.get_by_label(WHISPER).check()
    table["Max"].do("POST", "concede")
    table.host.do("POST", "rematch")
    field(ben).press_sequentially("psst\n")
    expect(ben.locator("#toasts")).to_contain_text("Not sent: a rematch")
    expect(field(ben)).to_have_value("psst")
    assert heard(table["Max"]) == []
