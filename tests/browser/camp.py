"""Playing Last Friday as a person does: an offered action, carried out on the real map and buttons."""

from dataclasses import asdict
from math import inf

from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import load_board
from tests.browser.party import settling

CAMPERS = ["red", "yellow", "green", "blue", "brown"]
TOKENS = {"hearing", "sneakers", "speed", "axe", "trap", "lantern", "shadow", "invisible"}
PENCILLED = {"start", "step", "disarm", "shadow", "invisible"}

# Where a target is drawn. On a phone the prompt may just have changed size, and the camera follows that.
CENTRE = """async place => {
  for (let frames = innerWidth < 900 ? 3 : 0; frames; frames--) await new Promise(requestAnimationFrame);
  const box = document.querySelector(`#lf-targets .target[data-place="${place}"]`).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""
ANYWHERE = """async place => {
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const camera = await import(new URL("camera.js", main));
  for (let frames = 3; frames; frames--) await new Promise(requestAnimationFrame);
  document.querySelector("#lf-moment").style.display = "none"; // or a passing banner would take the tap
  return Object.values(camera.toScreen(place));
}"""
# Where a button can be pressed. This costs a fraction of a locator's click, of which a game has hundreds.
BUTTON = """selector => {
  const button = [...document.querySelectorAll(selector)].find(each => each.checkVisibility());
  if (!button) throw new Error(`Nothing on show matches ${selector}`);
  button.scrollIntoView({ block: "nearest" });
  const box = button.getBoundingClientRect();
  const centre = [box.x + box.width / 2, box.y + box.height / 2];
  if (!button.contains(document.elementFromPoint(...centre))) throw new Error(`${selector} is covered`);
  return centre;
}"""
WAY_TO = """goal => {
  if (goal === document.activeElement) return null;
  const behind = document.activeElement.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_PRECEDING;
  return behind ? "Shift+Tab" : "Tab";
}"""
# Resolves to whether a card covers the map.
CAUGHT_UP = """async version => {
  for (let tries = 0; Number(document.body.dataset.version ?? 0) < version; tries++) {
    if (tries > 3000) throw new Error(`The page never reached version ${version}.`);
    await new Promise(resume => setTimeout(resume, 10));
  }
  return !document.querySelector("#lf-scene").hidden;
}"""


class Hands:
    """Somebody at a page, with a mouse or a finger."""

    def __init__(self, page, person, touch=False):
        self.page, self.person, self.touch = page, person, touch

    def press_at(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def press(self, selector):
        self.press_at(*self.page.evaluate(BUTTON, selector))

    def button(self, name):
        button = self.page.locator(".lf-controls").get_by_role("button", name=name, exact=True)
        (button.tap if self.touch else button.click)()

    def where(self, target):
        return self.page.evaluate(CENTRE, str(target))

    def pick(self, place):
        """Press a glowing target."""
        self.press_at(*self.where(place))

    def point(self, place):
        """Press any place on the map."""
        self.press_at(*self.page.evaluate(ANYWHERE, str(place)))

    def confirm(self):
        self.press(".lf-controls .primary")

    def clear_cards(self):
        while self.page.locator("#lf-scene").is_visible():
            self.press("#lf-scene button")

    def catch_up(self):
        if self.page.evaluate(CAUGHT_UP, self.person.look()["version"]):
            self.clear_cards()

    def play(self, action):
        """A move ends the turn, unless something on the way halts it."""
        kind, detail = action["kind"], action["detail"]
        place = detail.get("to") or detail.get("dot") or detail.get("circle")
        if kind == "cabin":
            place = load_board().survey.cabins[detail["cabin"]].door
        own = f":is(#lf-prompt, #lf-deal) [data-act='{action['id']}']"
        with settling(self.page):
            if kind not in ("move", "step") and self.page.locator(own).count():
                if self.touch:  # or two taps on one spot would count as a double tap, which acts once
                    self.page.wait_for_timeout(550)
                self.press(own)
                return
            if kind in TOKENS or kind == "drop":
                self.press(f"[data-token='{detail.get('token', kind)}']")
            if kind == "drop":
                self.button("Drop it")
            if place:
                self.pick(place)
            if kind == "push" and detail["victims"]:
                self.press(".lf-controls .danger")
            elif kind not in PENCILLED or self.page.locator("#lf-targets .chosen").count():
                self.confirm()


class Script:
    """Somebody who plays through the JSON API, to get a table to the point that a test is about."""

    def __init__(self, person):
        self.person = person

    def catch_up(self):
        pass

    def play(self, action):
        self.person.act(action, _ending(action))


class Keys(Hands):
    """Somebody with only a keyboard."""

    def press(self, selector):
        """Tab to a button, whichever way it lies, and press Enter."""
        button = self.page.locator(selector).locator("visible=true").first
        for _ in range(40):
            if not (key := button.evaluate(WAY_TO)):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reached {selector}")

    def pick(self, place):
        while key := self.page.locator("#lf-board").evaluate(WAY_TO):
            self.page.keyboard.press(key)
        for _ in range(40):
            self.page.keyboard.press("ArrowRight")
            if self.page.locator(f"#lf-cursor .cursor[data-place='{place}']").count():
                break
        else:
            raise AssertionError(f"The arrows never reached {place}")
        if not self.page.locator("#lf-targets .chosen").count():
            self.page.keyboard.press("Enter")

    def confirm(self):
        if self.page.locator("#lf-board:focus").count():
            self.page.keyboard.press("Enter")
        else:
            super().confirm()


def layout_of(view):
    return load_board(view["board"]).layout(tuple(cabin["side"] for cabin in view["cabins"]))


def steer(actions, truth):
    """The action that hurries the story on, given the maniac's view.

    Red alone finds a key and shelters while the others meet him; somebody catches him; the Predestined keeps
    away from him while he kills the rest; and at last the Predestined hunts him down.
    """
    kinds = {action["kind"]: action for action in actions}
    take = kinds.get("take") if (truth["chapter"], actions[0]["seat"]) == (1, "red") else None
    if take and take["detail"]["dot"] == _goal_of_red(truth):
        return take
    if last := kinds.get("open") or kinds.get("end"):
        return last
    if moves := [action for action in actions if action["kind"] == "move"]:
        return min(moves, key=lambda move: _cost_of_move(move, truth))
    if steps := [action for action in actions if action["kind"] in ("start", "step")]:
        return min(steps, key=lambda step: _cost_of_step(step, truth))
    return next(action for action in actions if action["kind"] != "undo")


def _survivor(truth):
    return {1: "red", 3: truth["predestined"]}.get(truth["chapter"])


def _goal_of_red(truth):
    layout, red = layout_of(truth), truth["campers"][0]
    doors = {colour: cabin.door for colour, cabin in layout.board.survey.cabins.items()}
    if opened := [cabin["colour"] for cabin in truth["cabins"] if cabin["opener"] == "red"]:
        return min(layout.dots_in(opened[0]), key=layout.dot_distances(red["dot"]).get)
    if red["key"]:
        return doors[red["key"]]
    keys = [t for t in truth["tokens"] if t["face"] in doors and t["kind"] in ("welcome", "key")]
    away = layout.dot_distances(red["dot"])
    return min(keys, key=lambda t: away[t["dot"]] + layout.dot_distances(t["dot"])[doors[t["face"]]])["dot"]


def _cost_of_move(move, truth):
    layout, detail, him = layout_of(truth), move["detail"], truth["position"]
    away = layout.dot_distances(detail["to"])
    crosses, to_him = him in detail["circles"], min(away[dot] for dot in layout.dots_of[him]) if him else 0
    if move["seat"] != _survivor(truth):
        return (-1 if truth["chapter"] != 3 else inf) if crosses else to_him
    if crosses:
        return inf
    return away[_goal_of_red(truth)] if truth["chapter"] == 1 else -to_him


def _cost_of_step(step, truth):
    layout, detail = layout_of(truth), step["detail"]
    if victims := detail.get("victims"):
        return inf if _survivor(truth) in victims else -1
    wanted = [
        camper["dot"]
        for camper in truth["campers"]
        if camper["status"] == "afoot"
        and camper["colour"] != _survivor(truth)
        and (truth["chapter"] != 4 or camper["predestined"])
    ]
    near = layout.dots_of[detail["circle"]][0]
    return min((layout.dot_distances(dot)[near] for dot in wanted), default=0)


def seed_of_a_short_story():
    """A seed with which `steer` reaches chapter IV soon, found by rehearsing without a server."""

    def length(seed):
        state, count = GAME.setup(GAME.settle({}), seed).state, 0
        while waiting := GAME.turn(state).seats:
            truth = GAME.show(GAME.view(state, frozenset({"maniac"})))
            action = steer([asdict(action) for action in GAME.actions(state, waiting[0])], truth)
            state, count = GAME.play(state, waiting[0], action["key"], _ending(action)).state, count + 1
        return count if state.chapter == 4 else inf

    return min(range(1, 7), key=length)


def _ending(action):
    return {"end": True} if "end" in action["args"] else None


def asked(kind, chapter=None):
    return lambda truth: truth["asking"]["kind"] == kind and chapter in (None, truth["chapter"])


def offered(person, kind):
    return [action for action in person.look()["actions"] if action["kind"] == kind]


def places(page, selector):
    """The places on the map that have a shape of this kind."""
    return set(page.locator(selector).evaluate_all("shapes => shapes.map(shape => shape.dataset.place)"))


def hurry(table, until=lambda truth: False):
    return play_on([Script(person) for person in table.people.values()], until)


def play_on(players, until=lambda truth: False):
    """Each of `players` (the maniac's first) plays in turn. Returns the maniac's view when it stops."""
    while (truth := (document := players[0].person.look())["view"])["asking"] and not until(truth):
        for player in players:
            if actions := (document if player is players[0] else player.person.look())["actions"]:
                player.catch_up()
                player.play(steer(actions, truth))
                break
    return truth
