"""What Last Friday's map shows, and to whom."""

import re

from playwright.sync_api import expect

from tests.browser.camp import CAMPERS, Hands, Script, asked, hurry, offered, places
from tests.browser.party import check_accessible, connected, settling

TWO = {"Mo": ["maniac"], "Ann": CAMPERS}

# The dots and circles at which a pawn's head would cover a number.
HIDDEN_NUMBERS = """async () => {
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const [map, draw] = await Promise.all(["map.js", "draw.js"].map(name => import(new URL(name, main))));
  const circles = map.circles();
  return map.stops().filter(place => {
    const heads = [];
    draw.pin(place, [], heads);
    return map.nearest(heads[0], circles, 40);
  });
}"""


def could_cross_him(table):
    return lambda truth: any(move["detail"].get("risky") for move in offered(table["Ann"], "move"))


def test_the_glow_is_where_he_could_be_and_a_step_over_it_is_warned_of(party):
    table = party.table(seats=TWO, seed=1)
    truth = hurry(table, could_cross_him(table))
    ann, moves = Hands(party.page(table["Ann"]), table["Ann"]), offered(table["Ann"], "move")
    assert places(ann.page, "#lf-glow .possible") == set(map(str, truth["possible"]))

    safe = {move["detail"]["to"] for move in moves if not move["detail"]["risky"]}
    risky = {move["detail"]["to"] for move in moves} - safe
    assert places(ann.page, "#lf-targets .warning") == risky
    ann.pick(min(risky))
    expect(ann.page.locator("#lf-bar")).to_contain_text("He could be there!")
    ann.pick(min(safe))
    expect(ann.page.locator("#lf-bar")).not_to_contain_text("He could be there!")
    assert ann.page.evaluate(HIDDEN_NUMBERS) == []


def test_with_help_off_nothing_glows_and_pencil_marks_outlast_a_reload(party):
    table = party.table(options={"help": "off"}, seats=TWO, seed=1)
    hurry(table, lambda truth: truth["round"] == 3)
    ann = Hands(party.page(table["Ann"]), table["Ann"])
    expect(ann.page.locator("#lf-targets .target").first).to_be_attached()
    expect(ann.page.locator("#lf-glow .possible, #lf-targets .sign")).to_have_count(0)

    ann.press("#lf-pencil-tool")
    for circle in (40, 150, 41, 150):
        ann.point(circle)
    ann.page.reload()
    connected(ann.page)
    assert (places(ann.page, "#lf-pencil .maybe"), places(ann.page, "#lf-pencil .not")) == (
        {"40", "41"},
        {"150"},
    )


def test_a_sketch_reaches_the_campers_alone_and_a_number_in_chat_lights_its_circle(party):
    table = party.table(seats={"Mo": ["maniac"], "Ann": CAMPERS[:2], "Ben": CAMPERS[2:]}, seed=1)
    hurry(table, asked("walk"))
    mo, ann, ben = (Hands(party.page(person), person) for person in table.people.values())

    ben.press("#lf-ping")
    ben.point(40)
    ben.point(54)
    ben.button("Send route")
    expect(ann.page.locator("#lf-flashes .ping")).to_have_attribute("data-place", "54")
    expect(ann.page.locator("#lf-flashes .sender")).to_have_text("Ben")

    table["Ann"].say("I bet he is on 132")
    expect(mo.page.locator("#lf-flashes .spoken")).to_have_attribute("data-place", "132")
    expect(mo.page.locator("#lf-flashes .ping, #chat .marks")).to_have_count(0)


def test_the_shared_screen_shows_a_peeked_face_only_while_its_cover_is_lifted(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, asked("peek"))
    tv = Hands(party.page(table["Ann"], screen="tv"), table["Ann"])
    peek = offered(table["Ann"], "peek")[0]
    tv.play(peek)
    face = tv.page.locator(f"#t-{peek['detail']['dot']} .face")

    expect(face).to_be_hidden()
    tv.point(peek["detail"]["dot"])
    expect(tv.page.locator("#lf-tip b").first).to_have_text("Clue")
    expect(tv.page.locator("#log .secret").last).to_be_hidden()
    check_accessible(tv.page)

    tv.press("#lift-cover")
    tv.page.get_by_role("button", name="Nobody is looking").click()
    expect(face).to_be_visible()
    tv.point(peek["detail"]["dot"])
    expect(tv.page.locator("#lf-tip b").first).not_to_have_text("Clue")


def test_tokens_say_why_not_and_are_set_dropped_and_played_from_the_prompt(party):
    table = party.table(options={"chapters": "3"}, seats=TWO, seed=1)
    hurry(table, asked("walk"))
    ann = Hands(party.page(table["Ann"]), table["Ann"])
    ann.page.hover("[data-token='shovel']")
    expect(ann.page.locator("#lf-tip")).to_contain_text("There is no corpse within reach.")

    lantern = offered(table["Ann"], "lantern")[0]
    ann.play(lantern)
    assert places(ann.page, "#lf-glow .lit") >= set(map(str, lantern["detail"]["circles"]))
    drop = offered(table["Ann"], "drop")[0]
    ann.play(drop)
    expect(ann.page.locator(f"#t-{drop['detail']['dot']}")).to_have_class("clue")

    ann.pick(offered(table["Ann"], "move")[0]["detail"]["to"])
    with settling(ann.page):
        ann.button("Move, then act")
    assert table["Ann"].look()["view"]["walk"]["colour"] == "red"
    ann.press("#open-rules")
    expect(ann.page.locator(".lf-rules h3").first).to_have_text("Chapter III: The Massacre")


def test_a_hint_is_laid_out_on_the_map_and_the_pawn_slides_there(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, asked("walk"))
    ann = Hands(party.page(table["Ann"], reduced_motion="no-preference"), table["Ann"])
    with ann.page.expect_response("**/hint") as reply:
        ann.press("#hint")
    dot = reply.value.json()["detail"]["to"]
    expect(ann.page.locator("#lf-targets .chosen")).to_have_attribute("data-place", dot)

    ann.page.evaluate(
        "document.addEventListener('friday:update', () => queueMicrotask(() => "
        "window.slid ||= document.querySelector('#lf-pawn-red').getAnimations().length))"
    )
    ann.confirm()
    expect(ann.page.locator("#lf-pawn-red")).to_have_attribute("data-place", dot)
    assert ann.page.evaluate("window.slid")


def test_an_ordinary_move_sends_under_3_kb_of_the_games_partials(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, lambda truth: truth["round"] == 2)
    with table["Ann"].page_socket() as socket:
        socket.recv()
        Script(table["Ann"]).play(offered(table["Ann"], "move")[0])
        while 'id="lf-offers"' not in (frame := socket.recv(30)):
            pass
    partials = re.split(r'(?=<\w+ (?:id="[\w-]+" )?hx-swap-oob)', frame)
    assert 500 < sum(len(part.encode()) for part in partials if re.match(r'<\w+ id="lf-', part)) < 3000


def test_the_first_load_is_under_300_kb(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, asked("walk"))
    page = party.page(table["Ann"])
    # Not "networkidle", which Playwright can miss once the page has loaded.
    page.wait_for_function("() => [...document.images].every(i => i.complete || i.loading === 'lazy')")
    assert page.evaluate("performance.getEntries().some(entry => entry.name.endsWith('.woff2'))")
    sizes = page.evaluate("performance.getEntries().map(entry => entry.encodedBodySize ?? 0)")
    assert 100_000 < sum(sizes) < 300_000
