"""The lobby: its rules, its layout, changing the game, and changing one's name."""

from playwright.sync_api import expect

from app.engine.registry import GAMES
from tests.browser.party import check_accessible, visit
from tests.client import camp

IN_THE_RULES = {
    "freddy": "Hold on to your own",
    "weeping-oaks": "Bella Meyerson",
    "final-girl": "Undo goes back",
    "last-friday": "Circles, dots and clashes",
}


def test_the_rules_and_the_title_follow_the_game(party):
    table = camp(party.server, start=False)
    page = party.watch(table)
    page.get_by_role("button", name="Rules").click()
    for game, words in IN_THE_RULES.items():
        table.host.do("PATCH", "", {"game": game})
        expect(page.locator("#rules")).to_contain_text(words)
        expect(page).to_have_title(f"{GAMES[game].title} · Friday Night")
    check_accessible(page)


def test_the_chat_field_and_the_invite_need_no_scrolling(party):
    page = party.page(camp(party.server, start=False).host)

    def in_sight(selector):
        box = page.locator(selector).bounding_box()
        return box["y"] + box["height"] <= page.locator("#starting").bounding_box()["y"]

    for width, height in [(1024, 600), (1280, 600), (1366, 650), (1440, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        assert in_sight("#say")
    page.set_viewport_size({"width": 375, "height": 553})
    assert in_sight("#invite-link")
    page.locator("#say input[name=text]").evaluate("field => field.scrollIntoView({block: 'nearest'})")
    assert in_sight("#say")


def test_the_host_is_asked_before_a_change_that_could_unseat_others(party):
    table = party.table("freddy", {"players": 4}, {"Ann": ["p1"], "Ben": ["p4"]}, start=False)
    page = party.page(table.host)
    for choice in ("3", "Weeping Oaks"):
        page.locator("#settings").get_by_role("button", name=choice, exact=True).click()
        expect(page.locator("#confirm-text")).to_contain_text("Ben")
        page.get_by_role("button", name="Cancel").click()
    assert table["Ben"].look()["you"]["seats"] == ["p4"]
    page.get_by_role("button", name="Weeping Oaks").click()
    page.locator("#confirm-yes").click()
    expect(page.locator("#poster h1")).to_have_text("Weeping Oaks")


def rename(page, name):
    page.get_by_label("New name").fill(name)
    page.keyboard.press("Enter")


def test_a_player_and_a_spectator_change_their_names(party):
    table = camp(party.server, start=False)
    ben = party.page(table["Ben"])
    ben.get_by_role("button", name="Change my name").click()
    expect(ben.get_by_label("New name")).to_have_value("Ben")
    rename(ben, "x" * 40)
    expect(ben.locator("#rename")).to_contain_text("too long")
    rename(ben, "<i>Benny</i>")
    expect(ben.locator("#person-2 bdi")).to_have_text("<i>Benny</i>")
    expect(ben.locator("#rename")).to_be_hidden()

    table.host.do("POST", "start")
    fan = party.stranger()
    visit(fan, fan.request.post(f"/watch/{table.watch}", form={"name": "Fna"}).url)
    fan.locator("#tab-table").click()
    fan.get_by_role("button", name="Change my name").click()
    rename(fan, "Fan")
    expect(ben.locator("#person-4 bdi")).to_have_text("Fan")
