"""The camera that the games share keeps its subject out from under whatever covers the board."""

import pytest

from app.engine.freddy import GAME
from app.engine.game import Outcome
from tests.browser.camp import CAMPERS, asked, hurry
from tests.freddy.position import position

SMALL_PHONE = {"phone": True, "viewport": {"width": 390, "height": 664}}

# Whether the middle of something is inside the board's window and above a cover.
CLEAR = """([subject, port, cover]) => {
  const box = selector => document.querySelector(selector)?.getBoundingClientRect();
  const [it, window, over] = [subject, port, cover].map(box);
  if (!it) return false;
  const [x, y] = [it.x + it.width / 2, it.y + it.height / 2];
  return x > window.left && x < window.right && y > window.top && y < Math.min(window.bottom, over.top);
}"""
LOWEST_CIRCLE = """async () => {
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const map = await import(new URL("map.js", main));
  return map.circles().sort((a, b) => map.at(b).y - map.at(a).y)[0];
}"""
ADD_COVER = """() => {
  const cover = Object.assign(document.createElement("div"), { id: "cover" });
  cover.dataset.coversBoard = "";
  cover.style.cssText = "position: absolute; inset: 40% 0 0";
  document.querySelector("#night").append(cover);
}"""
SETTLED = """async selector => {
  for (let frames = 4; frames; frames--) await new Promise(requestAnimationFrame);
  const { x, y, width } = document.querySelector(selector).getBoundingClientRect();
  return [x, y, width];
}"""


@pytest.fixture
def camp(party):
    table = party.table(seats={"Mo": ["maniac"], "Ann": CAMPERS}, seed=1)
    hurry(table, asked("walk"))
    return table, party.page(table["Ann"], **SMALL_PHONE)


def test_a_revealed_circle_is_not_under_the_open_sheet_and_closing_it_leaves_no_gap(camp):
    table, page = camp
    circle = page.evaluate(LOWEST_CIRCLE)
    page.tap("#tab-chat")
    table["Mo"].say(f"Try {circle}")
    for cover in ("#side", "#prompt-bar"):  # the sheet lifts the prompt over the board
        page.wait_for_function(CLEAR, arg=[f'#lf-flashes .spoken[data-place="{circle}"]', "#lf-board", cover])

    page.tap("#tab-chat")
    page.evaluate(SETTLED, "#lf-world")
    world, board = (page.locator(name).bounding_box() for name in ("#lf-world", "#lf-board"))
    assert world["y"] + world["height"] == pytest.approx(board["y"] + board["height"], abs=1)


def test_a_sheet_does_not_undo_a_drag(camp):
    _, page = camp
    before = page.evaluate(SETTLED, "#lf-world")
    board = page.locator("#lf-board").bounding_box()
    page.mouse.move(195, board["y"] + 100)
    page.mouse.down()
    page.mouse.move(95 if before[0] > -150 else 295, board["y"] + 100, steps=3)
    page.mouse.up()
    dragged = page.evaluate(SETTLED, "#lf-world")
    assert abs(dragged[0] - before[0]) > 50

    page.tap("#tab-log")
    assert page.evaluate(SETTLED, "#lf-world") == pytest.approx(dragged, abs=1)


def test_a_cover_that_a_game_declares_is_kept_clear_of(party, monkeypatch):
    state = position(options={"players": 3}, p1="gym").state
    monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(state))
    table = party.table("freddy", {"players": 3}, {"Ann": ["p1"], "Ben": ["p2"], "Cleo": ["p3"]})
    page, pawn = party.page(table["Ann"], **SMALL_PHONE), ["#pawn-p1", "#night", "#cover"]
    page.evaluate(SETTLED, "#board")
    page.evaluate(ADD_COVER)
    assert not page.evaluate(CLEAR, pawn)

    page.evaluate("document.dispatchEvent(new CustomEvent('friday:update'))")
    page.wait_for_function(CLEAR, arg=pawn)
