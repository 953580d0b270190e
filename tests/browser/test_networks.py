"""Play goes on through proxies, dead links, blocked websockets, and a server or database that goes away."""

import time

import pytest
from playwright.sync_api import expect

from tests import programs
from tests.browser.networks import Network, nginx
from tests.browser.party import Party, catch_up, connected, settling
from tests.client import CAMPERS, Table, camp
from tests.durability.ledger import actions_of, to_move
from tests.postgres import Postgres, free_port
from tests.processes import KILLS, LONG_RUN, Process
from tests.serving import Server, eventually


def freddy(server):
    return Table(server, "freddy", {"players": 3}, {"Ann": ["p1"], "Ben": ["p2"], "Cy": ["p3"]})


def mover(table):
    return to_move(table.people.values())[0]


def choose(page):
    """Click the first of the listed actions."""
    if not page.locator("#choices").is_visible():
        page.locator("#tab-actions").click()
    page.locator("#choices button").first.click()


def hear(page, table, text):
    table["Ben"].say(text)
    expect(page.locator("#chat")).to_contain_text(text)


def link_is(page, state):
    expect(page.locator("body")).to_have_attribute("data-link", state)


def reconnected(page):
    """Not `connected`, which waits for fonts: one that was asked for over a dead connection never comes."""
    link_is(page, "live")
    return page


def test_the_socket_opens_while_the_games_scripts_are_on_their_way_and_they_miss_nothing(party):
    table, page, held, frames = camp(party.server), party.stranger(), [], []
    page.route("**/last_friday/main.js", lambda route: held.append(route))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(f"/watch/{table.watch}", wait_until="commit")
    eventually(lambda: page.evaluate("true") and frames and held)
    assert page.evaluate("document.body.dataset.link") is None
    held[0].continue_()
    connected(page)
    assert page.evaluate("[...document.fonts].some(font => font.status === 'loaded')")


@pytest.fixture
def network(server):
    with Network(server) as relay:
        yield relay


def open_through(network, party, person, sockets=None):
    """A page whose clock stands still until the test moves it."""
    page = party.stranger()
    page.clock.install(time=time.time() - 3600)
    page.clock.pause_at(time.time())
    if sockets is not None:
        page.on("websocket", lambda socket: sockets.append(socket))
    page.context.add_cookies([{"name": "friday_token", "value": person.token, "url": network.url}])
    page.goto(f"{network.url}/t/{person.table}")
    return page


@pytest.mark.parametrize(
    ("configuration", "scheme", "prefix"),
    [("nginx.conf", "https", ""), ("nginx-prefix.conf", "http", "/friday")],
)
def test_friends_play_through_nginx(browser, postgres, tmp_path, configuration, scheme, prefix):
    port, strays = free_port(), []
    public = f"{scheme}://127.0.0.1:{port}{prefix}"

    def note(response):
        if response.status >= 400 or not f"{response.url}/".startswith(f"{public}/"):
            strays.append((response.status, response.url))

    with (
        Server(postgres.new_database(), public_url=public, trusted_proxies="127.0.0.1") as server,
        nginx(tmp_path, configuration, port, server.port, tls=scheme == "https"),
        Party(browser, server) as party,
    ):
        ann, ben = (party.stranger(ignore_https_errors=True) for _ in range(2))
        for page in (ann, ben):
            page.on("response", note)
        ann.goto(public)
        ann.get_by_label("Your name").fill("Ann")
        ann.locator("button[value='last-friday']").click()
        connected(ann).locator("#seat-maniac").get_by_role("button", name="Sit here").click()
        invite = ann.locator("#invite-link").input_value()
        assert invite.startswith(f"{public}/join/")
        ben.goto(invite)
        ben.get_by_label("Your name").fill("Ben")
        ben.get_by_role("button", name="Join the table").click()
        connected(ben).locator("#seat-red").get_by_role("button", name="Sit here").click()
        expect(ann.locator("#seat-red")).to_contain_text("Ben")
        ann.get_by_role("button", name="Start the game").click()
        for page in (ann, ben):
            expect(page.locator("body")).to_have_attribute("data-status", "playing")
        first = next(page for page in (ben, ann) if connected(page).locator("body[data-turn]").count())
        with settling(first):
            choose(first)
        ann.locator("#tab-table").click()
        ann.locator("[data-do='POST concede']").click()
        ann.locator("#confirm-yes").click()
        expect(ben.locator("body")).to_have_attribute("data-status", "finished")
        ben.goto(ben.locator("a[href*='/replay/']").first.evaluate("link => link.href"))
        with ben.expect_response("**/step?*"):
            ben.locator("#scrub").press("End")

        [cookie] = ann.context.cookies()
        assert (cookie["path"], cookie["secure"]) == (prefix or "/", scheme == "https")
        assert not strays
    assert invite.rpartition("/")[2] not in (tmp_path / "access.log").read_text()


def test_a_silent_link_is_found_within_ten_seconds_and_the_page_says_so(party, network):
    table = freddy(party.server)
    page = connected(open_through(network, party, table["Ann"]))
    network.cut()
    page.clock.run_for(10_000)
    expect(page.locator("#link-state")).to_have_text("Reconnecting…")
    expect(page.locator("#link-state")).to_be_visible()
    table["Ben"].say("Ann, are you there?")
    network.up = True
    page.clock.resume()
    expect(reconnected(page).locator("#link-state")).to_be_hidden()
    expect(page.locator("#chat li")).to_have_count(1)


def test_a_quiet_link_that_is_alive_is_kept(party, network):
    table, sockets = freddy(party.server), []
    page = connected(open_through(network, party, table["Ann"], sockets))
    kept = sockets[-1]
    for beat in range(3):
        with kept.expect_event("framereceived", lambda frame: frame == "pong"):
            page.clock.run_for(6_000)
        hear(page, table, f"After beat {beat}")
    assert [socket for socket in sockets if not socket.is_closed()] == [kept]


def test_a_page_that_wakes_on_a_dead_socket_resyncs_without_waiting_for_the_heartbeat(party, network):
    table = freddy(party.server)
    page = connected(open_through(network, party, table["Ann"]))
    network.switch()
    table["Ben"].say("While it slept")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(2_000)
    expect(page.locator("#chat")).to_contain_text("While it slept")


def test_a_move_made_into_a_dead_socket_counts_once_while_that_socket_lingers(party, network):
    table = freddy(party.server)
    page = connected(open_through(network, party, person := mover(table)))
    network.switch()
    choose(page)
    assert not actions_of(table)
    page.clock.run_for(5_000)
    eventually(lambda: actions_of(table))
    catch_up(reconnected(page), person)
    assert len(actions_of(table)) == 1


def test_a_move_made_with_the_network_cut_says_that_it_waits_and_is_then_played_once(party, network):
    table = freddy(party.server)
    page = connected(open_through(network, party, mover(table)))
    network.cut()
    choose(page)
    expect(page.locator("body")).to_have_attribute("data-sending", "")
    page.clock.run_for(1_000)
    expect(page.locator("#link-state")).to_have_text("Sending your move…")
    page.clock.resume()
    expect(page.locator("#link-state")).to_contain_text("Reconnecting… Your move will be played")
    page.locator("#choices button").last.dispatch_event("click")
    expect(page.locator(".toast")).to_have_text(
        ["Your last move is still on its way, so this one was not sent."]
    )
    network.up = True
    expect(page.locator("body")).not_to_have_attribute("data-sending", "")
    expect(page.locator("#link-state")).to_be_hidden()
    assert len(actions_of(table)) == 1


@pytest.mark.parametrize("firewall", ["refuse", "swallow"])
def test_a_page_polls_where_websockets_are_blocked(party, network, firewall):
    network.websockets = firewall
    table = freddy(party.server)
    page = open_through(network, party, person := mover(table))
    page.clock.run_for(6_000)
    page.clock.resume()
    link_is(page, "polling")
    with settling(page):
        choose(page)
    assert len(actions_of(table)) == 1
    hear(page, table, "Heard by polling")
    expect(page.locator("#link-state")).to_be_hidden()
    catch_up(page, person)


def test_a_browser_waits_out_a_killed_server_and_a_stopped_database_by_itself(browser):
    with (
        Postgres(programs.postgres_folder()) as postgres,
        Process(postgres.url()) as server,
        Party(browser, server.ready()) as party,
    ):
        table = Table(server, "last-friday", seats={"Ann": CAMPERS}, bots={"maniac": "random"})
        page = party.page(table["Ann"])
        banner = page.locator("#link-state")
        page.evaluate("window.neverReloaded = true")

        def play_on():
            expect(banner).to_be_hidden()
            page.locator("body[data-turn]").wait_for(state="attached")
            with settling(page):
                choose(page)

        for _ in range(KILLS if LONG_RUN else 1):
            server.kill()
            expect(banner).to_have_text("Reconnecting…")
            server.launch().ready()
            play_on()
        postgres.stop()
        expect(banner).to_contain_text("waiting for its database")
        postgres.start()
        play_on()
        assert page.evaluate("window.neverReloaded")
