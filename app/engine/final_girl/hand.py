"""Her action cards: playing them in the Action phase, and buying them in Planning."""

from functools import partial

from app.engine.final_girl import dice, items, movement
from app.engine.final_girl.components import ActionCard, Perk
from app.engine.final_girl.effects import Acting, Buying, Either, Time, credited
from app.engine.final_girl.scene import Offer, Scene, offer
from app.engine.final_girl.tracks import time_allowed
from app.engine.final_girl.wording import count, phrase
from app.engine.narration import listed

HAND_LIMIT = 10


def in_tableau(scene: Scene, card: ActionCard) -> int:
    return card.copies - scene.now.hand.count(card.id) - scene.now.spent.count(card.id)


def why_not_play(scene: Scene, card: ActionCard) -> str:
    """Empty if she may play it in the Action phase."""
    if card.id not in scene.now.hand:
        return f"{card.name} is not in your hand."
    if card.use == "reaction":
        return f"{card.name} is played when he attacks you."
    if card.use == "reroll":
        return f"{card.name} is played after a roll."
    if card.use == "attack" and not items.weapons(scene):
        return f"{scene.killer.name} is out of reach."
    if card.use == "search" and not items.pile_size(scene, scene.now.girl_at):
        return "There is nothing to search here."
    return ""


def why_not_buy(scene: Scene, card: ActionCard) -> str:
    """Empty if she may buy it in Planning."""
    now = scene.now
    if not in_tableau(scene, card):
        return "Spent: it returns after this Planning." if card.id in now.spent else "You hold every copy."
    if len(now.hand) >= HAND_LIMIT:
        return f"Your hand is full at {HAND_LIMIT} cards."
    if card.cost > max(0, now.time):
        return f"It costs {card.cost} Time, and you have {max(0, now.time)}."
    return ""


def continue_action(scene: Scene) -> None:
    now = scene.now
    if now.action_over:
        scene.tell("phase", "That ends the Action phase.")
    elif now.time < 0:
        scene.tell("phase", "With no Time left, the Action phase is over.")
    elif not (now.hand or (scene.settings.as_printed and _free_actions(scene))):
        scene.tell("phase", "With no cards left, the Action phase is over.")
    else:
        scene.ask(Acting())


def _free_actions(scene: Scene) -> list[Offer]:
    return movement.errands(scene, Acting()) + items.uses(scene, Acting())


def plays(scene: Scene) -> list[Offer]:
    def play(card: ActionCard) -> None:
        scene.now.story = []
        scene.push(Acting())
        dice.play(scene, card.id)

    def discard(card: ActionCard) -> None:
        dice.spend(scene, card.id)
        scene.tell("discard", f"{scene.girl.name} discards {card.name}.", source="the discard")
        scene.push(Time(1, source="the discard"), Acting())

    def finish() -> None:
        scene.tell("phase", f"{scene.girl.name} stops to plan, with {scene.now.time} Time to spend.")

    held = [card for card in scene.box.actions.values() if card.id in scene.now.hand]
    return [
        *(
            offer(f"play:{card.id}", f"Play {card.name}", partial(play, card), card=card.id)
            for card in held
            if not why_not_play(scene, card)
        ),
        *_free_actions(scene),
        *(
            offer(
                f"discard:{card.id}", f"Discard {card.name} for 1 Time", partial(discard, card), card=card.id
            )
            for card in held
        ),
        offer("end:action", "End the Action phase", finish),
    ]


def alternatives(scene: Scene, effect: Either) -> list[Offer]:
    def choose(at: int, words: str) -> None:
        scene.tell("choice", f"She chooses: {words}.", source=effect.source)
        scene.push(*credited(effect.source, *sides[at]))

    sides = (effect.first, effect.second)
    texts = [phrase(side, scene.box) for side in sides]
    return [
        offer(f"choose:{at}", text[0].upper() + text[1:], partial(choose, at, text), side=at)
        for at, text in enumerate(texts)
    ]


def purchases(scene: Scene) -> list[Offer]:
    def buy(card: ActionCard) -> None:
        scene.now.time -= card.cost
        scene.now.hand.append(card.id)
        scene.tell("buy", f"{scene.girl.name} takes {card.name} for {card.cost or 'no'} Time.")
        scene.push(Buying())

    buys = [
        offer(f"buy:{card.id}", f"Take {card.name} for {card.cost} Time", partial(buy, card), card=card.id)
        for card in scene.box.actions.values()
        if not why_not_buy(scene, card)
    ]
    return [*buys, offer("end:planning", "Finish planning", partial(_finish_planning, scene))]


def _finish_planning(scene: Scene) -> None:
    now, taken = scene.now, []
    for card in scene.box.actions.values():
        while card.cost == 0 and not why_not_buy(scene, card):  # R14
            now.hand.append(card.id)
            taken.append(card.name)
    free = f" picks up {listed(taken)}, and" if taken else ""
    scene.tell("phase", f"{scene.girl.name}{free} waits with {count(len(now.hand), 'card', 'cards')}.")
    now.time = time_allowed(scene.settings.hard) + scene.perk(Perk.TIME)
    now.spent = []


def take_card(scene: Scene, name: str) -> None:
    """A card as a reward. It is lost to a full hand or an empty tableau (R12)."""
    card = scene.box.actions[name]
    if in_tableau(scene, card) and len(scene.now.hand) < HAND_LIMIT:
        scene.now.hand.append(name)
        scene.change(f"She takes {card.name}.")
    else:
        scene.change(f"She cannot take {card.name}.")
