"""Horror rolls, and the ways to mend one."""

from collections import Counter
from dataclasses import replace
from functools import partial

from app.engine.final_girl import items
from app.engine.final_girl.components import Perk
from app.engine.final_girl.effects import Reroll, Rolling, Time, credited
from app.engine.final_girl.scene import Offer, Scene, offer
from app.engine.final_girl.state import Die, Roll
from app.engine.final_girl.wording import count
from app.engine.game import IllegalAction
from app.engine.narration import listed

CONVERSION_COST = 2
REROLL_ALL_TIME = 2


def dice_by_horror(hard: bool) -> tuple[int, ...]:
    return (3, 2, 2, 2, 2, 1, 1, 1) if hard else (3, 3, 2, 2, 2, 2, 2, 1)


def pool(scene: Scene) -> int:
    """Her dice before any bonus from a card."""
    now = scene.now
    return dice_by_horror(scene.settings.hard)[now.horror] + (now.health == 1) + (now.killer_health == 1)


def spend(scene: Scene, card: str) -> None:
    scene.now.hand.remove(card)
    scene.now.spent.append(card)


def play(scene: Scene, name: str) -> None:
    """Spend a card and roll for it. Planning and Improvise do nothing for a reaction."""
    now, card = scene.now, scene.box.actions[name]
    spend(scene, name)
    dice, improvised = pool(scene), False
    if card.use != "reaction":
        dice, improvised = dice + now.extra_dice, now.improvising is not None
        now.extra_dice = 0
        if now.improvising == "roll":
            now.improvising = None
    now.throws += 1
    now.roll = Roll(now.throws, name, tuple(_throw(scene, improvised) for _ in range(dice)), improvised)
    scene.tell("roll", f"{scene.girl.name} plays {card.name} and rolls {_faces(now.roll)}.")
    scene.push(Rolling())


def reroll(scene: Scene, only: int | None = None) -> None:
    now, roll = scene.now, _roll(scene)
    dice = [_throw(scene, roll.improvised) if only in (None, at) else die for at, die in enumerate(roll.dice)]
    now.throws += 1
    now.roll = replace(roll, number=now.throws, dice=tuple(dice))
    scene.note(f"The dice now show {_faces(now.roll)}.")


def review(scene: Scene) -> None:
    """Ask only if she could still do better."""
    if _roll(scene).successes < 2 and len(offers(scene)) > 1:
        scene.ask(Rolling())
    else:
        _accept(scene)


def why_not_convert(scene: Scene) -> str:
    if not any(die.partial for die in _roll(scene).dice):
        return "Only a 3 or a 4 can be turned into a success."
    if len(scene.now.hand) < CONVERSION_COST:
        return "Turning a die into a success takes two cards from your hand."
    return ""


def offers(scene: Scene) -> list[Offer]:
    roll = _roll(scene)
    found = [offer("accept", f"Keep the roll: {_score(roll.successes)}", partial(_accept, scene))]
    if not why_not_convert(scene):
        convert = offer("convert", "Discard two cards to turn a die into a success", partial(_convert, scene))
        cards = {"cards": "The ids of two cards in your hand. Left out, the two cheapest."}
        found.append(replace(convert, action=replace(convert.action, args=cards)))
    if card := next((name for name in scene.now.hand if scene.box.actions[name].use == "reroll"), None):
        name = scene.box.actions[card].name
        misses = {die.face: at for at, die in enumerate(roll.dice) if not die.success}
        for face, at in sorted(misses.items()):
            take = partial(_close_call, scene, card, at)
            found.append(offer(f"reroll:{face}", f"{name}: reroll the {face}", take, card=card, face=face))
        if len(roll.dice) > 1:
            label = f"{name}: reroll all for {REROLL_ALL_TIME} Time"
            found.append(
                offer(
                    "reroll:all",
                    label,
                    partial(_close_call, scene, card, None),
                    card=card,
                    time=REROLL_ALL_TIME,
                )
            )
    return found + items.uses(scene, Rolling())


def earned_row(scene: Scene) -> int:
    """The row of the card that the dice would give as they lie."""
    roll = _roll(scene)
    sure = scene.box.actions[roll.card].use == "move" and scene.perk(Perk.SURE_FOOTED)
    return max(1 if sure else 0, min(2, roll.successes))  # R16


def _accept(scene: Scene) -> None:
    roll = _roll(scene)
    card, row = scene.box.actions[roll.card], earned_row(scene)
    scene.note(f"{card.name}: {_score(roll.successes)}.", source=card.name)
    if row > roll.successes:
        scene.note("She keeps her feet, and it counts as one.")
    scene.now.roll = replace(roll, row=row)
    scene.push(*credited(card.name, *card.rows[row]))


def _convert(scene: Scene) -> None:
    now, roll, actions = scene.now, _roll(scene), scene.box.actions
    cards = scene.payment
    if cards is None:
        cards = tuple(sorted(now.hand, key=lambda name: (actions[name].cost, name))[:CONVERSION_COST])
    if len(cards) != CONVERSION_COST:
        raise IllegalAction("Choose exactly two cards to discard.")
    if Counter(cards) - Counter(now.hand):
        raise IllegalAction("You can discard only cards that are in your hand.")
    for card in cards:
        spend(scene, card)
    dice = list(roll.dice)
    at = next(at for at, die in enumerate(dice) if die.partial)
    dice[at] = Die(dice[at].face, success=True)
    now.roll = replace(roll, dice=tuple(dice))
    names = listed([actions[card].name for card in cards])
    scene.tell("convert", f"{scene.girl.name} discards {names} to make the {dice[at].face} a success.")
    scene.push(Rolling())


def _close_call(scene: Scene, card: str, only: int | None) -> None:
    spend(scene, card)
    name = scene.box.actions[card].name
    scene.tell("roll", f"{scene.girl.name} plays {name}.", source=name)
    if only is None:
        scene.push(Time(-REROLL_ALL_TIME, source=name), Reroll(), Rolling())
    else:
        reroll(scene, only)
        scene.push(Rolling())


def _throw(scene: Scene, improvised: bool) -> Die:
    face = scene.secrets.chance.roll()
    return Die(face, face >= (3 if improvised else 5))


def _roll(scene: Scene) -> Roll:
    assert scene.now.roll, "only asked while dice are on the table"
    return scene.now.roll


def _faces(roll: Roll) -> str:
    return listed([str(die.face) for die in roll.dice])


def _score(successes: int) -> str:
    return count(successes, "success", "successes") if successes else "no success"
