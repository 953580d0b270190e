"""Final Girl in a browser."""

from playwright.sync_api import expect

from app.engine.final_girl import GAME
from tests.browser.party import catch_up, check_accessible, connected, settling
from tests.final_girl.clicking import Clicker

SHORT_WIN = (
    117  # the bot wins it in about 70 actions, with elves led and saved, dice converted and a reaction
)


def dice_on(page):
    return [die.get_attribute("aria-label") for die in page.locator("#fg-roll .fg-die").all()]


def test_a_game_is_played_to_its_end_by_clicking(party):
    ann = Clicker(party, SHORT_WIN)
    checked = set()

    def check_each_layout(view):
        if view.question.kind in {"acting", "moving", "buying", "resting"} - checked:
            checked.add(view.question.kind)
            check_accessible(ann.page)

    ann.play(until=check_each_layout)
    assert len(checked) == 4
    assert ann.table["Ann"].look()["view"] == GAME.show(ann.view)
    expect(ann.page.locator(".result")).to_contain_text("Mrs. Claus killed Krampus")


def test_a_reload_and_a_spectator_show_the_same_dice_and_a_conversion_can_be_undone(party):
    ann = Clicker(party, SHORT_WIN, phone=True)
    expect(ann.page.locator("#fg-her")).to_be_in_viewport()
    expect(ann.page.locator("#fg-tray .fg-drawn")).to_contain_text("step closer", use_inner_text=True)
    expect(ann.page.locator("#fg-tray .fg-drawn")).to_be_in_viewport()
    ann.page.get_by_role("button", name="How to play").click()
    expect(ann.page.locator("#rules")).to_be_visible()
    ann.page.keyboard.press("Escape")
    ann.skip_to("rolling")
    dice = dice_on(ann.page)
    assert [int(label[0]) for label in dice] == [die.face for die in ann.view.roll.dice]

    ann.page.reload()
    assert dice_on(connected(ann.page)) == dice
    check_accessible(ann.page)
    friend = party.watch(ann.table, phone=True)
    assert dice_on(friend) == dice
    expect(friend.locator("main [data-act], main [data-pay]")).to_have_count(0)

    ann.click("convert", [held.card for held in ann.view.hand[:2]])
    catch_up(friend, ann.table.watcher)
    assert dice_on(friend) == dice_on(ann.page) != dice
    ann.click("undo")
    assert dice_on(ann.page) == dice


def test_a_step_is_taken_by_keyboard_and_a_card_that_cannot_be_played_says_why(party):
    ann = Clicker(party, SHORT_WIN)
    ann.page.locator("#fg-held-weak-attack [aria-disabled]").dispatch_event("click")
    expect(ann.page.locator("#toasts")).to_contain_text("Krampus is out of reach.")

    ann.skip_to("moving")
    step = next(action for action in GAME.actions(ann.state, "girl") if action.kind == "step")
    with settling(ann.page):
        ann.page.locator("#fg-spaces").get_by_role("button", name=step.label).press("Enter")
    assert ann.table["Ann"].look()["view"]["girl"]["at"] == step.detail["to"]
    expect(ann.page.locator("main :focus")).to_have_count(1)
