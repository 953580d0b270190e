"""Weeping Oaks, played by clicking."""

from playwright.sync_api import expect

from app.engine.game import Outcome
from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.state import Phase, Reason
from tests.browser.party import catch_up, check_accessible, connected, settling
from tests.client import offered
from tests.weeping_oaks.position import position

# With this seed, the first round brings a question, a card that needs a target, and a trade.
SEED = 5
# A page that gave an only answer by itself would race the test that is about to press it.
ONLY_REAL_CLICKS = "addEventListener('click', event => event.isTrusted || event.stopPropagation(), true)"


def reload(page):
    page.reload()
    connected(page)


def confirm(page):
    with settling(page):
        page.locator("#wo-prompt [data-from]:visible").click()


def press(page, kind):
    with settling(page):
        page.locator(f"#wo-prompt [data-kind={kind}]").first.click()


def take_step(page, actions):
    """Do the next thing as a keen trader would, and say what it took."""
    by_kind = {action["kind"]: action for action in reversed(actions)}
    kind = next(kind for kind in ("draw", "play", "place", "accept", "offer", "ready") if kind in by_kind)
    if kind in ("draw", "accept", "ready"):
        press(page, kind)
        return kind
    detail = by_kind[kind]["detail"]
    source, target = (
        detail.get("card") or detail.get("artifact"),
        detail.get("target") or detail.get("seller"),
    )
    if source:
        page.locator(f"[data-source='{source}'].open").click()
    if page.locator("#wo-picker").is_visible():
        kind = "ask"
        page.locator(f"[data-artifact='{target}']").click()
    elif target:
        page.locator(f"[data-target='{target}'].open").click()
    confirm(page)
    return kind


def name_three(page, artifacts):
    page.locator("[data-guess]").click()
    expect(page.locator("#wo-picker [data-artifact]")).to_have_count(12)
    for artifact in artifacts:
        expect(page.locator("#wo-name-them")).to_be_disabled()
        page.locator(f"[data-artifact='{artifact}']").click()
    with settling(page):
        page.get_by_role("button", name="Name these three").click()


def test_three_players_finish_a_game_while_a_spectator_watches(party):
    seats = {"Ann": ["p1"], "Ben": ["p2"], "Cat": ["p3"]}
    table = party.table("weeping-oaks", {"players": 3}, seats, seed=SEED)
    players = {
        held[0]: (table[name], party.page(table[name], phone=name != "Ann")) for name, held in seats.items()
    }
    audience, done = party.watch(table, phone=True), set()
    for _, page in players.values():
        page.evaluate(ONLY_REAL_CLICKS)

    def next_player():
        person, page = players[table.watcher.look()["waiting"][0]]
        catch_up(page, person)
        return person.look(), page

    def play_until_a_day_turn(wanted=()):
        while True:
            document, page = next_player()
            if done.issuperset(wanted) and any(action["kind"] == "guess" for action in document["actions"]):
                return document, page
            done.add(take_step(page, document["actions"]))

    document, spoiler = play_until_a_day_turn({"play", "ask", "place", "offer", "accept", "ready"})
    seen = [
        note["artifact"] for note in document["view"]["hands"][0]["notebook"] if note["finding"] == "seen"
    ]
    expect(spoiler.locator("#wo-notebook li.seen")).to_have_count(len(seen))
    catch_up(audience, table.watcher)
    expect(audience.locator("#wo-seats .wo-token.wo-back-artifact").first).to_be_visible()
    expect(audience.locator("#wo-seats .wo-token.wo-artifact, .wo-holding")).to_have_count(0)
    check_accessible(players["p2"][1])

    others = [each for each in document["actions"][-1]["detail"]["artifacts"] if each != seen[0]]
    name_three(spoiler, [seen[0], *others[:2]])
    shown = spoiler.locator(".wo-hidden .wo-turned")
    expect(shown).to_have_count(3)
    expect(audience.locator("#wo-seats")).to_contain_text("Spoiler")
    expect(audience.locator(".wo-hidden .wo-turned")).to_have_count(0)

    answer = [card.get_attribute("id").removeprefix("wo-hidden-") for card in shown.all()]
    _, winner = play_until_a_day_turn()
    name_three(winner, answer)
    expect(winner.locator("#result")).to_contain_text("You win")
    expect(spoiler.locator("#result")).to_contain_text("You lose")
    expect(audience.locator(".wo-hidden .wo-turned")).to_have_count(3)


def test_the_final_guess_stays_sealed_until_all_are_in(party, monkeypatch):
    state = GAME.setup(GAME.settle({"players": 2}), SEED).state
    state.phase, state.reason = Phase.FINAL, Reason.ROUND_LIMIT
    monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(state))
    table = party.table("weeping-oaks", {"players": 2}, {"Ann": ["p1"], "Ben": ["p2"]})
    ann, ben = party.page(table["Ann"]), party.page(table["Ben"], phone=True)

    ann.locator("#tab-actions").click()
    ann.locator("#choices").get_by_role("button", name="Seal your final guess").press("Enter")
    expect(ann.locator("#wo-picker")).to_be_visible()
    check_accessible(ann)
    ann.keyboard.press("Escape")
    name_three(ann, ["journal", "coin", "doll"])
    expect(ben.get_by_role("img", name="Sealed")).to_be_visible()
    expect(ben.get_by_role("img", name="Named Porcelain Doll")).to_have_count(0)
    name_three(ben, ["journal", "coin", "bell"])
    expect(ben.get_by_role("img", name="Named Porcelain Doll")).to_be_visible()
    expect(ann.locator("#result")).to_be_visible()


def test_a_question_can_be_reopened_a_doomed_guess_is_warned_of_and_people_keep_their_names(
    party, monkeypatch
):
    state = position(2, p1={"card": "seance", "artifacts": ["doll"]}).state
    monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(state))
    table = party.table("weeping-oaks", {"players": 2}, {"Ann": ["p1"], "<b>Ben": ["p2"]})
    ann = party.page(table["Ann"], phone=True)
    ann.tap("[data-guess]")
    for artifact in ("doll", "coin", "journal"):
        ann.tap(f"[data-artifact={artifact}]")
    reload(ann)
    expect(ann.locator("#wo-guess-warning")).to_contain_text("Porcelain Doll is in your own hand")
    expect(ann.locator("#wo-name-them")).to_have_text("Name these three anyway")
    ann.get_by_role("button", name="Not yet").tap()

    press(ann, "draw")
    ann.tap("[data-source=seance]")
    ann.get_by_role("button", name="Not yet").tap()
    ann.tap("#wo-which")
    ann.tap("[data-artifact=bell]")
    reload(ann)
    expect(ann.locator(".wo-words")).to_contain_text("who holds the Coffin Bell", use_inner_text=True)
    confirm(ann)
    expect(ann.locator("#wo-clue")).to_contain_text("Ann the Medium learns")
    expect(ann.locator("#log")).to_contain_text("Ann the Medium plays The Séance")

    ben = table["<b>Ben"]
    ben.act(ben.look()["actions"][-1], {"artifacts": list(state.hidden)})
    for place in ("#result", "#log", "#moment"):
        expect(ann.locator(place)).to_contain_text("<b>Ben the Sceptic found")
    ann.click("#replay-link")
    ann.locator("#scrub").press("End")
    expect(ann.locator("#log")).to_contain_text("<b>Ben the Sceptic found")


def test_the_last_night_card_goes_by_itself_and_an_offer_calls_back_a_ready_seller(party, monkeypatch):
    game = position(2, p1={"sanity": 3, "artifacts": ["doll"]}, p2={"card": "laudanum"})
    state = game.nightfall("cicadas", "vigil").play("p1", "place:p1").state
    monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(state))
    table = party.table("weeping-oaks", {"players": 2}, {"Ann": ["p1"], "Ben": ["p2"]})
    ann, ben = table["Ann"], party.page(table["Ben"], phone=True)
    expect(ben.locator(".wo-words")).to_contain_text("Before dawn")
    press(ben, "ready")
    for kind in ("offer", "ready"):
        ann.act(offered(ann.look(), kind)[0])
    assert ann.look()["waiting"] == ["p2"]
    expect(ben.locator("#wo-prompt .button")).to_have_text(["Sell to Ann", "Decline"])
    press(ben, "accept")
    assert ann.look()["view"]["players"][0]["sanity"] == 5
