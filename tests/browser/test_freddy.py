"""The Freddy Game, played by clicking."""

import json
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect
from pydantic import TypeAdapter

from app.bots.freddy import LEVELS
from app.engine.freddy import GAME
from app.engine.freddy.cards import CARDS
from app.engine.freddy.wording import mentions, words
from app.engine.game import Action, Outcome
from tests.browser.party import catch_up, check_accessible, settling, visit
from tests.freddy.position import position, space

SEATS = {"Ann": ["p1"], "Ben": ["p2"], "Cleo": ["p3"]}
VIEWS = TypeAdapter(GAME.view_type)


@pytest.fixture
def table_at(party, monkeypatch):
    def make(**seats):
        state = position(options={"players": 3}, **seats).state
        monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(state))
        return party.table("freddy", {"players": 3}, SEATS)

    return make


def advice(document, rng):
    """What the bot would do with this document. The clicks are the test's own."""
    actions = [Action(a["seat"], a["kind"], a["id"], a["label"], a["detail"]) for a in document["actions"]]
    return LEVELS["normal"](VIEWS.validate_json(json.dumps(document["view"])), actions, rng)


def click_through(page, decision):
    action = decision.action
    if action.kind == "tale":
        tell(page, action, decision.args["cards"])
    elif action.kind in ("attack", "strike", "boiler", "jump"):
        page.click("#fr-play")
        page.locator("#plays li", has_text=action.label).locator("button").last.click()
    elif action.kind == "expose":
        page.click("#fr-who")
    elif action.label == "Escape Through the Wall":
        page.click("[data-escape=on]")
        page.get_by_role("button", name="Anywhere but here").click()
    else:
        page.locator(".play").get_by_role("button", name=action.label).click()


def tell(page, action, cards):
    page.click("#fr-tell")
    if room := action.detail.get("room"):
        page.click(f"[data-journey={room}]")
    for card, copies in Counter(cards).items():
        for copy in range(1, copies + 1):
            if page.get_attribute(f"#held-{card}-{copy}", "aria-pressed") == "false":
                page.click(f"#held-{card}-{copy}")
    page.click("#desk-ghost")


def test_three_players_finish_a_game_by_clicking_while_a_spectator_watches(party):
    table = party.table("freddy", {"players": 3}, SEATS, seed=59)
    people = {seats[0]: table[name] for name, seats in SEATS.items()}
    pages = {seat: party.page(person, phone=seat != "p1") for seat, person in people.items()}
    audience, rng, kinds = party.watch(table, phone=True), Random(0), set()
    while not (public := table.watcher.look())["result"]:
        assert not audience.locator(".fr-held").count()
        seat = public["waiting"][0]
        catch_up(pages[seat], people[seat])
        decision = advice(people[seat].look(), rng)
        kinds.add(decision.action.kind)
        with settling(pages[seat]):
            click_through(pages[seat], decision)
    assert {"start", "roll", "tale", "end", "expose", "attack", "defend"} <= kinds
    for page in (*pages.values(), audience):
        expect(page.locator(".result")).to_contain_text(public["result"]["summary"])
    check_accessible(audience)


def test_words_light_up_and_a_refused_tale_keeps_its_text(party, table_at):
    table = table_at(p1="gym: hallway study i-dont-believe chill face")
    ann = party.page(table["Ann"], phone=True)
    ann.tap("#held-study-1")
    expect(ann.get_by_role("tooltip")).to_contain_text("with a Hallway")
    ann.tap("#fr-tell")
    for target in ("[data-journey=study]", "#held-i-dont-believe-1", "#held-chill-1"):
        ann.tap(target)
    draft = "I don’t believe it: a CHILLY <b>face</b> in the hallway!"
    ann.fill("#desk-text", draft)
    expect(ann.locator("#desk-lights mark")).to_have_text(["I don’t believe", "CHILLY", "hallway"])
    ann.get_by_role("button", name="Play Face too").tap()
    ann.tap("#desk-tell")
    expect(ann.locator("#desk-status")).to_have_text("Your tale must still mention “Study”.")
    expect(ann.locator("#desk-text")).to_have_value(draft)
    check_accessible(ann)

    ann.fill("#desk-text", f"{draft} I’m off to my studies.")
    ann.dblclick("#desk-tell")
    marks = ["I don’t believe", "CHILLY", "face", "hallway", "studies"]
    expect(ann.locator("#fr-tale mark")).to_have_text(marks)
    expect(ann.locator("#fr-tale")).to_contain_text("<b>face</b>")
    assert [event["kind"] for event in table.watcher.look()["log"]][-2:] == ["tale", "travel"]
    assert table.watcher.look()["waiting"] == ["p1"]

    texts = [" ".join(CARDS[card].forms).upper() for card in ("i-dont-believe", "its-a-dream", "face")]
    texts += ["It’s—a_dream", "Fa\u0301ce, ﬀace, FÁCES’ face2 façade ｆａｃｅ", "İ don`t believe, don\u02bct believe"]
    cases = [
        (text, CARDS[card].forms) for text in texts for card in ("i-dont-believe", "its-a-dream", "face")
    ]
    in_browser = ann.evaluate(
        """async (cases) => {
            const script = document.querySelector("script[src*='freddy/']").src;
            const { mentions, words } = await import(new URL("wording.js", script));
            return cases.map(([text, forms]) => mentions(words(text), forms));
        }""",
        [[text, list(forms)] for text, forms in cases],
    )
    assert in_browser == [[list(span) for span in mentions(words(text), forms)] for text, forms in cases]


def test_razor_fingers_are_aimed_in_order_and_escaped_by_keyboard(party, table_at):
    table = table_at(p1="gym: freddy razor-fingers", p2="gym", p3="gym: through-the-wall")
    page = party.page(table["Ann"])
    page.click("#held-razor-fingers-1")
    expect(page.locator("#plays")).to_contain_text("Exposes you")
    with settling(page):
        for target in ("[data-victim=p3]", "[data-victim=p2]", "[data-slash]"):
            page.click(target)

    # Cleo borrows the browser: a second one would cost as much as the rest of this test.
    page.context.add_cookies(
        [{"name": "friday_token", "value": table["Cleo"].token, "url": party.server.url}]
    )
    visit(page, page.url).get_by_role("button", name="Escape Through the Wall").press("Enter")
    check_accessible(page)
    with settling(page):
        page.get_by_role("button", name="Escape to the Foyer: Trap Door").press("Enter")
    public = table.watcher.look()
    assert (public["view"]["players"][2]["space"], public["waiting"]) == (space("foyer+2"), ["p2"])
