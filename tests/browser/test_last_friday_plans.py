"""Routes, plans and free order, by taps on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.camp import CAMPERS, Hands, asked, hurry, layout_of, offered, places, steer
from tests.browser.party import check_accessible, settling
from tests.serving import eventually

PHONE = {"phone": True, "viewport": {"width": 390, "height": 664}}
SEATS = {"Mo": ["maniac"], "Ann": CAMPERS[:2], "Ben": CAMPERS[2:]}
WORLD = """async () => {
  for (let frames = 4; frames; frames--) await new Promise(requestAnimationFrame);
  const { x, y, width } = document.querySelector("#lf-world").getBoundingClientRect();
  return [x, y, width];
}"""


def camper(view, colour):
    return view["campers"][CAMPERS.index(colour)]


def goal_of(view, colour):
    """A bed if there is one, or the door that the key fits, or else the furthest Welcome token."""
    layout, me = layout_of(view), camper(view, colour)
    beds = [c["colour"] for c in view["cabins"] if c["opener"] and colour in (c["colour"], c["opener"])]
    goals = [dot for cabin in beds for dot in layout.dots_in(cabin)]
    goals = goals or ([layout.board.survey.cabins[me["key"]].door] if me["key"] else [])
    away = layout.dot_distances(me["dot"]).get
    welcomes = [token["dot"] for token in view["tokens"] if token["kind"] == "welcome"]
    return min(goals, key=away) if goals else max(welcomes, key=away, default=None)


def show_whole_camp(hands):
    hands.press("[data-zoom=fit]")
    if hands.page.locator("#lf-follow").is_hidden():
        hands.press("[data-zoom=fit]")


def test_a_chapter_is_played_with_plans_and_free_order(party):
    # The others are scripted and wait for Ann. Bots would race her plans, and make each run another game.
    seats = {"Mo": ["maniac"], "Ann": ["red"], "Ben": CAMPERS[1:]}
    table = party.table(options={"chapters": "1", "order": "free"}, seats=seats, seed=2)
    ann = Hands(party.page(table["Ann"], **PHONE), table["Ann"], touch=True)
    by_hand, plans, causes = set(), 0, set()

    def needs_ann():
        seen = table["Ann"].look()
        if seen["result"] or any(action["shared"] for action in seen["actions"]):
            return seen
        if "red" in seen["waiting"]:
            return None if seen["plans"] and seen["view"]["asking"]["kind"] == "walk" else seen
        if "maniac" in seen["waiting"]:
            his = table["Mo"].look()
            table["Mo"].act(steer(his["actions"], his["view"]))
        else:
            hint = table["Ben"].do("POST", "hint")
            table["Ben"].act(hint, hint["args"])
        return None

    while not (seen := eventually(needs_ann, patience=120))["result"]:
        ann.catch_up()
        if ann.page.locator("#lf-follow").is_visible():
            ann.press("#lf-follow")
        view, kinds = seen["view"], {action["kind"]: action for action in seen["actions"]}
        stop = seen["stopped_plans"].get("red", {"why": "", "cause": ""})
        by_hand.add(view["round"])
        if stop["why"]:
            causes.add(stop["cause"])
            expect(ann.page.locator("#lf-plan")).to_contain_text(stop["why"])
        stuck = stop["why"] and stop["cause"] in ("danger", "blocked")
        goal = view["asking"]["kind"] == "walk" and not stuck and goal_of(view, "red")
        if action := kinds.get("take") or kinds.get("open") or kinds.get("end"):
            ann.play(action)
        elif goal and goal not in {
            camper(view, "red")["dot"],
            *(a["detail"].get("to") for a in seen["actions"]),
        }:
            show_whole_camp(ann)
            ann.point(goal)
            if ann.page.locator("#lf-targets .chosen").count():  # it is within a finger of a target
                with settling(ann.page):
                    ann.confirm()
                continue
            expect(ann.page.locator("#lf-bar")).to_contain_text(re.compile(r"\d+ turns?, "))
            with settling(ann.page):
                ann.button("Walk there")
            plans += 1
        else:
            moves = [a for a in seen["actions"] if a["kind"] == "move"]
            moves.sort(
                key=lambda m: (m["detail"]["risky"], m["detail"]["exposed"], m["detail"]["to"] != goal)
            )
            ann.play((moves or seen["actions"])[0])

    expect(ann.page.locator("#result h2")).to_be_visible()
    assert plans
    assert causes
    assert set(range(1, max(by_hand))) - by_hand, "no turn was played by a plan alone"


def test_the_fit_button_comes_closer_even_when_the_action_fills_the_camp(party):
    table = party.table(options={"chapters": "3"}, seats=SEATS, seed=1)
    hurry(table, asked("scatter"))
    mo = Hands(party.page(table["Mo"], **PHONE), table["Mo"], touch=True)
    mo.catch_up()
    whole = mo.page.evaluate(WORLD)[2]
    mo.press("[data-zoom=fit]")
    assert mo.page.evaluate(WORLD)[2] > 1.5 * whole
    mo.press("[data-zoom=fit]")
    assert mo.page.evaluate(WORLD)[2] == pytest.approx(whole, abs=1)
    expect(mo.page.locator("#lf-follow")).to_be_visible()


def test_a_player_picks_a_camper_keeps_a_choice_and_the_camera_and_shows_friends_a_plan(party):
    table = party.table(options={"order": "free", "help": "off"}, seats=SEATS, seed=1)
    truth = hurry(table, asked("walk"))
    ann = Hands(party.page(table["Ann"], **PHONE), table["Ann"], touch=True)
    ann.catch_up()
    heading = ann.page.locator("#lf-prompt h2:visible")

    def ben_moves():
        with settling(ann.page):
            table["Ben"].act(offered(table["Ben"], "move")[0], {"end": True})

    ann.press("[data-mover=yellow]")
    expect(heading).to_have_text(f"Your turn, {camper(truth, 'yellow')['name']}")
    moves = {m["detail"]["to"] for m in offered(table["Ann"], "move") if m["seat"] == "yellow"}
    assert places(ann.page, "#lf-targets .target") == moves
    ann.pick(min(moves))
    ben_moves()
    assert places(ann.page, "#lf-targets .chosen") == {min(moves)}
    with settling(ann.page):
        ann.confirm()
    expect(heading).to_have_text(f"Your turn, {camper(truth, 'red')['name']}")

    away = layout_of(truth).dot_distances(camper(truth, "red")["dot"])
    routes = (table["Ann"].do("GET", f"routes/red?to={dot}") for dot in away if away[dot] == 12)
    route = next(r for r in routes if {token["dot"] for token in truth["tokens"]}.isdisjoint(r["places"]))
    far = route["to"]
    show_whole_camp(ann)
    ann.point(far)
    expect(ann.page.locator("#lf-bar")).to_contain_text(f"{route['turns']} turns")
    held_up = []
    ann.page.route("**/plans/red", lambda request: held_up.append(request), times=1)
    ann.button("Walk there")
    expect(ann.page.locator("#link-state")).to_have_text("Sending…")
    with settling(ann.page):
        held_up[0].continue_()
    expect(ann.page.locator("#link-state")).to_be_hidden()
    eventually(lambda: not table["Ann"].look()["actions"], patience=20)
    ann.catch_up()
    ann.press("#lf-follow")
    expect(ann.page.locator("#lf-plan")).to_contain_text(f"{route['turns'] - 1} turns")
    check_accessible(ann.page)

    ann.page.evaluate(WORLD)
    ann.press("[data-arrow=goal]")
    expect(ann.page.locator("[data-arrow=goal]")).to_be_hidden()
    expect(ann.page.locator("[data-arrow=own]")).to_be_visible()
    before = ann.page.evaluate(WORLD)
    ben_moves()
    assert ann.page.evaluate(WORLD) == pytest.approx(before, abs=1)

    ben = party.page(table["Ben"])
    assert places(ben, "#lf-plans .goal") == {far}
    with settling(ben):
        ann.press("#lf-plan button")
    assert places(ben, "#lf-plans .goal") == set()


def test_the_hunted_maniac_sees_the_campers_reach_and_his_own_route(party):
    table = party.table(options={"chapters": "2"}, seats=SEATS, seed=1)
    truth = hurry(table, asked("walk"))
    mo = Hands(party.page(table["Mo"]), table["Mo"])
    mo.catch_up()
    assert places(mo.page, "#lf-traces .reach") == set(map(str, truth["sheet"]["reach"])) != set()
    mo.point(84)
    turns = table["Mo"].do("GET", "routes/maniac?to=84")["turns"]
    expect(mo.page.locator("#lf-bar")).to_contain_text(f"{turns} turns, {14 - turns} to spare")
