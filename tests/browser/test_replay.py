"""A replay's analysis, its picture and its address, on a phone."""

from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.party import check_accessible
from tests.client import camp

# As in Safari, but for any number of calls once `strict` is set.
COUNT_ADDRESSES = """
const replace = history.replaceState.bind(history);
window.changes = [];
history.replaceState = (...given) => {
  changes.push(performance.now());
  if (window.strict) throw new DOMException("Too many", "SecurityError");
  replace(...given);
};
"""
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.name, file.type, file.size > 50000]; };
"""
# Draws a long move down the map, and says whether its lower end is level with the note's buttons.
BESIDE_THE_BUTTONS = """async () => {
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const camera = await import(new URL("camera.js", main));
  document.dispatchEvent(new CustomEvent("friday:note", { detail: { played: ["40", "170"] } }));
  for (let frames = 3; frames; frames--) await new Promise(requestAnimationFrame);
  return camera.toScreen("170").y > document.querySelector(".note-buttons").getBoundingClientRect().top;
}"""


@pytest.fixture
def table(party):
    table = camp(party.server, "1")
    table.play(Random(0), moves=70)
    table["Ann"].do("POST", "concede")
    return table


def test_the_turning_points_are_told_and_drawn_and_the_graph_leads_to_a_step(party, table):
    page = party.replay(table, phone=True, viewport={"width": 375, "height": 553})
    page.get_by_role("button", name="Show me").tap()
    analysis = table.host.do("GET", "analysis")
    first, second, _ = analysis["turning_points"]
    expect(page.locator("#note-text")).to_have_text(first["text"])
    expect(page.locator("#lf-note .target.played")).to_have_attribute(
        "data-place", first["drawing"]["played"][-1]
    )
    assert not page.evaluate(BESIDE_THE_BUTTONS)
    check_accessible(page)
    page.get_by_role("button", name="Try it").tap()
    expect(page.locator("#fork-step")).to_have_text(str(first["step"]))
    expect(page.locator(f"#fork [data-seats~={first['seat']}]")).to_be_checked()
    page.keyboard.press("Escape")
    page.locator("#graph .pin", has_text="2").tap()
    expect(page.locator("#note-text")).to_have_text(second["text"])
    box, last = page.locator("#graph").bounding_box(), len(analysis["chances"]) - 1
    page.touchscreen.tap(box["x"] + box["width"] - 1, box["y"] + 1)
    expect(page.locator("body")).to_have_attribute("data-step", f"{last} truth")
    expect(page.locator("#graph")).to_contain_text("maniac 100%")
    expect(page.locator("#lf-note > *")).to_have_count(0)

    page.evaluate(COUNT_ADDRESSES + "0")
    for step in range(12):
        page.locator("#scrub").fill(str(step))
        page.locator(f"body[data-step='{step} truth']").wait_for(state="attached")
    page.wait_for_url("**step=11&*")
    times = page.evaluate("changes")
    assert all(later - earlier > 100 for earlier, later in pairwise(times))
    page.evaluate("window.strict = true")
    page.get_by_role("button", name="One step on").tap()
    page.wait_for_function(f"() => changes.length > {len(times)}")
    assert page.locator("#toasts .toast").count() == 0


def test_one_tap_on_the_result_gives_a_png_by_the_share_sheet_or_as_a_download(party, table):
    page = party.page(table["Ann"], phone=True)
    with page.expect_download() as download:
        page.get_by_role("button", name="Picture to post").tap()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.evaluate(SHARE_SHEET + "0")
    page.get_by_role("button", name="Picture to post").tap()
    assert page.wait_for_function("() => window.shared").json_value() == [
        "last-friday.png",
        "image/png",
        True,
    ]
