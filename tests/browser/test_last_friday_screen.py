"""The header, the lesson, the push and the only answer, in the windows that people have."""

from playwright.sync_api import expect

from app.engine.game import Outcome
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD
from tests.browser.camp import CAMPERS, Hands, asked, hurry, offered, places
from tests.browser.party import check_accessible
from tests.browser.test_sizes import SIZES, Window
from tests.last_friday.positions import new_game, position
from tests.last_friday.test_presenters import CIRCLE, DOT, FAR_DOT, LAYOUT, NEXT_DOT

TWO = {"Mo": ["maniac"], "Ann": CAMPERS}
SMALLEST = [(375, 553), (844, 340)]
HEADER_OVERLAPS = """() => {
  const clock = document.querySelector("#clock");
  [clock.hidden, clock.lastChild.textContent] = [false, "1:59"];
  const parts = [...document.querySelectorAll("#lf-timeline > *")].filter(each => each.checkVisibility());
  const room = document.querySelector(".top-status").getBoundingClientRect();
  const boxes = parts.map(each => each.getBoundingClientRect());
  return boxes.some(box => box.left < room.left - 1 || box.right > clock.getBoundingClientRect().left);
}"""
TARGETS_IN_SIGHT = """() => [...document.querySelectorAll("#lf-targets .target")].every(target => {
  const box = target.getBoundingClientRect();
  return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.id === "lf-board";
})"""


def table_at(party, monkeypatch, game):
    monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(game.state))
    return party.table(seats=TWO)


def test_the_round_track_leaves_the_clock_clear_and_the_game_tab_the_targets(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, asked("walk"))
    page = party.page(table["Ann"], phone=True)
    for width, height in [*SIZES, (1024, 700)]:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(HEADER_OVERLAPS), width
    for width, height in [*SMALLEST, (390, 664)]:
        page.set_viewport_size({"width": width, "height": height})
        page.locator("#tab-game").click()
        expect(page.locator("#pane-game")).to_be_visible()
        assert places(page, "#lf-targets .target")
        page.wait_for_function(TARGETS_IN_SIGHT, timeout=10_000)
        page.locator("#tab-game").click()


def test_both_lessons_fit_the_smallest_windows_and_point_at_what_is_there(party):
    window, game = Window(party, GAME), new_game(lesson="on").set_up()
    for seat, turns, title in ("red", 2, "Look around."), ("maniac", 3, "Look around."):
        for _ in range(turns):
            mover = game.waiting[0]
            while game.waiting == (mover,):
                action = (game.actions(mover, "end") or game.actions(mover, "move") or game.actions(mover))[0]
                game.play(mover, action.key)
        window.sit(seat)
        window.put(action, game.outcome)
        expect(window.page.locator("#lesson b")).to_have_text(title)
        expect(window.page.locator("[data-lesson-target]")).to_be_in_viewport(ratio=1)
        assert window.faults(f"lesson-{seat}", SMALLEST) == []
    check_accessible(window.page)


def test_a_push_that_kills_is_red_and_the_usual_button_goes_back(party, monkeypatch):
    step = next(step for step in LAYOUT.camper_steps[DOT] if CIRCLE in step.crosses)
    game = position(3, CIRCLE, board=CURRENT_BOARD, predestined="blue", red=step.to, blue=FAR_DOT)
    pushes = game.move("red", DOT).actions("red", "push")
    fatal = {str(push.detail["circle"]) for push in pushes if push.detail["victims"]}
    safe = {str(push.detail["circle"]) for push in pushes} - fatal
    table = table_at(party, monkeypatch, game)
    ann = Hands(party.page(table["Ann"], phone=True), table["Ann"], touch=True)
    ann.page.set_viewport_size({"width": 375, "height": 553})
    assert places(ann.page, "#lf-targets .target.danger") == fatal

    ann.pick(min(safe))
    usual = ann.page.locator("#lf-bar .primary").bounding_box()
    ann.pick(min(fatal))
    expect(ann.page.locator("#lf-bar")).to_contain_text("That kills Marcie!")
    ann.press_at(usual["x"] + usual["width"] / 2, usual["y"] + usual["height"] / 2)
    expect(ann.page.locator("#lf-bar")).to_be_hidden()
    assert table["Ann"].look()["view"]["asking"]["kind"] == "push"

    ann.pick(min(fatal))
    ann.button("Push, and kill Marcie")
    expect(ann.page.locator("#lf-campers .red.dead")).to_have_count(1)


def test_a_turn_with_nothing_left_in_it_ends_by_itself(party, monkeypatch):
    game = position(1, board=CURRENT_BOARD, red=DOT, blue=FAR_DOT).move("red", NEXT_DOT, end=False)
    game.play("red", game.keys("red", "move")[0])
    assert game.keys("red") == ["end"]
    page = party.page(table_at(party, monkeypatch, game)["Ann"], answers_itself=True)
    expect(page.locator("#lf-prompt h2")).to_have_text("Your turn, Priya")


def test_a_tap_takes_a_banner_away_and_asks_for_no_route(party, monkeypatch):
    step = next(step for step in LAYOUT.camper_steps[DOT] if CIRCLE in step.crosses)
    table = table_at(party, monkeypatch, position(1, CIRCLE, board=CURRENT_BOARD, red=DOT, blue=FAR_DOT))
    page = party.page(table["Mo"], phone=True)
    page.evaluate(
        "() => { const later = setTimeout; setTimeout = (f, ms) => later(f, ms > 3000 ? 1e6 : ms) }"
    )
    table["Ann"].act(next(m for m in offered(table["Ann"], "move") if m["detail"]["dots"] == [step.to]))
    banner = page.locator("#lf-moment .kill")
    expect(banner).to_contain_text("and he was standing")
    banner.evaluate("() => new Promise(resume => setTimeout(resume, 100))")  # it picks its side of the map
    box = banner.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(banner).to_have_count(0)
    expect(page.locator("#lf-bar")).to_be_hidden()


def test_a_phone_fetches_the_portraits_before_its_panel_is_opened(party):
    table = party.table(seats={"Mo": ["maniac"], "Ann": CAMPERS}, seed=1)
    hurry(table, asked("walk"))
    portraits = party.page(table["Ann"], phone=True).locator("#pane-game img.lf-portrait")
    expect(portraits.first).to_be_hidden()
    for portrait in portraits.all():
        expect(portrait).not_to_have_js_property("naturalWidth", 0)
    assert portraits.count() >= 6
