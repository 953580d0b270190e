"""Every kind of decision in every game can be read and made in each of the windows that people have.

`-k freddy --runxfail` lists all of one game's faults. FRIDAY_TEST_SCREENSHOTS=FOLDER saves a picture of each
check, and FRIDAY_TEST_DECISIONS=draw,play narrows the checks to those kinds. reach.js does the looking.
"""

import asyncio
import os
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random

import pytest

from app.engine.game import UNDO
from app.engine.registry import GAMES
from tests.browser.party import catch_up, visit

PHONES = [(375, 553), (390, 664), (412, 785), (844, 340)]
LAPTOPS = [(1280, 600), (1366, 650), (1440, 800)]
TELEVISIONS = [(1280, 720), (1920, 1080)]
SIZES = PHONES + LAPTOPS + TELEVISIONS
SCREENSHOTS = os.environ.get("FRIDAY_TEST_SCREENSHOTS")

NOT_YET_FITTING = []


@dataclass
class Layout:
    """Selectors for the parts of a game's page. Buttons are found without one."""

    board: str  # keeps a third of the window
    world: str = ""  # what a drag moves
    targets: str = ""  # pressed, though they are not buttons
    words: str = ""  # must be readable wherever they are in the page, as the prompt must
    sheets: str = ""  # like a modal dialog, these rightly cover the rest. See CLOSE


@dataclass
class Plan:
    layout: Layout
    seats: list[str]  # whose decisions are looked at, each with the rest of its side
    games: list[dict]  # the options of each seeded game. The first gives the table its seats
    shunned: tuple[str, ...] = ()  # kinds of action that would cut a random game short
    presses: dict[str, list[str]] = field(default_factory=dict)  # by kind: what leads on to a further choice


PLANS = {
    "last-friday": Plan(
        Layout("#lf-board", "#lf-world", targets="#lf-targets .target", sheets="#lf-scene"),
        ["red", "maniac"],
        [{}, {}, {"chapters": "3"}],
    ),
    "freddy": Plan(
        Layout("#night", "#board", sheets="#desk"),
        ["p1"],
        [{}] * 12,
        presses={"tale": ["#fr-tell"], "attack": ["#fr-play"]},
    ),
    "weeping-oaks": Plan(
        Layout(".wo-stage", words=".wo-held .wo-rule"),
        ["p1"],
        [{"players": 6}] * 6,
        shunned=("guess",),
        presses={
            "guess": ["[data-guess]"],
            "play": [".wo-held .open"],
            "offer": [".wo-shelf .open", ".wo-cover.open"],
            "place": [".wo-cover.open"],
        },
    ),
    "final-girl": Plan(Layout(".fg-port", "#fg-world", targets=".fg-space.target"), ["girl"], [{}] * 12),
}


def random_steps(game, plan):
    """Each action of the plan's games, its outcome, and what is then on offer."""
    for seed, given in enumerate(plan.games):
        options, rng = game.settle(given), Random(seed)
        action, outcome = None, game.setup(options, seed)
        while not game.result(outcome.state):
            offered = {seat: game.actions(outcome.state, seat) for seat in game.turn(outcome.state).seats}
            yield action, outcome, offered
            actions = [a for each in offered.values() for a in each if a.kind not in (UNDO, *plan.shunned)]
            kind = rng.choice(sorted({a.kind for a in actions}))
            action = rng.choice([a for a in actions if a.kind == kind])
            outcome = game.play(outcome.state, action.seat, action.key)


def decisions(game, plan, seat):
    """(kinds, action, outcome) of the first position that offers the seat's side most of each kind."""
    side, busiest = game.audience(frozenset({seat})), {}
    for number, (action, outcome, offered) in enumerate(random_steps(game, plan)):
        counts = Counter(a.kind for each in side for a in offered.get(each, ()) if a.kind != UNDO)
        for kind, count in counts.items():
            if kind not in busiest or count > busiest[kind][0]:
                busiest[kind] = count, number, action, outcome
    wanted, positions = os.environ.get("FRIDAY_TEST_DECISIONS"), {}
    for kind, (_, number, action, outcome) in busiest.items():
        if not wanted or kind in wanted.split(","):
            positions.setdefault(number, ([], action, outcome))[0].append(kind)
    return [positions[number] for number in sorted(positions)]


class Window:
    """One page at a table with a person on each side, so that nothing moves unless it is put there."""

    def __init__(self, party, game):
        self.game, self.plan, self.server = game, PLANS[game.id], party.server
        self.sides = {seat.id: seat.side for seat in game.seats(game.settle(self.plan.games[0]))}
        held = {side: [s for s in self.sides if self.sides[s] == side] for side in self.sides.values()}
        self.table = party.table(game.id, self.plan.games[0], held, seed=0)
        self.page = party.stranger()
        self.page.add_init_script(path=Path(__file__).with_name("reach.js"))
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.sheets = self.page.locator(
            f":is(dialog:modal, {self.plan.layout.sheets or 'dialog:modal'}):visible"
        )

    def sit(self, seat):
        self.person = self.table[self.sides[seat]]
        self.page.context.add_cookies(
            [{"name": "friday_token", "value": self.person.token, "url": self.server.url}]
        )
        visit(self.page, f"/t/{self.table.id}")
        if not SCREENSHOTS:
            # Painting is most of the cost, and a transparent page is laid out and pressed just the same.
            self.page.evaluate(RESTYLE, "html, dialog, ::backdrop { opacity: 0 !important }")

    def put(self, action, outcome):
        """Make this the table's next move, whatever came before."""

        async def commit():
            room = self.server.runtime.rooms[self.table.id]
            async with room.lock:
                row = room.match.next_row(outcome, room.sources.now(), action)
                assert await room.commit_move(row._replace(witnesses=None, action=None), outcome.state)

        asyncio.run_coroutine_threadsafe(commit(), self.server.loop).result()
        catch_up(self.page, self.person)

    def faults(self, decision, sizes=SIZES):
        found = []
        for width, height in sizes:
            self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": (width, height) in PHONES})
            self.page.set_viewport_size({"width": width, "height": height})
            if SCREENSHOTS:
                self.page.wait_for_timeout(60)
                self.page.screenshot(
                    path=Path(SCREENSHOTS, f"{self.game.id}-{decision}-{width}x{height}.png")
                )
            # A second look, since a busy machine may not have finished laying the page out.
            faults = self._look() and self._look()
            found += [f"{width}x{height}, {decision}: {fault}" for fault in faults]
        return found

    def sheet_faults(self, decision):
        """Check, and close, whatever has opened over the board."""
        found = []
        for number in range(1, 5):
            if not self.sheets.count():
                break
            found += self.faults(f"{decision}-sheet-{number}")
            self.sheets.evaluate_all(CLOSE)
        return found

    def decision_faults(self, seat, kinds):
        decision = f"{seat}-{'+'.join(kinds)}"
        found = self.sheet_faults(decision) + self.faults(decision)
        for kind in kinds:
            for number, selector in enumerate(self.plan.presses.get(kind, ()), 1):
                self.page.locator(selector).first.dispatch_event("click")
                name = f"{seat}-{kind}-press-{number}"
                found += self.sheet_faults(name) if self.sheets.count() else self.faults(name)
        return found

    def _look(self):
        return self.page.evaluate("layout => faultsOnScreen(layout)", asdict(self.plan.layout))


CLOSE = """sheets => sheets.forEach(sheet => {
  if (sheet.close) sheet.close();
  else (sheet.querySelector("[id$=close]") ?? sheet).click();
})"""


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(
            game,
            id=game.id,
            marks=pytest.mark.xfail(
                game.id in NOT_YET_FITTING, reason="does not fit", raises=pytest.fail.Exception, strict=True
            ),
        )
        for game in GAMES.values()
    ],
)
def test_every_decision_can_be_read_and_made_at_every_size(party, game, request):
    window, faults = Window(party, game), []
    one_is_enough = game.id in NOT_YET_FITTING and not request.config.option.runxfail
    for seat in window.plan.seats:
        window.sit(seat)
        for kinds, action, outcome in decisions(game, window.plan, seat):
            if not (faults and one_is_enough):
                window.put(action, outcome)
                faults += window.decision_faults(seat, kinds)
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


RESTYLE = """css => {
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync(css);
}"""
PLANTED = {
    "Draw a card” is under #wo-prompt": "#wo-prompt::after { content: ''; position: absolute; inset: 0 }",
    "“Draw a card” cut off": "#wo-prompt .button { width: 30px; overflow: hidden; white-space: nowrap }",
    "shows no words": ".wo-held .wo-rule { display: none !important }",
    "the board has": ".wo-stage { height: 100px }",
}


def test_a_planted_cover_cut_word_hidden_rule_and_small_board_are_caught(party):
    game = GAMES["weeping-oaks"]
    window = Window(party, game)
    window.sit("p1")
    window.put(*next((a, o) for a, o, offered in random_steps(game, window.plan) if "p1" in offered))
    assert window.faults("draw", [(1920, 1080)]) == []
    for fault, style in PLANTED.items():
        window.page.evaluate(RESTYLE, style)
        found = window.faults("draw", [(1920, 1080)])
        assert any(each.startswith("1920x1080, draw: ") and fault in each for each in found), found
