"""Some turns of each game by real clicks in WebKit and Firefox. FRIDAY_TEST_SCREENSHOTS saves pictures."""

import json
import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.browser import other_browsers
from tests.client import CAMPERS, Table
from tests.serving import eventually

ACTIONS = 5  # besides one a seat for choosing a character or a start

# What a person would press, the most pressing first. The frame's own list of actions is not among them.
EVERYWHERE = ["dialog[open] .button.primary", "dialog[open] button", "#prompt-bar .button.primary"]
GAMES = {
    "last-friday": (
        {"chapters": "1"},
        CAMPERS,
        ["#lf-scene .button", "#lf-targets .target", "#stage [data-act]"],
    ),
    "freddy": ({"players": 3}, ["p1"], ["#desk-ghost", "#desk-tell", "#stage [data-act]", "#stage .target"]),
    "weeping-oaks": (
        {"players": 2},
        ["p1"],
        [
            "#prompt-bar .button.danger",
            "[data-target].open:not(.picked)",
            ".wo-held .open",
            "#stage [data-act]",
        ],
    ),
    "final-girl": ({}, ["girl"], [".fg-space.target", "#stage [data-act]"]),
}

WATCH = """["error", "unhandledrejection"].forEach((kind) =>
  addEventListener(kind, (event) => (window.faults ??= []).push(String(event.error ?? event.reason))))"""
PRESSABLE = """%s.map((selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const hit = document.elementFromPoint(x, y);
  const reached = element.contains(hit) || hit === element.closest("#lf-board");
  const enabled = !element.matches(":disabled, [aria-disabled=true]");
  return box.width && reached && enabled ? [[x, y, element.outerHTML.slice(0, 90)]] : [];
})).filter((points) => points.length)"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def other_browser(request, tmp_path_factory):
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


@pytest.mark.parametrize("game", GAMES)
def test_some_turns_are_played_by_clicking(other_browser, server, game):
    browser, (options, seats, targets), rng = other_browser, GAMES[game], Random(0)
    server.sources.fixed_seed = 1
    table = Table(server, game, options, {"Ann": seats}, start=False)
    table.host.do("POST", "start", {"fill": "normal"})
    match = server.runtime.rooms[table.id].match
    browser.go(server.url)
    browser.set_cookie("friday_token", table.host.token)
    browser.go(f"{server.url}/t/{table.id}")
    browser.evaluate(WATCH)

    pressed = Counter()

    def choices():
        """The most pressing of what has been pressed least since the last move, so that no press loops."""
        if not set(match.turn.seats) <= set(seats):  # the game would depend on who was quicker
            return None
        ready = "document.querySelector('body[data-link=live][data-turn]:not([data-sending])')"
        # Or a target could move from under the press.
        ready += " && document.body.offsetWidth > 0 && document.fonts.status === 'loaded'"
        selectors = [*EVERYWHERE, *targets, "#prompt-bar .button"]
        groups = browser.evaluate(f"{ready} && {PRESSABLE % json.dumps(selectors)}") or [[]]
        return min(groups, key=lambda points: sum(pressed[match.seq, element] for *_, element in points))

    try:
        for _ in range(16 * ACTIONS):
            if sum(match.acted[seat] for seat in seats) >= ACTIONS + len(seats) or match.result:
                break
            x, y, element = rng.choice(eventually(choices, patience=60))
            print(element)  # shown if the test fails
            pressed[match.seq, element] += 1
            browser.press(x, y)
    finally:
        print(browser.evaluate("JSON.stringify([location.href, document.body.dataset, window.faults])"))
        if folder := os.environ.get("FRIDAY_TEST_SCREENSHOTS"):
            Path(folder, f"{type(browser).__name__}-{game}.png").write_bytes(browser.screenshot())
    assert browser.evaluate("window.faults") is None
    assert sum(match.acted[seat] for seat in seats) >= ACTIONS + len(seats)


def test_a_tip_leaves_the_board_working_where_there_are_no_popovers(party):
    table = Table(party.server, options={"chapters": "1"}, seats={"Ann": CAMPERS, "Max": ["maniac"]})
    table.play(Random(0), until=lambda seen: any(action["kind"] == "move" for action in seen["actions"]))
    page = party.page(table.host)
    page.evaluate(
        "delete HTMLElement.prototype.togglePopover; document.querySelector('#lf-tip').popover = null"
    )
    page.locator("#pane-game [data-card]:visible").first.click()
    assert page.locator("#lf-tip").is_visible()
    page.keyboard.press("Escape")
    assert page.locator("#lf-tip").is_hidden()
