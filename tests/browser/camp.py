"""Playing Last Friday as a person does: an offered action, carried out on the real map and buttons."""

from math import inf

from app.engine.last_friday.board import load_board
from tests.browser.party import settling

CAMPERS = ["red", "yellow", "green", "blue", "brown"]
TOKENS = {"hearing", "sneakers", "speed", "axe", "trap", "lantern", "shadow", "invisible"}
PENCILLED = {"start", "step", "disarm", "shadow", "invisible"}

# Where a place is on screen, once the camera has come to rest with it in view.
CENTRE = """place => new Promise(resolve => requestAnimationFrame(() => {
  const box = document.querySelector(`#lf-targets .target[data-place="${place}"]`).getBoundingClientRect();
  resolve([box.x + box.width / 2, box.y + box.height / 2]);
}))"""
ANYWHERE = """async place => {
  const main = document.querySelector('script[src$="last_friday/main.js"]').src;
  const camera = await import(new URL("camera.js", main));
  await new Promise(requestAnimationFrame);
  return Object.values(camera.toScreen(place));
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
        button = self.page.locator(selector).locator("visible=true").first
        (button.tap if self.touch else button.click)()

    def button(self, name):
        self.press(f".lf-controls button:text-is('{name}')")

    def pick(self, place):
        """Press a glowing target."""
        self.press_at(*self.page.evaluate(CENTRE, str(place)))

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
                self.press(own)
                return
            if kind in TOKENS or kind == "drop":
                self.press(f"[data-token='{detail.get('token', kind)}']")
            if kind == "drop":
                self.button("Drop it")
            if place:
                self.pick(place)
            if kind not in PENCILLED or self.page.locator("#lf-targets .chosen").count():
                self.confirm()


def layout_of(view):
    return load_board(view["board"]).layout(tuple(cabin["side"] for cabin in view["cabins"]))


def steer(actions, truth):
    """The action that hurries the story on, given the maniac's view.

    Red alone finds a key and shelters while the others meet him; somebody catches him; the Predestined keeps
    away from him while he kills the rest; and at last the Predestined hunts him down.
    """
    kinds = {action["kind"]: action for action in actions}
    for kind in ("open", "take" if actions[0]["seat"] == "red" and truth["chapter"] == 1 else "open"):
        if kind in kinds and (kind == "open" or _goal_of_red(truth) == kinds[kind]["detail"]["dot"]):
            return kinds[kind]
    if "end" in kinds:
        return kinds["end"]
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


def play_on(players, until=lambda truth: False):
    """Each of `players` (the maniac's first) plays in turn. Returns the maniac's view when it stops."""
    while (truth := (document := players[0].person.look())["view"])["asking"] and not until(truth):
        for player in players:
            if actions := (document if player is players[0] else player.person.look())["actions"]:
                player.catch_up()
                player.play(steer(actions, truth))
                break
    return truth
