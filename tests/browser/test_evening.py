"""An evening around the game: the doors, the lobby, talk, devices, clocks and the replay."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.party import catch_up, check_accessible, connected, visit
from tests.client import CAMPERS, camp, offered, to_the_maniacs_turn

MISCHIEF = "<img src=x onerror=alert(1)>美咲"


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def confirm(page, name):
    press(page, name)
    page.locator("#confirm-yes").click()


def say(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")


def in_game(page):
    page.locator("body.in-game[data-link=live]").wait_for()
    return page


def test_friends_go_from_the_home_page_to_a_game_with_only_their_names(party):
    ann = party.stranger()
    ann.goto("/")
    check_accessible(ann)
    ann.get_by_label("Your name").fill("Ann")
    ann.locator("#game-last-friday").get_by_role("button", name="Make a table").click()
    expect(connected(ann).locator("#loopback")).to_contain_text("make share")
    ann.wait_for_function("() => document.querySelector('.invite img').naturalWidth")

    ben = party.stranger(phone=True)
    ben.goto(ann.input_value("#invite-link"))
    check_accessible(ben)
    ben.get_by_label("Your name").fill("x" * 40)
    press(ben, "Join the table")
    expect(ben.get_by_role("alert")).to_contain_text("too long")
    expect(ben.get_by_label("Your name")).to_have_value("x" * 40)
    ben.get_by_label("Your name").fill(MISCHIEF)
    press(ben, "Join the table")
    press(connected(ben), "Sit here: The maniac")
    expect(ann.locator("#seat-maniac bdi")).to_have_text(MISCHIEF)
    expect(ann.locator("#person-2")).to_have_attribute("data-where", "here")

    press(ann, "Sit here: Red camper")
    press(ann, "Bot for Brown camper")
    press(ann, re.compile(r"^II\. "))
    expect(ben.get_by_role("button", name=re.compile(r"^II\. "))).to_have_attribute("aria-pressed", "true")
    check_accessible(ann)
    check_accessible(ben)
    press(ann, "Start the game")
    in_game(ann), in_game(ben)

    ann.goto("/")
    ann.locator("#your-tables").get_by_role("link", name=re.compile("Last Friday")).click()
    in_game(ann)


def test_play_now_takes_one_click(party):
    page = party.stranger(phone=True)
    page.goto("/")
    press(page, "Play now as the maniac")
    expect(in_game(page).locator("body")).to_have_attribute("data-turn", "")
    press(page, "Hint")
    expect(page.locator(".toast")).to_contain_text("Hint: ")


def test_a_dead_link_gets_a_friendly_page(party):
    page = party.stranger()
    for path in ("/join/gone", "/watch/gone", "/t/gone", "/replay/gone", "/nothing"):
        assert page.goto(path).status == 404
        expect(page.get_by_role("link", name="Go to the home page")).to_be_visible()
    check_accessible(page)


def test_over_plain_http_a_link_is_copied_and_notifications_say_why_not(party):
    table = camp(party.server, start=False)
    page = party.page(table.host)
    # What a browser takes away from a page that is neither HTTPS nor loopback.
    page.add_init_script(
        "delete Navigator.prototype.clipboard;"
        "Object.defineProperty(window, 'isSecureContext', {value: false})"
    )
    visit(page, page.url)
    press(page, "Copy the invite link")
    page.get_by_label("Message", exact=True).press("ControlOrMeta+v")
    expect(page.get_by_label("Message", exact=True)).to_have_value(f"{party.server.url}/join/{table.invite}")
    press(page, "Notify me on my turn")
    expect(page.locator("#toasts")).to_contain_text("only over HTTPS")


def test_talk_reaches_only_its_channel_and_stays_text(party):
    table = camp(party.server)
    ann, maniac, fan = party.page(table["Ann"]), party.page(table["Max"]), party.watch(table)
    for page in (ann, maniac, fan):
        page.locator("#tab-chat").click()
    ann.get_by_label("Whisper to the campers").check()
    say(ann, "go left")
    expect(ann.locator("#chat .whisper")).to_contain_text("go left")
    fan.get_by_label("Your name").fill("Fan")
    press(fan, "Join in")
    expect(fan.locator("#say")).to_be_attached()
    connected(fan).locator("#tab-chat").click()
    say(fan, "boo")
    expect(fan.locator("#chat")).to_contain_text("boo")
    say(maniac, MISCHIEF)
    expect(ann.locator("#chat .said")).to_have_text(["go left", MISCHIEF])
    expect(fan.locator("#chat .said")).to_have_text(["boo", MISCHIEF])
    expect(maniac.locator("#chat .said")).to_have_text([MISCHIEF])

    say(ann, "a" * 501)
    expect(ann.locator("#toasts")).to_contain_text("The most is 500")
    expect(ann.get_by_label("Message", exact=True)).to_have_value("a" * 501)


def test_a_seat_moves_to_another_device_and_survives_a_lost_cookie(party):
    table = camp(party.server, start=False)
    laptop, phone, thief = party.page(table["Max"]), party.stranger(phone=True), party.stranger()
    links = []
    for name in ("Continue on another device", "Personal link"):
        press(laptop, name)
        expect(laptop.locator("#own-link")).to_be_visible()
        links.append(laptop.input_value("#own-link-url"))
        check_accessible(laptop)
        laptop.keyboard.press("Escape")
    laptop.context.clear_cookies()
    for page, link in ((phone, links[0]), (laptop, links[1])):
        page.goto(link)
        press(page, "Continue here")
        expect(page.locator("#seat-maniac")).to_contain_text("Max (you)")
    thief.goto(links[0])
    press(thief, "Continue here")
    expect(thief.locator("#refusal")).to_contain_text("has been used")


def test_seats_change_hands_in_mid_game(party):
    table = camp(party.server)
    to_the_maniacs_turn(table)
    ann, ben, lee = (
        party.page(table["Ann"]),
        party.page(table["Ben"]),
        party.page(table.join("Lee"), phone=True),
    )
    for page in (ann, ben):
        page.locator("#tab-table").click()
    check_accessible(ann)
    press(ann, "Pass to Ben: Red camper")
    expect(ben.locator("#toasts")).to_contain_text("Ann passed Red camper to Ben")
    confirm(ann, "Bot for Blue camper")
    press(ben, "Take it back")
    confirm(ben, "Leave the seat of Brown camper")
    press(lee, "Take the seat")
    expect(ann.locator("#place-brown")).to_contain_text("Lee")
    assert table["Ben"].look()["you"]["seats"] == ["red", "blue"]

    lee.context.close()
    party.server.sources.skipped += 10
    expect(ann.locator("#person-4")).not_to_have_attribute("data-where", "here", timeout=40_000)
    confirm(ann, "Remove Ben")
    expect(ben.locator("#refusal")).to_contain_text("no place at this table")


def test_a_background_tab_tells_of_its_turn_and_shows_the_clock(party):
    table = camp(party.server)
    seen = to_the_maniacs_turn(table)
    ann = party.page(table["Ann"], muted=False)
    ann.evaluate("""() => {
      window.notices = []; window.sounds = 0;
      window.Notification = class { constructor(title) { notices.push(title) } };
      Object.assign(Notification, {permission: "granted", requestPermission: async () => "granted"});
      PushManager.prototype.subscribe = () => Promise.reject();  // which would go to a real service
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => sounds++;
    }""")
    ann.locator("#tab-table").click()
    press(ann, "Notify me on my turn")
    press(ann, "5 min")
    expect(ann.locator("#clock")).to_have_text(re.compile(r"[45]:\d\d"))
    ann.locator("#clock").click()
    expect(ann.locator("#clock")).to_have_text("Paused")
    ann.evaluate("Object.defineProperty(document, 'hidden', {value: true}); sounds = 0")
    for kind in ("start", "step", "end"):
        seen = table["Max"].act(offered(seen, kind)[0])
    expect(ann).to_have_title(re.compile("^Your turn"))
    expect(ann.locator("#favicon")).to_have_attribute("href", re.compile("icon-turn"))
    expect(ann.locator("#announcements")).to_contain_text("Your turn")
    assert ann.evaluate("notices") == ["Your turn"]
    assert ann.evaluate("sounds")

    press(ann, "Mute")
    ann.evaluate("sounds = 0")
    table["Max"].say("I am coming")
    catch_up(ann, table["Ann"])
    assert not ann.evaluate("sounds")


def test_a_double_click_acts_once_and_a_stale_one_says_so(party):
    table = camp(party.server)
    stale = offered(table.play(Random(0), until=lambda seen: offered(seen, "move")), "move")[-1]
    ann, match = party.page(table["Ann"]), party.server.runtime.rooms[table.id].match
    before = match.seq
    ann.locator("#tab-actions").click()
    ann.locator("#choices button").first.dblclick(delay=60)
    catch_up(ann, table["Ann"])
    button = ann.locator("#choices button").first
    button.evaluate("(button, id) => button.dataset.act = id", stale["id"])
    button.click()
    expect(ann.locator("#toasts")).to_contain_text("moved on")
    assert match.seq == before + 1


def test_a_concession_leads_to_the_replay_and_a_rematch(party):
    party.server.sources.fixed_seed = 1
    table = camp(party.server)
    table.play(Random(1), until=lambda seen: seen["view"]["round"] == 5)
    ann, fan = party.page(table["Ann"]), party.watch(table)
    assert not fan.locator("#log #log-0").count()
    fan.locator("#earlier").click()
    expect(fan.locator("#log-0")).to_be_attached()
    ann.locator("#tab-table").click()
    confirm(ann, "Concede")
    expect(ann.locator("#result h2")).to_have_text("You lose")
    expect(fan.locator("#result h2")).to_have_text("Max wins")

    fan.get_by_role("link", name="Watch the replay").click()
    fan.locator("#tab-moments").click()
    moment = fan.locator("#pane-moments button").nth(1)
    step = moment.get_attribute("data-step")
    moment.click()
    expect(fan.locator("body")).to_have_attribute("data-step", f"{step} truth")
    truth = fan.locator("#stage").inner_html()
    press(fan, "Campers", exact=True)
    expect(fan.locator("body")).to_have_attribute("data-step", f"{step} campers")
    assert fan.locator("#stage").inner_html() != truth
    fan.get_by_label("Step", exact=True).press("ArrowLeft")
    expect(fan.locator("body")).to_have_attribute("data-step", f"{int(step) - 1} campers")
    check_accessible(fan)
    with fan.expect_download() as download:
        fan.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text())["result"]["winners"] == ["maniac"]

    press(ann, "Rematch")
    expect(ann.locator("#seat-maniac bdi")).to_have_text("Ann")
    expect(ann.get_by_role("link", name="1. Last Friday")).to_be_visible()


def test_a_phone_clears_its_sheet_for_the_result_and_a_moment_and_finds_its_way_back(party):
    party.server.sources.fixed_seed = 1
    table = camp(party.server)
    table.play(Random(1), until=lambda seen: seen["view"]["round"] == 5)
    ann = party.page(table["Ann"], phone=True)
    ann.locator("#tab-table").click()
    confirm(ann, "Concede")
    expect(ann.locator("#pane-table")).to_be_hidden()

    ann.get_by_role("link", name="Watch the replay").click()
    ann.locator("#tab-moments").click()
    ann.locator("#pane-moments button").nth(1).click()
    expect(ann.locator("#pane-moments")).to_be_hidden()
    ann.get_by_role("link", name="Back to the table").click()
    expect(ann.locator("#result h2")).to_have_text("You lose")
    expect(party.replay(table).locator("#to-table")).to_be_hidden()


def test_the_maniac_issues_and_withdraws_a_directors_link(party):
    table = camp(party.server)
    maniac, audience = party.page(table["Max"]), party.stranger()
    maniac.locator("#tab-table").click()
    press(maniac, "3 rounds late")
    visit(audience, maniac.input_value("#director-link"))
    expect(audience.locator("#directed")).to_contain_text("3 rounds late")
    assert not audience.locator("#pane-chat form").count()
    press(maniac, "Withdraw it")
    expect(audience.locator("#refusal")).to_be_visible()


@pytest.mark.parametrize("seats", [["maniac"], CAMPERS])
def test_the_big_screen_keeps_secrets_from_the_room(party, seats):
    table = camp(party.server)
    table["Max"].act(offered(to_the_maniacs_turn(table), "start")[0])
    table["Ben"].say("psst", "campers")
    tv = party.page(table["Max" if seats == ["maniac"] else "Ann"], screen="tv")
    tv.locator("#tab-chat").click()
    expect(tv.get_by_text("psst")).to_be_hidden()
    if seats == ["maniac"]:
        assert "1-maniac-" not in tv.content()
        return
    press(tv, "Show secrets")
    expect(tv.locator("#confirm-text")).to_contain_text("Maniac, look away")
    press(tv, "Nobody is looking")
    expect(tv.get_by_text("psst")).to_be_visible()


def test_it_can_be_installed_to_a_home_screen(party):
    page = party.stranger(phone=True)
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"]) == ([], "standalone")
    assert [page.request.get(icon["src"]).ok for icon in manifest["icons"]] == [True, True]
    assert page.evaluate("navigator.serviceWorker.register('/worker.js').then(worker => worker.scope)")
