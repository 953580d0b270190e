"""The same friends at a new address, where no browser has its cookie."""

from playwright.sync_api import expect

from tests.browser.party import check_accessible, connected
from tests.client import CAMPERS, Table

FRIENDS = {"Ben": ["yellow"], "Cy": ["green"], "Dee": ["blue"], "Émile": ["brown"], "Max": ["maniac"]}


def test_five_friends_are_back_with_one_link_two_taps_each_and_one_from_the_host(party):
    table = Table(party.server, seats={"Ann": CAMPERS[:1]} | FRIENDS)
    table["Ben"].say("psst", "campers")
    table.host.do("PATCH", "", {"locked": True})
    party.server.sources.skipped += 7 * 24 * 3600
    host, pages = party.page(table.host, phone=True), {}
    link = f"{party.server.url.replace('127.0.0.1', 'localhost')}/join/{table.invite}"
    for name in FRIENDS:
        page = pages[name] = party.stranger(phone=True, viewport={"width": 375, "height": 553})
        page.goto(link)
        mine = page.get_by_role("button", name=f"That’s me: {name}")
        expect(mine).to_be_in_viewport(ratio=1)
        mine.tap()
        expect(page.locator("#claimed")).to_contain_text(name)
    check_accessible(page)
    expect(host.locator("#claims")).to_contain_text(", ".join(FRIENDS))
    host.get_by_role("button", name="Let them all in").tap()
    for name, page in pages.items():
        expect(connected(page).locator(f"#place-{FRIENDS[name][0]}")).to_have_class("mine")
        assert ("psst" in page.content()) == (name != "Max")
        page.context.close()
    assert [player["name"] for player in table.host.look()["players"]] == ["Ann", *FRIENDS]


def test_a_refused_claim_is_told_so_and_can_join_as_new_and_share_the_invite(party):
    table = Table(party.server, seats={"Ann": ["red"], "Ben": ["blue"]}, start=False)
    host, page = party.page(table.host), party.stranger(phone=True)
    page.add_init_script("navigator.share = async (data) => { window.shared = data.url }")
    page.goto(f"/join/{table.invite}")
    page.get_by_role("button", name="That’s me: Ben").tap()
    host.get_by_role("button", name="Refuse: Ben").click()
    expect(page.get_by_role("alert")).to_contain_text("did not let you in")
    page.get_by_label("Your name").fill("Lee")
    page.keyboard.press("Enter")
    connected(page).get_by_role("button", name="Share the invite link").tap()
    assert page.evaluate("shared") == f"{party.server.url}/join/{table.invite}"
    expect(host.get_by_role("button", name="Share the invite link")).to_be_hidden()


def test_someone_who_joined_as_new_by_mistake_finds_their_old_name(party):
    table = Table(party.server, seats={"Ann": ["red"], "Ben": ["blue"]}, start=False)
    page = party.page(table.join("Benny"), phone=True)
    page.get_by_role("link", name="Been here before?").tap()
    expect(page.locator(".known button")).to_have_text(["Ann", "Ben"])
    for method in ("DELETE", "PUT"):
        page.get_by_role("button", name="That’s me: Ben").tap()
        expect(page.locator("#claimed")).to_contain_text("Ben")
        table.host.do(method, f"claims/{table.host.look()['claims'][0]['claim']}")
    expect(connected(page).locator("#people bdi")).to_have_text(["Ann", "Ben"])
    expect(page.locator("#person-2")).to_contain_text("you")
    expect(page.get_by_role("link", name="Been here before?")).to_have_count(0)
