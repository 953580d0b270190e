"""A press takes a moment, and the table does not wait for it."""

from playwright.sync_api import expect

from app.engine.freddy import GAME as FREDDY
from app.engine.game import Outcome
from app.engine.last_friday.board.geometry import load_board
from tests.browser.camp import BUTTON, CAMPERS, Hands, asked, hurry, offered
from tests.browser.party import catch_up
from tests.freddy.position import position

SEATS = {"Mo": ["maniac"], "Ann": CAMPERS[:2], "Ben": CAMPERS[2:]}


def redraw(page, person, friend):
    friend.do("PATCH", f"players/{friend.id}", {"name": "Newly named"})
    catch_up(page, person)


def press_across(page, selector, person, friend):
    """The page is redrawn while the button is down."""
    page.mouse.move(*page.evaluate(BUTTON, selector))
    page.mouse.down()
    redraw(page, person, friend)
    page.mouse.up()


def test_a_press_in_the_bar_survives_a_redraw(party):
    table = party.table(seats=SEATS, seed=1)
    hurry(table, asked("welcome"))
    mo = Hands(party.page(table["Mo"]), table["Mo"])
    mo.catch_up()
    mo.pick(offered(table["Mo"], "welcome")[0]["detail"]["dots"][3])
    expect(mo.page.locator("#lf-bar")).to_contain_text("yellow", ignore_case=True)
    press_across(mo.page, "#lf-bar .button", table["Mo"], table["Ann"])
    expect(mo.page.locator("#lf-bar")).to_contain_text("green", ignore_case=True)


def test_the_keyboard_stays_on_a_button_of_the_route_through_a_redraw(party):
    table = party.table(seats=SEATS, seed=1)
    hurry(table, asked("walk"))
    ann = Hands(party.page(table["Ann"]), table["Ann"])
    ann.catch_up()
    ann.point(load_board().survey.cabins["blue"].door)
    ann.page.locator("#lf-bar").get_by_role("button", name="Close").focus()
    redraw(ann.page, table["Ann"], table["Ben"])
    assert ann.page.evaluate("document.activeElement.ariaLabel") == "Close"


def test_a_press_on_a_word_of_a_tale_survives_a_redraw(party, monkeypatch):
    state = position(options={"players": 3}, p1="gym: hallway study chill").state
    monkeypatch.setattr(FREDDY, "setup", lambda options, seed: Outcome(state))
    table = party.table("freddy", {"players": 3}, {"Ann": ["p1"], "Ben": ["p2"], "Cleo": ["p3"]})
    ann = party.page(table["Ann"])
    ann.click("#tab-actions")
    ann.locator("#choices").get_by_role("button", name="Tell a tale and stay").click()
    ann.click("#held-chill-1")
    press_across(ann, "#chip-held-chill-1", table["Ann"], table["Ben"])
    expect(ann.locator("#desk-words button")).to_have_count(0)
