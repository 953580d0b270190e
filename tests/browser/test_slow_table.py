"""Making a table slow, and being reached with its page closed. The browser contacts no push service."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, check_accessible, connected
from tests.client import camp, offered, to_the_maniacs_turn
from tests.receivers import Phone
from tests.serving import Server, eventually

# In place of the browser's own sign-up, which would go to its maker's push service.
SIGN_UP = """
Object.defineProperty(Notification, "permission", {value: "granted"});
Notification.requestPermission = async () => "granted";
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async () => ({toJSON: () => (%s)});
"""
IPHONE = "Object.defineProperty(navigator, 'standalone', {value: %s}); delete window.PushManager;"


@pytest.fixture
def party(browser, receiver, tmp_path):
    with (
        Server(f"sqlite:///{tmp_path}/db", alert_hosts=receiver.host) as server,
        Party(browser, server) as all_,
    ):
        yield all_


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_host_makes_the_table_slow_and_is_pushed_their_turn_once_the_page_is_hidden(party, receiver):
    table, phone = camp(party.server, start=False), Phone(receiver)
    page = party.page(table.host, phone=True)
    page.evaluate(f"() => {{ {SIGN_UP % json.dumps(phone.subscription)} }}")
    press(page, "Slow")
    expect(page.get_by_role("button", name="1 day")).to_have_attribute("aria-pressed", "true")
    press(page, "Use “Any order”")
    expect(page.locator("#suggested-order")).to_have_count(0)
    press(page, "Announce turns in a channel")
    page.get_by_label("The webhook’s address").fill("my channel")
    page.keyboard.press("Enter")
    expect(page.locator("#webhook-refusal")).to_contain_text("not the address of a Discord or Slack webhook")
    check_accessible(page)
    page.get_by_label("The webhook’s address").fill(f"{receiver.url}/hook")
    page.keyboard.press("Enter")
    expect(page.locator("#webhook-setting")).to_contain_text("Turns are announced")
    press(page, "Notify me on my turn")
    expect(page.locator("#toasts")).to_contain_text("even with this page closed")
    expect(page.locator("#notify b")).to_be_visible()

    page.add_init_script(SIGN_UP % json.dumps(phone.subscription))
    press(page, "Start the game")
    expect(page.locator("#clock")).to_have_text(re.compile(r"23h 59m|1d 0h"))
    connected(page)
    seen = to_the_maniacs_turn(table)
    page.locator("#tab-table").click()
    press(page, "Nudge whoever we wait for")
    eventually(lambda: any(b"A nudge!" in arrival.body for arrival in receiver.at("/hook")))
    before = len(phone.arrivals)
    for kind in ("start", "step", "end"):
        seen = table["Max"].act(offered(seen, kind)[0])
    expect(page).to_have_title(re.compile("^Your turn"))
    assert len(phone.arrivals) == before
    page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true});"
        "document.dispatchEvent(new Event('visibilitychange'))"
    )
    eventually(lambda: len(phone.arrivals) > before)

    [worker] = page.context.service_workers
    first, repeat = worker.evaluate(
        """async (data) => {
          const shown = [];
          registration.getNotifications = async () => shown;
          ExtendableEvent.prototype.waitUntil = () => {};
          for (const _ of [1, 2]) {
            await new Promise((resolve) => {
              registration.showNotification = async (title, more) => resolve(shown.push({title, ...more}));
              dispatchEvent(new PushEvent("push", {data}));
            });
          }
          return shown;
        }""",
        json.dumps(phone.messages[-1]),
    )
    assert (first["title"], first["data"]["address"]) == ("Your turn · Last Friday", page.url)
    assert (first["renotify"], repeat["silent"], repeat["tag"]) == (True, True, first["tag"])


def test_an_iphone_is_sent_to_its_home_screen_and_finds_its_seat_there(party):
    table = camp(party.server, start=False)
    page = party.page(table["Max"], phone=True)
    page.evaluate(IPHONE % "false")
    press(page, "Notify me on my turn")
    expect(page.locator("#home-screen")).to_contain_text("Add to Home Screen")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    app = party.stranger(phone=True)
    app.add_init_script(IPHONE % "true")
    for _launch in range(2):
        app.goto(json.loads(manifest["data"])["start_url"], wait_until="commit")
        expect(app.locator("#seat-maniac")).to_contain_text("(you)")
    assert party.server.http.get(f"/t/{table.id}/manifest.webmanifest").status_code in (401, 403)
