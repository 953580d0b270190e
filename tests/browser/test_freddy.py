"""The Freddy Game, played by clicking."""

import pytest
from playwright.sync_api import expect

from app.engine.freddy import GAME
from app.engine.freddy.cards import CARDS
from app.engine.freddy.wording import mentions, words
from app.engine.game import Outcome
from tests.browser.party import catch_up, check_accessible, settling, visit
from tests.client import offered
from tests.freddy.position import position, space

SEATS = {"Ann": ["p1"], "Ben": ["p2"], "Cleo": ["p3"]}
# The first roll demands a tale. Then Cleo exposes Ann, and meets her attack with the Mirror.
SHORT_GAME = 4671


@pytest.fixture
def table_at(party, monkeypatch):
    def make(**seats):
        state = position(options={"players": 3}, **seats).state
        monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(state))
        return party.table("freddy", {"players": 3}, SEATS)

    return make


def click_through(page, action):
    if action["kind"] == "tale":
        page.click("#desk-ghost")  # a Tell a Tale space has opened the desk
        page.click("#desk-tell")
    elif action["kind"] == "attack":
        page.click("#fr-play")
        page.locator("#plays").get_by_role("button", name=action["label"]).click()
    elif action["kind"] == "expose":
        page.click("#fr-who")
        page.click("#confirm-yes")
    else:
        page.locator(".play").get_by_role("button", name=action["label"]).click()


def play(person, kind):
    person.act(offered(person.look(), kind)[0])


def choose_from_list(page, label):
    """Press an action in the frame's list, as a keyboard or a screen reader would."""
    if not page.locator("#choices").is_visible():
        page.press("#tab-actions", "Enter")
    page.locator("#choices").get_by_role("button", name=label).press("Enter")


def test_three_players_finish_a_game_by_clicking_while_a_spectator_watches(party):
    table = party.table("freddy", {"players": 3}, SEATS, seed=SHORT_GAME)
    people = {seats[0]: table[name] for name, seats in SEATS.items()}
    pages = {seat: party.page(person, phone=seat != "p1") for seat, person in people.items()}
    audience = party.watch(table, phone=True)
    for kind in ("start", "start", "start", "roll", "tale", "expose", "attack", "defend"):
        seat = table.watcher.look()["waiting"][0]
        if kind == "defend":
            expect(audience.locator("#fr-prompt")).to_contain_text("(Cleo) must answer")
            expect(audience.locator(".fr-held")).to_have_count(0)
        catch_up(pages[seat], people[seat])
        with settling(pages[seat]):
            click_through(pages[seat], next(a for a in people[seat].look()["actions"] if a["kind"] == kind))
    for page in (*pages.values(), audience):
        expect(page.locator(".result")).to_contain_text("killed Freddy (Mom) with the Mirror")
        expect(page.locator(".result")).to_contain_text("Freddy was Mom (Ann).")


def test_words_light_up_and_a_refused_tale_keeps_its_text(party, table_at):
    table = table_at(p1="gym: hallway study i-dont-believe chill face")
    ann = party.page(table["Ann"], phone=True)
    ann.tap("#held-study-1")
    expect(ann.get_by_role("tooltip")).to_contain_text("with a Hallway")
    choose_from_list(ann, "Tell a tale and stay")
    for card in ("hallway", "study", "i-dont-believe", "chill"):
        ann.tap(f"#held-{card}-1")
    expect(ann.locator("[data-journey=study]")).to_have_attribute("aria-pressed", "true")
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
    texts += [
        "It’s—a_dream",
        "Fa\u0301ce, ﬀace, FÁCES’ face2 façade ｆａｃｅ",
        "İ don`t believe, don\u02bct believe",
    ]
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
    choose_from_list(page, "Slash several")
    expect(page.locator("#plays")).to_contain_text("Exposes you")
    with settling(page):
        for target in ("[data-victim=p3]", "[data-victim=p2]", "[data-slash]"):
            page.click(target)

    # Cleo borrows the browser: a second one would cost as much as the rest of this test.
    page.context.add_cookies(
        [{"name": "friday_token", "value": table["Cleo"].token, "url": party.server.url}]
    )
    choose_from_list(visit(page, page.url), "Escape Through the Wall")
    check_accessible(page)
    with settling(page):
        page.get_by_role("button", name="Escape to the Foyer: Trap Door").press("Enter")
    public = table.watcher.look()
    assert (public["view"]["players"][2]["space"], public["waiting"]) == (space("foyer+2"), ["p2"])


def test_a_tale_drafted_out_of_turn_survives_a_reload_is_finished_on_request_and_travels(party, table_at):
    table = table_at(turn="p3", p1="gym: boiler-room hallway study chill", p3="attic")
    ann = party.page(table["Ann"], phone=True)
    ann.tap("#fr-draft")
    ann.tap("#held-boiler-room-1")
    expect(ann.locator("#desk-tell")).to_have_text("Tell it: to the Boiler Room")
    for card in ("boiler-room", "hallway", "study", "chill"):
        ann.tap(f"#held-{card}-1")
    ann.fill("#desk-text", "Aunt Edna had a chill")
    visit(ann, ann.url).tap("#desk-ghost")
    written = "Aunt Edna had a chill. I fled down the hallway to the Study."
    expect(ann.locator("#desk-text")).to_have_value(written)
    for kind in ("tale", "end"):
        play(table["Cleo"], kind)
    catch_up(ann, table["Ann"])
    with settling(ann):
        ann.tap("#desk-tell")
    view = table.watcher.look()["view"]
    assert view["players"][0]["space"] == space("study")
    assert "".join(passage["text"] for passage in view["tale"]["passages"]) == written


def test_tales_wait_to_be_read_and_nobody_dies_by_a_slip(party, table_at):
    table = table_at(turn="p2", p1="gym: mirror through-the-wall", p3="gym: freddy axe")
    ann = party.page(table["Ann"], phone=True)
    ann.clock.install()
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 1)
    for name, kind in (("Ben", "tale"), ("Ben", "end"), ("Cleo", "tale")):
        play(table[name], kind)
    expect(ann.locator("#tale-next")).to_have_text("1 more")
    expect(ann.locator("#fr-tale article:visible")).to_contain_text("Mailman’s tale")
    ann.locator("#tale-next").dispatch_event("click")
    expect(ann.locator("#fr-tale article:visible")).to_contain_text("Babysitter’s tale")
    ann.clock.resume()

    play(table["Cleo"], "attack")
    for press in (lambda: ann.tap("#fr-succumb"), lambda: choose_from_list(ann, "Accept your fate")):
        press()
        expect(ann.locator("#confirm-text")).to_contain_text("You hold the Mirror, which would kill Freddy")
        ann.get_by_role("button", name="Cancel").tap()
    assert table.watcher.look()["waiting"] == ["p1"]
