"""Coming back to a game: the playback, the unread marks and the folded log."""

from random import Random

from playwright.sync_api import expect

from tests.browser.camp import Hands
from tests.browser.party import connected, visit
from tests.server import test_sitting_out
from tests.server.test_page_log import move
from tests.server.test_standing_orders import camp, play_others


def test_someone_who_comes_back_is_shown_what_they_missed(party):
    table = camp(party.server)
    ann = table["Ann"]
    move(ann)
    page = party.page(ann, phone=True)
    playback, unread = page.locator("#playback"), page.locator("#log .unread")
    expect(playback).to_be_hidden()
    expect(unread).to_have_count(0)

    page.goto("about:blank")
    play_others(table)
    visit(page, f"/t/{table.id}")
    expect(page.locator("#playback-lines")).to_contain_text("(Ben)")
    expect(page.locator("#lf-playback .lf-way.yellow")).to_have_count(1)
    page.locator("#playback-next").tap()
    expect(page.locator("#lf-playback .lf-way.green")).to_have_count(1)
    page.locator("#playback-skip").tap()
    expect(playback).to_be_hidden()
    expect(page.locator(".lf-way")).to_have_count(0)

    page.reload()
    connected(page).locator("#tab-log").tap()
    expect(playback).to_be_hidden()
    expect(unread.last).to_be_visible()
    dull = [line for line in ann.look()["log"] if "moves on, still" in line["text"]]
    assert len(dull) > 1
    expect(page.locator("#log [data-fold]:visible")).to_have_count(1)
    expect(page.locator("#log .folded .who")).to_have_count(len({line["data"]["colour"] for line in dull}))

    page.locator("#playback-start").tap()
    expect(playback).to_be_visible()
    expect(unread).to_have_count(0)


def test_a_small_phone_shows_each_step_whole_and_the_log_counts_repeats(party):
    seats = {"Ann": ["p1"], "Ben": ["p2"], "Cy": ["p3"]}
    table = party.table("freddy", {"players": 3}, seats, seed=3)
    page = party.watch(table, phone=True, viewport={"width": 375, "height": 553})
    page.goto("about:blank")
    table.play(Random(1), moves=14)
    visit(page, f"/watch/{table.watch}")
    expect(page.locator("#playback")).to_be_visible()
    told, onward = "", page.locator("#playback-next")
    place = onward.bounding_box()["y"]
    while onward.is_visible():
        assert page.locator("#playback-lines").evaluate("lines => lines.scrollHeight <= lines.clientHeight")
        assert onward.bounding_box()["y"] == place
        told += page.locator("#playback-lines").inner_text()
        onward.dispatch_event("click")
    assert "tells a tale" in told

    page.evaluate("""() => {
      const again = [900, 901, 902].map(n => `<li id="log-${n}" data-kind="roll">Nothing stirs.</li>`);
      document.querySelector("#log").insertAdjacentHTML("beforeend", again.join(""));
      document.dispatchEvent(new CustomEvent("friday:earlier"));
    }""")
    expect(page.locator("#log li:not([hidden])").last).to_have_text("Nothing stirs. ×3")


def test_someone_who_sits_out_guesses_and_takes_a_bots_camper(party, monkeypatch):
    table = test_sitting_out.camp(party.server, monkeypatch)
    page = party.page(table["Ann"], phone=True)
    Hands(page, table["Ann"], touch=True).point(20)
    expect(page.locator("#lf-guess")).to_contain_text("You say 20.")
    expect(page.locator("#lf-guessed [data-place='20']")).to_have_count(1)
    page.locator("#lf-board").focus()
    page.keyboard.type("59\n")
    expect(page.locator("#lf-guess")).to_contain_text("You say 59.")
    expect(page.locator("#lf-plans .goal.blue")).to_have_count(1)
    page.get_by_role("button", name="(bot)").tap()
    expect(page.locator("#lf-guess")).to_be_hidden()
    expect(page.locator("#sitting-out")).to_be_hidden()
