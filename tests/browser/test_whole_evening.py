"""One table through two games, with a spectator, a big screen and a director's link open throughout."""

import re

from playwright.sync_api import expect

from tests.browser.party import catch_up, connected, settling, visit
from tests.browser.test_evening import confirm, in_game, press, say
from tests.client import CAMPERS, offered, to_the_maniacs_turn

SMALL_PHONE = {"width": 375, "height": 553}
PHONE = {"width": 390, "height": 664}
LAPTOP = {"width": 1366, "height": 650}


def give_name(page, address, name):
    page.goto(address)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#say")).to_be_attached()
    return connected(page)


def has_read(page, *texts):
    expect(page.locator("#chat .said")).to_have_text(list(texts))


def test_an_evening_keeps_every_seat_and_secret(party):
    table = party.table(seats={"Max": ["maniac"], "Ann": CAMPERS[:4]}, seed=1, start=False)
    host, tv = (
        party.page(table["Max"], viewport=LAPTOP),
        party.page(table["Ann"], screen="tv", viewport=LAPTOP),
    )
    ben = give_name(party.stranger(phone=True, viewport=SMALL_PHONE), f"/join/{table.invite}", "Ben")
    fan = give_name(party.stranger(phone=True, viewport=PHONE), f"/watch/{table.watch}", "Fan")
    press(ben, "Sit here: Brown camper")
    press(ben, "Personal link")
    expect(ben.locator("#own-link")).to_be_visible()
    personal = ben.input_value("#own-link-url")
    ben.keyboard.press("Escape")
    ben.get_by_label("Whisper to the campers").check()
    say(ben, "psst")
    say(fan, "boo")
    has_read(ben, "psst")
    say(host, "hello")
    has_read(tv, "hello")
    expect(tv.locator("#starting")).to_have_text("Max will start the game.")

    press(host, "Start the game")
    in_game(host).locator("#tab-table").click()
    host.locator("[data-do='PUT links/director']", has_text="Live").click()
    audience = visit(party.stranger(viewport=LAPTOP), host.input_value("#director-link"))
    has_read(audience, "hello")

    # Ben's phone forgets him. A bot plays on, and he comes back by the invite and then his own link.
    in_game(ben).goto("about:blank")
    ben.context.clear_cookies()
    table.host.do("PUT", "players/3/stand-in")
    table.host.act(offered(to_the_maniacs_turn(table), "start")[0])
    give_name(ben, f"/join/{table.invite}", "Ben")
    expect(ben.locator("#seatless")).to_contain_text("You have no seat")
    ben.goto(personal)
    press(ben, "Continue here")
    with settling(in_game(ben)):
        press(ben, "Take it back")
    catch_up(host, table.host)
    expect(host.locator("#place-brown small")).to_have_text("Ben")
    expect(host.locator("#people bdi")).to_have_text(["Max", "Ann", "Ben", "Fan"])
    has_read(ben, "psst", "hello")

    confirm(host, "Concede")
    expect(ben.locator("#result h2")).to_have_text("You win")
    expect(fan.locator("#result h2")).to_have_text("Ann, Ben win")
    expect(audience).to_have_url(re.compile("/replay/"))

    press(host, "Rematch")
    host.locator("body.in-lobby[data-link=live]").wait_for()
    confirm(host, "Final Girl")
    expect(tv).to_have_title(re.compile("^Final Girl"))
    press(ben, "Sit here")
    press(host, "Start the game")
    in_game(fan).locator("#tab-chat").click()
    say(fan, "run")
    has_read(in_game(ben), "hello", "run")
    has_read(in_game(host), "hello")
    has_read(in_game(tv), "hello")
    expect(fan.locator("#chat .said")).to_have_count(3)
    expect(audience.locator("#chat li")).to_have_count(0)
