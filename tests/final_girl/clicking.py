"""Playing on a page by its cards, buttons and map, with the bot choosing what to click."""

from random import Random

from app.bots.final_girl import LEVELS
from app.engine.final_girl import GAME
from tests.browser.party import catch_up, settling


class Clicker:
    """Keeps a copy of the table's game, from the same seed, for the bot to look at."""

    def __init__(self, party, seed, options=None, **page_options):
        self.table = party.table(GAME.id, options, {"Ann": ["girl"]}, seed=seed)
        self.page = party.page(self.table["Ann"], **page_options)
        self.state = GAME.setup(GAME.settle(options or {}), seed).state

    @property
    def view(self):
        return GAME.bot_view(self.state, "girl")

    def click(self, key, cards=()):
        page = self.page
        kind, _, rest = key.partition(":")
        with settling(page):
            if kind == "convert":
                for card in cards:
                    page.locator(f"[data-pay='{card}'][aria-pressed=false]").first.click()
                page.get_by_role("button", name="Discard 2").click()
            elif kind == "step":
                space, party = rest.split(":")
                if page.locator("[data-party]").count():
                    page.locator(f"[data-party='{party}']").click()
                page.locator(f"#fg-at-{space} .fg-ring").click()
            else:
                page.locator(f"main [data-key='{key}']").click()
        self.state = GAME.play(self.state, "girl", key, {"cards": list(cards)} if cards else {}).state

    def send(self, key, cards=()):
        """The same through the API, which is quicker."""
        ann, args = self.table["Ann"], {"cards": list(cards)} if cards else {}
        ann.act(next(action for action in ann.look()["actions"] if action["key"] == key), args)
        self.state = GAME.play(self.state, "girl", key, args).state

    def play(self, until=lambda view: False, by=click):
        while not (self.view.ending or until(self.view)):
            decision = LEVELS["normal"](self.view, GAME.actions(self.state, "girl"), Random(0))
            by(self, decision.action.key, decision.args.get("cards", ()))

    def skip_to(self, question):
        self.play(until=lambda view: view.question.kind == question, by=Clicker.send)
        catch_up(self.page, self.table["Ann"])
