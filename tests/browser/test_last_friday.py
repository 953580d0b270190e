"""Whole games and chapters of Last Friday, played on the screen."""

from playwright.sync_api import expect

from tests.browser.camp import (
    CAMPERS,
    Hands,
    Keys,
    Script,
    asked,
    hurry,
    offered,
    places,
    play_on,
    seed_of_a_short_story,
)
from tests.browser.party import catch_up, check_accessible, settling

TWO = {"Mo": ["maniac"], "Ann": CAMPERS}
HIS_SECRETS = "#lf-pins .true, #lf-pins .due, #lf-traces .trodden, #lf-sheet .track"


def test_four_browsers_play_all_four_chapters_by_clicking(party):
    seats = {"Mo": ["maniac"], "Ann": CAMPERS[:2], "Ben": CAMPERS[2:]}
    table = party.table(seats=seats, seed=seed_of_a_short_story())
    mo, ann, ben = players = [Hands(party.page(person), person) for person in table.people.values()]
    audience = Hands(party.watch(table), table.watcher)

    truth = play_on(players, lambda truth: truth["round"] == 5)
    for viewer in (*players, audience):
        viewer.catch_up()
    assert places(mo.page, "#lf-pins .true") == {str(truth["position"])}
    assert places(mo.page, "#lf-pins .due") == {str(truth["sheet"]["due"])}
    assert places(audience.page, "#lf-pins .seen") == {str(truth["sightings"][-1]["circle"])}
    for viewer in (ann, ben, audience):
        expect(viewer.page.locator(HIS_SECRETS)).to_have_count(0)
    for viewer in (mo, ann):
        check_accessible(viewer.page)

    truth = play_on(players, lambda truth: truth["scores"])
    expect(audience.page.locator(".lf-reckoning .terror b")).to_have_text(str(truth["scores"][0]["terror"]))
    audience.clear_cards()
    play_on(players, lambda truth: (truth["chapter"], truth["round"]) == (2, 1))
    expect(audience.page.locator(".lf-title h2")).to_have_text("The Chase")

    truth = play_on(players)
    assert truth["chapter"] == 4
    winner, loser = (mo, ann) if truth["verdict"]["side"] == "maniac" else (ann, mo)
    expect(winner.page.locator("#result h2")).to_have_text("You win")
    expect(loser.page.locator("#result h2")).to_have_text("You lose")
    audience.catch_up()
    trodden = {str(circle) for leg in truth["trail"] for circle in leg["circles"]}
    assert places(audience.page, "#lf-traces .trodden") == trodden
    audience.press("[data-trail='1']")
    first = {str(circle) for leg in truth["trail"] if leg["chapter"] == 1 for circle in leg["circles"]}
    assert places(audience.page, "#lf-traces .trodden") == first
    check_accessible(audience.page)


def test_a_chapter_is_played_by_touch_on_phones(party):
    table = party.table(options={"chapters": "1"}, seats=TWO, seed=1)
    _, ann = players = [Hands(party.page(p, phone=True), p, touch=True) for p in table.people.values()]

    ann.button("Deal for me")
    expect(ann.page.locator("#lf-prompt h2")).to_have_text("The maniac moors the boat")
    play_on(players, asked("walk"))
    ann.catch_up()
    check_accessible(ann.page)
    sizes = ann.page.locator(".lf-controls button, .lf-tools button").locator("visible=true").all()
    assert min(min(box["width"], box["height"]) for box in (b.bounding_box() for b in sizes)) >= 44
    expect(ann.page.locator("#lf-pawn-red")).to_be_in_viewport(ratio=1)
    expect(ann.page.locator("#lf-prompt h2")).to_be_in_viewport(ratio=1)

    assert play_on(players)["verdict"]["side"] == "maniac"
    expect(ann.page.locator("#result h2")).to_have_text("You lose")


def test_a_finger_that_lands_near_a_target_picks_it_and_two_fingers_zoom(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, asked("walk"))
    ann = Hands(party.page(table["Ann"], phone=True), table["Ann"], touch=True)
    boxes = {place: ann.where(place) for place in places(ann.page, "#lf-targets .target")}
    top = min(boxes, key=lambda place: boxes[place][1])

    ann.press_at(boxes[top][0], boxes[top][1] - 30)
    assert places(ann.page, "#lf-targets .chosen") == {top}

    width = ann.page.locator("#lf-world").bounding_box()["width"]
    screen = ann.page.context.new_cdp_session(ann.page)
    for kind, gap in (("touchStart", 100), ("touchMove", 80), ("touchMove", 40), ("touchEnd", 0)):
        fingers = [{"x": 195 + side * gap, "y": 300, "id": side + 1} for side in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    ann.where(top)
    assert ann.page.locator("#lf-world").bounding_box()["width"] < width * 0.95
    assert places(ann.page, "#lf-targets .chosen") == {top}


def test_a_chapter_is_played_by_keyboard_alone(party):
    table = party.table(options={"chapters": "2"}, seats=TWO, seed=1)
    _, ann = players = [Keys(party.page(person), person) for person in table.people.values()]

    truth = play_on(players, asked("walk"))
    ann.catch_up()
    expect(ann.page.locator("#lf-near")).to_contain_text(f"{truth['campers'][0]['name']} is on")
    expect(ann.page.locator("#lf-near")).to_contain_text(truth["campers"][0]["place"])

    assert play_on(players)["verdict"]["side"] == "campers"


def test_the_replay_and_the_directors_link_draw_his_true_path(party):
    table = party.table(options={"chapters": "1"}, seats=TWO, seed=1)
    truth = hurry(table, lambda truth: truth["round"] == 3)
    code = table["Mo"].do("PUT", "links/director", {"delay": 0})["director"]["code"]
    director = party.stranger()
    director.goto(f"/watch/{code}")
    expect(director.locator("#lf-pins .true")).to_have_attribute("data-place", str(truth["position"]))
    director.close()

    truth = hurry(table)
    replay = party.replay(table, query="?step=30")
    expect(replay.locator("#lf-pins .true")).to_have_count(1)
    assert places(replay, "#lf-traces .trodden") >= {str(circle) for circle in truth["trail"][1]["circles"]}
    check_accessible(replay)
    replay.get_by_role("button", name="Campers", exact=True).click()
    expect(replay.locator(HIS_SECRETS)).to_have_count(0)


def test_the_maniac_drafts_in_private_and_takes_a_step_back(party):
    table = party.table(seats=TWO, seed=1)
    truth = hurry(table, lambda truth: truth["round"] == 3 and asked("prowl")(truth))
    mo, before = Hands(party.page(table["Mo"]), table["Mo"]), table["Ann"].look()["version"]
    mo.press("[data-token='axe']")
    expect(mo.page.locator("#lf-bar")).to_contain_text("not on a closed cabin’s axe circle")
    mo.button("Back")

    step = offered(table["Mo"], "step")[0]
    mo.play(step)
    assert places(mo.page, "#lf-pins .true") == {str(step["detail"]["circle"])}
    mo.play(offered(table["Mo"], "undo")[0])
    assert places(mo.page, "#lf-pins .true") == {str(truth["position"])}
    assert table["Ann"].look()["version"] == before

    mo.play(offered(table["Mo"], "step")[0])
    lie = next(shadow for shadow in offered(table["Mo"], "shadow") if not shadow["detail"]["true"])
    mo.play(lie)
    mo.play(offered(table["Mo"], "end")[0])
    assert table["Ann"].look()["view"]["sightings"][0]["circle"] == lie["detail"]["circle"]


def test_set_up_chores_can_be_done_by_hand(party):
    table = party.table(seats=TWO, seed=1)
    hurry(table, asked("welcome"))
    mo, dots = (
        Hands(party.page(table["Mo"]), table["Mo"]),
        offered(table["Mo"], "welcome")[0]["detail"]["dots"],
    )
    mo.pick(dots[3])
    mo.button("Next token")
    mo.pick(dots[7])
    with settling(mo.page):
        mo.button("Arrange the rest")
    faces = {token["dot"]: token["face"] for token in table["Mo"].look()["view"]["tokens"]}
    assert (faces[dots[3]], faces[dots[7]], len(faces)) == ("red", "green", 10)

    table = party.table(options={"chapters": "3"}, seats=TWO, seed=1)
    hurry(table, asked("predestined"))
    mo = Hands(party.page(table["Mo"]), table["Mo"])
    play_on([mo, Script(table["Ann"])], asked("scatter"))
    catch_up(mo.page, table["Mo"])
    detail = offered(table["Mo"], "scatter")[0]["detail"]
    dot = detail["corpse_dots"][100]
    mo.pick(dot)
    assert places(mo.page, "#lf-targets .target").isdisjoint(detail["too_close"][dot])
    with settling(mo.page):
        mo.button("Arrange the rest")
    expect(mo.page.locator(f"#t-{dot}")).to_have_class("corpse")
