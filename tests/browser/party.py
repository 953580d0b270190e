"""Several people, each with a browser of their own.

    seats = {"Ann": ["p1"], "Ben": ["p2"]}
    table = party.table("freddy", {"players": 3}, seats, bots={"p3": "normal"}, seed=1)
    ann, ben, audience = party.page(table["Ann"]), party.page(table["Ben"], phone=True), party.watch(table)
    with settling(ann):
        ann.get_by_role("button", name="Roll").click()
    catch_up(ben, table["Ben"])

`table["Ann"].look()` is Ann's JSON document. On a page, `body[data-turn]` marks its player's turn, and
`body[data-version]` and `body[data-status]` say what it shows.
"""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.client import Table

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
AXE = next(Path(__file__).parents[1].glob("vendor/axe-core-*/axe.min.js"))


class Party:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.faults = []
        self._contexts = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        assert not self.faults

    def table(self, game="last-friday", options=None, seats=None, bots=None, seed=None, start=True):
        self.server.sources.fixed_seed = seed
        return Table(self.server, game, options, seats, bots, start)

    def stranger(self, phone=False, muted=True, answers_itself=False, **options):
        """A blank page in a browser with no cookie. Motion is reduced, unless `options` say otherwise."""
        options = {"reduced_motion": "reduce", "base_url": self.server.url} | options
        context = self.browser.new_context(**(PHONE if phone else LAPTOP) | options)
        context.set_default_timeout(30_000)
        if muted:
            context.add_init_script("try { localStorage['friday-muted'] ??= 'yes' } catch {}")
        if not answers_itself:  # or the page would race a test that is about to give an only answer
            context.add_init_script(
                "addEventListener('click', e => !e.isTrusted && e.target.matches('#lf-only, #fg-go-on')"
                " && e.stopPropagation(), true)"
            )
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on(
            "console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text)
        )
        return page

    def page(self, person, phone=False, screen="", **options):
        """The table as `person` sees it."""
        page = self.stranger(phone, **options)
        page.context.add_cookies([{"name": "friday_token", "value": person.token, "url": self.server.url}])
        return visit(page, f"/t/{person.table}" + (f"?screen={screen}" if screen else ""))

    def watch(self, table, phone=False, screen="", **options):
        return visit(
            self.stranger(phone, **options), f"/watch/{table.watch}" + (f"?screen={screen}" if screen else "")
        )

    def replay(self, table, phone=False, query="", **options):
        page = self.stranger(phone, **options)
        page.goto(f"/replay/{table.host.do('GET', 'links')['replays']['1']['code']}{query}")
        return page


def visit(page, address):
    page.goto(address)
    return connected(page)


def connected(page):
    expect(page.locator("body")).to_have_attribute("data-link", "live")
    # Fonts change the size of things, and are asked for only once the page is laid out.
    page.wait_for_function("() => document.body.offsetWidth && document.fonts.status === 'loaded'")
    return page


def catch_up(page, person):
    """Wait until the page shows all that `person` may know now."""
    page.locator(f"body[data-version='{person.look()['version']}']").wait_for(state="attached")


@contextmanager
def settling(page):
    """Wait, after the block, until the page shows something newer than before it."""
    before = page.evaluate("document.body.dataset.version")
    yield
    page.locator(f"body:not([data-version='{before}'])").wait_for(state="attached")


def check_accessible(page):
    """axe-core finds nothing serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
    grave = [v for v in found if v["impact"] in ("serious", "critical")]
    assert not grave, [(v["id"], [(n["target"], n["failureSummary"]) for n in v["nodes"][:4]]) for v in grave]
