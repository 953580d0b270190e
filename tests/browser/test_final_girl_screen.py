"""Reading before buying, second thoughts, the walk, and the positions that random games seldom reach."""

from playwright.sync_api import expect

from app.engine.final_girl import GAME
from app.engine.game import Outcome
from tests.browser.party import settling
from tests.browser.test_sizes import Window
from tests.final_girl.position import Play, position

SMALLEST = [(375, 553), (844, 340), (1280, 600)]


def window_on(party):
    window = Window(party, GAME)
    window.sit("girl")
    return window


def put(window, game):
    window.put(None, Outcome(GAME.load(GAME.save(game.state))))


def test_a_tap_reads_a_card_and_a_slip_is_asked_about(party):
    window = window_on(party)
    page = window.page
    put(window, position().play("end:action"))
    page.locator("#fg-stock-guard .fg-read").click()
    expect(page.locator("#fg-reader")).to_contain_text("One success: block 2 damage.")
    page.locator("#fg-reader button").click()
    page.get_by_role("button", name="Finish planning").first.click()
    expect(page.locator("#confirm")).to_contain_text("You have bought nothing")
    page.keyboard.press("Escape")
    view = window.person.look()["view"]
    assert (view["time"], view["question"]["kind"]) == (6, "buying")

    put(window, position(krampus="post", elves={"center": 2}).play("play:walk"))
    page.locator("#fg-at-post .fg-ring").click()
    expect(page.locator("#confirm")).to_contain_text("Nobody will follow you")
    with settling(page):
        page.locator("#confirm-yes").click()
    assert window.person.look()["view"]["girl"]["at"] == "post"


def test_his_pawn_passes_through_each_space(party):
    window = window_on(party)
    game = position(bloodlust=8, elves={"tower": 1})
    put(window, game)
    window.page.emulate_media(reduced_motion="no-preference")
    window.page.evaluate("() => { document.getElementById('fg-him').animate = (way) => (window.way = way) }")
    put(window, game.end_turn())
    way = [frame["transform"] for frame in window.page.evaluate("window.way")]
    assert way[1:-1] == ["translate(345px, 115px)", "translate(595px, 105px)"]


def test_an_only_answer_is_given_after_a_pause_unless_she_touches_the_page(party):
    window = window_on(party)
    put(window, position(terror=["cloven-hooves"] * 2).play("end:action", "buy:guard"))
    page = party.page(window.person, answers_itself=True)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    with settling(page):
        page.locator("#fg-go-on").dispatch_event("click")
    with settling(page):
        page.clock.fast_forward(60_000)
    expect(page.locator("#fg-reveals")).to_contain_text("Cloven Hooves")
    page.locator("#fg-reveals").dispatch_event("pointerdown")
    page.evaluate("addEventListener('click', () => (window.pressed = true))")
    page.clock.fast_forward(60_000)
    assert page.evaluate("window.pressed") is None


def test_saving_items_presents_and_the_lesson_fit_the_smallest_windows(party):
    lesson = GAME.setup(GAME.settle({"lesson": "on"}), 1).state
    search = {"girl": "workshop", "hand": ["search", "walk"], "pile": ["axe", "poker", "cocoa"]}
    games = {
        "save": position(girl="tower", krampus="stables", elves={"tower": 2}).play(
            "play:walk", "step:runway:2"
        ),
        "keep": position(**search).play("play:search"),
        "hold": position(**search, items=["hammer", "lid", "icicle"]).play("play:search", "keep:axe:top"),
        "present": position(presents={"center": "krampus"}, items=["pudding", "reindeer"]).play("open"),
        "terror": position(terror=["silent-night"] * 2).end_turn().play("continue:terror"),
        "aim": Play(lesson),
        "plan": Play(lesson).play("end:action"),
    }
    window, faults = window_on(party), []
    for name, game in games.items():
        put(window, game)
        faults += window.faults(name, SMALLEST)
    expect(window.page.locator("#lesson")).to_contain_text("Buy your next turn")
    assert not faults


def test_the_lesson_brings_the_card_that_it_names_into_sight(party):
    window = window_on(party)
    window.page.set_viewport_size({"width": 375, "height": 553})
    put(window, Play(GAME.setup(GAME.settle({"lesson": "on"}), 1).state).play("end:action"))
    expect(window.page.locator("#fg-stock-furious-strike")).to_be_in_viewport(ratio=0.9)


def test_a_replay_leaves_the_map_a_third_of_a_laptop(party):
    table = party.table("final-girl", {}, {"Ann": ["girl"]})
    table["Ann"].do("POST", "concede")
    page = party.replay(table, query="?step=0", viewport={"width": 1280, "height": 600})
    expect(page.locator("#log")).to_contain_text("Mrs. Claus (Ann) is at")
    box = page.locator(".fg-port").bounding_box()
    assert box["width"] * box["height"] >= 1280 * 600 / 3
    assert page.locator("#fg-hand").evaluate("hand => hand.scrollHeight <= hand.clientHeight + 1")
