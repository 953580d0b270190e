"""Choosing a camp, on the home page and in the lobby, and seeing all of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.camp import CAMPERS, Hands, asked, hurry

# The places that are out of sight or under the map's buttons, as it stands or when the camera follows each.
HIDDEN = """async following => {
  for (let frames = 3; frames; frames--) await new Promise(requestAnimationFrame);
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const [camera, map] = await Promise.all(["camera.js", "map.js"].map(name => import(new URL(name, main))));
  const box = document.querySelector(".lf-tools").getBoundingClientRect();
  const radius = map.CIRCLE_RADIUS * camera.pixelsPerUnit();
  const hidden = place => {
    const { x, y } = camera.toScreen(place);
    return !camera.sees(place) || (x + radius > box.left && y - radius < box.bottom);
  };
  if (!following) return map.stops().filter(hidden);
  return map.stops().filter(place => map.at(place).x > map.WIDTH - 200).filter(place => {
    camera.frame([place], false);
    return hidden(place);
  });
}"""
SMALL_TELEVISION = {"width": 1280, "height": 720}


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


@pytest.mark.parametrize("camp", ["camp-2", "camp-3"], ids=["widest", "tallest"])
def test_a_camp_is_whole_on_a_small_television_and_never_under_the_maps_buttons(party, camp):
    table = party.table(options={"camp": camp}, seats={"Max": ["maniac"], "Ann": CAMPERS}, seed=1)
    hurry(table, asked("walk"))
    assert party.watch(table, screen="tv", viewport=SMALL_TELEVISION).evaluate(HIDDEN) == []

    page = party.page(table["Ann"], viewport={"width": 375, "height": 553}, has_touch=True)
    Hands(page, table["Ann"]).clear_cards()
    assert page.evaluate(HIDDEN, True) == []
    page.set_viewport_size(SMALL_TELEVISION)
    assert page.evaluate(HIDDEN) == []
