"""Choosing a camp, on the home page and in the lobby, and seeing all of it."""

from playwright.sync_api import expect

from tests.browser.camp import CAMPERS

UNDER_THE_BUTTONS = """async () => {
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const camera = await import(new URL("camera.js", main));
  const box = document.querySelector(".lf-tools").getBoundingClientRect();
  const radius = 17 * camera.pixelsPerUnit();
  return Array.from({ length: 201 }, (_, n) => String(n + 1)).filter((circle) => {
    const { x, y } = camera.toScreen(circle);
    return x + radius > box.left && x - radius < box.right && y + radius > box.top && y - radius < box.bottom;
  });
}"""


def test_play_now_remembers_its_choices_and_starts_with_them(party):
    page = party.stranger()
    page.goto("/")
    box = page.locator("#game-last-friday")
    box.get_by_role("combobox", name="Camp", exact=True).select_option(label="Coldspur")
    page.reload()
    expect(box.get_by_role("combobox", name="Camp", exact=True)).to_have_value("camp-3")
    box.get_by_role("button", name="Play now as the campers").click()
    expect(page.locator("#lf-board")).to_have_attribute("aria-label", "Map of Camp Coldspur")


def test_the_lobby_shows_each_camp_and_says_what_a_handicap_does(party):
    table = party.table(start=False)
    page = party.page(table.host)
    page.wait_for_function(
        "() => [...document.querySelectorAll('#settings img')].filter((img) => img.naturalWidth).length >= 3"
    )
    page.get_by_role("button", name="Millrace").click()
    page.get_by_role("button", name="Campers +1").click()
    expect(page.locator("#settings")).to_contain_text("A river cuts the camp in two.")
    expect(page.locator("#settings")).to_contain_text("The maniac never has Supernatural Speed.")
    assert table.host.look()["options"].items() >= {"camp": "camp-2", "handicap": -1}.items()


def test_the_maps_buttons_cover_no_circle_of_the_widest_camp_on_a_small_television(party):
    table = party.table(options={"camp": "camp-2"}, seats={"Max": ["maniac"], "Ann": CAMPERS})
    tv = party.watch(table, screen="tv", viewport={"width": 1280, "height": 720})
    assert tv.locator(".lf-tools").is_visible()
    assert tv.evaluate(UNDER_THE_BUTTONS) == []
