"""The `normal` bot: one rule of thumb for each kind of decision, with its reason."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.final_girl import shopping
from app.bots.final_girl.outlook import Outlook
from app.engine.final_girl import effects as do
from app.engine.final_girl.view import View
from app.engine.game import Action
from app.engine.narration import listed

Menu = dict[str, Action]

_PURPOSES = {
    "attack": "He is in reach, and the odds are worth it.",
    "search": "A good item can decide the fight.",
    "rest": "You are hurt, and this is a fair moment to heal.",
    "steady": "Keeping calm keeps your rolls good.",
}


def decide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    assert view.question, "a bot is asked only while the game waits for it"
    answer = {
        "acting": _act,
        "rolling": _mend_roll,
        "either": _choose,
        "moving": _move,
        "keeping": _keep,
        "gripping": _grip,
        "strike": _strike,
        "buying": _buy,
        "defending": _defend,
        "dreading": _go_on,
        "resting": _go_on,
    }[view.question.kind]
    return answer(Outlook(view), {action.key: action for action in actions})


def _of(menu: Menu, kind: str) -> list[Action]:
    return [action for action in menu.values() if action.kind == kind]


def _act(outlook: Outlook, menu: Menu) -> Decision:
    if free := _errand(outlook, menu) or _use_item(outlook, menu):
        return free
    if play := _play(outlook, menu):
        return play
    if found := shopping.discard(outlook):
        card, (_, basket) = found
        reason = f"The Time goes toward {listed([bought.name for bought in basket])}."
        return Decision(menu[f"discard:{card.id}"], reason=reason)
    return Decision(
        menu["end:action"], reason="Your other cards are worth more kept, and your Time spent on new ones."
    )


def _play(outlook: Outlook, menu: Menu) -> Decision | None:
    cards = [outlook.box.actions[action.detail["card"]] for action in _of(menu, "play")]
    # Calm first, for the dice; attacks before steps; and of two attacks, the one that cannot end the phase.
    order = ("steady", "search", "attack", "move", "rest")
    for card in sorted(
        cards, key=lambda card: (order.index(card.use), card.cost * (1 if card.use == "attack" else -1))
    ):
        if outlook.expected(card) > 0.4 + 0.25 * card.cost:
            reason = _PURPOSES.get(card.use) or f"Move {outlook.goal.why}."
            return Decision(menu[f"play:{card.id}"], reason=reason)
    return None


def _errand(outlook: Outlook, menu: Menu) -> Decision | None:
    girl = outlook.box.girls[outlook.view.settings.girl]

    def reward(action: Action) -> float:
        slot = action.detail["slot"]
        return 0 if slot is None else outlook.worth(girl.rewards[slot])

    if saves := _of(menu, "save"):
        return Decision(max(saves, key=reward), reason="A saved victim cannot feed his Bloodlust.")
    if "open" in menu and outlook.view.girl.health > 3:
        return Decision(menu["open"], reason="You can survive the worst Present, and Santa’s are strong.")
    return None


def _use_item(outlook: Outlook, menu: Menu) -> Decision | None:
    view = outlook.view
    for action in _of(menu, "use"):
        match outlook.box.location.items[action.detail["item"]].effects[0]:
            case do.Health(amount) if outlook.wounds >= amount:
                return Decision(action, reason="None of its healing would be wasted.")
            case do.Recover() if view.girl.health <= max(2, view.killer.attack) and outlook.wounds > 1:
                return Decision(action, reason="You are badly hurt.")
            case do.Horror(amount) if view.horror + amount >= 0:
                return Decision(action, reason="Lower Horror means more dice.")
            case do.Fly() if outlook.crowds[view.girl.at]:
                return Decision(action, reason="It carries the victims straight to an exit.")
    return None


def _mend_roll(outlook: Outlook, menu: Menu) -> Decision:
    roll, question = outlook.view.roll, outlook.view.question
    kept = question.row if question else None
    assert roll, "asked only while dice are on the table"
    assert kept is not None, "and so they have earned a row"
    rows = [outlook.worth(row) for row in outlook.box.actions[roll.card].rows]
    gain = rows[roll.successes + 1] - rows[kept]
    if "convert" in menu:
        price = shopping.spares(outlook)[:2]
        if gain > sum(worth for worth, _ in price):
            names = listed([card.name for _, card in price])
            reason = f"The better result is worth more than {names}."
            return Decision(menu["convert"], {"cards": [card.id for _, card in price]}, reason)
    if (free := _of(menu, "use")) and roll.successes == 0:
        return Decision(free[0], reason="The roll cannot get worse.")
    if (rerolls := _of(menu, "reroll")) and gain > 3:
        return Decision(rerolls[0], reason="One more success would matter, and this costs no Time.")
    return Decision(menu["accept"], reason="A better result is not worth what it would cost.")


def _choose(outlook: Outlook, menu: Menu) -> Decision:
    either = outlook.view.question.either if outlook.view.question else None
    assert either, "asked only about an either-or"
    side = int(outlook.worth(either.second) >= outlook.worth(either.first))
    return Decision(menu[f"choose:{side}"], reason="It is the lesser of two evils.")


def _move(outlook: Outlook, menu: Menu) -> Decision:
    if errand := _errand(outlook, menu):
        return errand
    goal, view = outlook.goal, outlook.view
    left = outlook.distance[goal.space]

    def merit(step: Action) -> float:
        to = step.detail["to"]
        party: int = step.detail["elves"] + 2 * len(step.detail["specials"])
        company = party if goal.kind == "save" and to not in view.presents else -party
        detour: float = 2 * (to == view.killer.at) + 0.3 * step.detail["toll"]
        return company - detour

    if steps := [step for step in _of(menu, "step") if left[step.detail["to"]] < left[view.girl.at]]:
        return Decision(max(steps, key=merit), reason=f"This is the way {goal.why}.")
    return Decision(menu["stop"], reason="No step from here would help.")


def _keep(outlook: Outlook, menu: Menu) -> Decision:
    items = outlook.box.location.items

    def merit(action: Action) -> tuple[float, bool]:
        tempting = items[action.detail["other"]].bonus > 0
        return outlook.item_worth(items[action.detail["item"]]), tempting == (action.detail["side"] == "top")

    return Decision(max(_of(menu, "keep"), key=merit), reason="It will do the most for you in the fight.")


def _grip(outlook: Outlook, menu: Menu) -> Decision:
    best = max(_of(menu, "hold"), key=lambda action: _grip_worth(outlook, action.detail["items"]))
    return Decision(best, reason="These hit the hardest.")


def _grip_worth(outlook: Outlook, held: Sequence[str]) -> int:
    items = [outlook.box.location.items[item] for item in held]
    return sum(1 + item.bonus * (item.uses or 4) * (item.reach[0] == 0) for item in items)


def _strike(outlook: Outlook, menu: Menu) -> Decision:
    return Decision(
        max(_of(menu, "strike"), key=lambda action: action.detail["damage"]), reason="It hits the hardest."
    )


def _buy(outlook: Outlook, menu: Menu) -> Decision:
    if basket := shopping.baskets(outlook)[max(0, outlook.view.time)][1]:
        reason = f"The best use of your Time is {listed([card.name for card in basket])}."
        return Decision(menu[f"buy:{basket[0].id}"], reason=reason)
    return Decision(menu["end:planning"], reason="Nothing else that you can afford is worth having.")


def _defend(outlook: Outlook, menu: Menu) -> Decision:
    view = outlook.view
    if (shields := _of(menu, "use")) and view.incoming >= min(2, view.girl.health):
        return Decision(shields[0], reason="It blocks without a roll.")
    if reactions := _of(menu, "react"):
        best = max(reactions, key=lambda action: outlook.expected(outlook.box.actions[action.detail["card"]]))
        return Decision(best, reason="This is what you kept it for.")
    return Decision(menu["suffer"], reason="Save your shield for a heavier blow.")


def _go_on(outlook: Outlook, menu: Menu) -> Decision:
    if _of(menu, "hold"):
        grip = _grip(outlook, menu)
        held = [
            carried.item
            for carried, item in zip(outlook.view.girl.items, outlook.items, strict=True)
            if carried.ready and item.hands
        ]
        if _grip_worth(outlook, grip.action.detail["items"]) > _grip_worth(outlook, held):
            return grip
    return Decision(_of(menu, "continue")[0], reason="There is nothing to decide yet.")
