"""Searching, hands, using items, and striking with weapons."""

from dataclasses import replace
from functools import partial
from itertools import combinations

from app.engine.final_girl.components import Item, Perk
from app.engine.final_girl.effects import (
    Acting,
    Defending,
    Fly,
    Gripping,
    Health,
    Keeping,
    KillerHealth,
    Recover,
    Rolling,
    Search,
    Step,
    Strike,
    credited,
)
from app.engine.final_girl.scene import Offer, Scene, offer
from app.engine.final_girl.state import Pile
from app.engine.narration import listed

HANDS = 2


def pile_size(scene: Scene, space: str) -> int:
    pile = scene.now.piles.get(space)
    return bool(pile.top) + len(scene.secrets.piles[space]) + len(pile.under) if pile else 0


def search(scene: Scene, effect: Search) -> None:
    space = scene.locate(effect.at)
    if space is None or not pile_size(scene, space):
        scene.change("There is nothing left to find.")
        return
    found = tuple(_draw(scene, space) for _ in range(min(effect.cards, pile_size(scene, space))))
    if len(found) == 1:
        _gain(scene, found[0])
    else:
        scene.tell("search", f"She turns up {listed([scene.items[item].name for item in found])}.")
        scene.ask(Keeping(space, found))


def keeps(scene: Scene, step: Keeping) -> list[Offer]:
    def keep(kept: str, left: str, on_top: bool) -> None:
        pile = scene.now.piles[step.space]
        scene.now.piles[step.space] = replace(pile, top=left) if on_top else Pile(None, (*pile.under, left))
        _gain(scene, kept)

    return [
        offer(
            f"keep:{kept}:{side}",
            f"Keep {scene.items[kept].name}; {scene.items[left].name} goes {words}",
            partial(keep, kept, left, side == "top"),
            item=kept,
            other=left,
            side=side,
        )
        for kept, left in (step.items, step.items[::-1])
        for side, words in (("top", "on top"), ("under", "underneath"))
    ]


def _draw(scene: Scene, space: str) -> str:
    pile, hidden = scene.now.piles[space], scene.secrets.piles[space]
    if pile.top:
        scene.now.piles[space] = replace(pile, top=None)
        return pile.top
    if hidden:
        return hidden.pop(0)
    scene.now.piles[space] = replace(pile, under=pile.under[1:])
    return pile.under[0]


def _gain(scene: Scene, item: str) -> None:
    scene.now.items[item] = scene.items[item].uses
    scene.tell("item", f"{scene.girl.name} takes the {scene.items[item].name}.", item=item)
    scene.push(Gripping())


def loadouts(scene: Scene) -> list[tuple[str, ...]]:
    """Each way to fill her hands that leaves no room for anything else that she carries."""
    hands = {item: scene.items[item].hands for item in sorted(scene.now.items) if scene.items[item].hands}
    fitting = [
        held
        for size in range(HANDS + 1)
        for held in combinations(hands, size)
        if sum(hands[item] for item in held) <= HANDS
    ]
    return [held for held in fitting if not any(set(held) < set(other) for other in fitting)]


def fill_hands(scene: Scene) -> bool:
    """Hold everything that needs hands, if it all fits."""
    only, *others = loadouts(scene)
    if not others:
        scene.now.held = list(only)
    return not others


def grips(scene: Scene, *then: Step) -> list[Offer]:
    def hold(held: tuple[str, ...], names: str) -> None:
        scene.now.held = list(held)
        scene.tell("grip", f"{scene.girl.name} holds {names}.")
        scene.push(*then)

    found = []
    for held in loadouts(scene):
        names = listed([scene.items[item].name for item in held])
        found.append(
            offer(f"hold:{'.'.join(held)}", f"Hold {names}", partial(hold, held, names), items=list(held))
        )
    return found


def uses(scene: Scene, step: Acting | Rolling | Defending) -> list[Offer]:
    """The items that she may use at `step`, which is asked again afterwards."""

    def use(item: Item) -> None:
        scene.tell("use", f"{scene.girl.name} uses the {item.name}.", item=item.id, source=item.name)
        _wear(scene, item)
        scene.push(*credited(item.name, *item.effects), step)

    carried = (scene.items[item] for item in sorted(scene.working_items()))
    return [
        offer(f"use:{item.id}", f"Use the {item.name}", partial(use, item), item=item.id)
        for item in carried
        if item.effects and not item.bonus and item.when == step.kind and not why_not_use(scene, item)
    ]


def at_full_health(scene: Scene) -> bool:
    return scene.now.health >= scene.girl.health and not scene.perk(Perk.NO_HEALTH_CAP)


def why_not_use(scene: Scene, item: Item) -> str:
    """Empty unless using it would do nothing at all."""
    if _grounded(scene, item):
        return "It has nowhere to take you from here."
    unhurt, capped = scene.now.health >= scene.girl.health, at_full_health(scene)
    wasted = [
        unhurt if isinstance(each, Recover) else capped and isinstance(each, Health) for each in item.effects
    ]
    # A stored game may hold a wasted use among the actions that can be taken back.
    return "Your health is already full." if wasted and all(wasted) and not scene.retracing else ""


def _grounded(scene: Scene, item: Item) -> bool:
    closed = {scene.now.girl_at, *scene.blocked()}
    return any(isinstance(effect, Fly) and effect.to in closed for effect in item.effects)


def _wear(scene: Scene, item: Item) -> None:
    now = scene.now
    left = now.items[item.id]
    if left == 1:
        del now.items[item.id]
        now.held = [held for held in now.held if held != item.id]
    elif left:
        now.items[item.id] = left - 1


def weapons(scene: Scene) -> list[Item | None]:
    """What she could hit him with from here. None is bare hands, worth offering only to spare a weapon."""
    held = (scene.items[item] for item in scene.now.held)
    ready = [item for item in held if item.bonus and item.reach[0] <= scene.gap <= item.reach[1]]
    bare = scene.gap == 0 and all(item.uses for item in ready)
    return [*ready, None] if bare else [*ready]


def strike(scene: Scene, effect: Strike) -> None:
    match weapons(scene):
        case []:
            scene.change("He is out of reach.")
        case [only]:
            _hit(scene, effect.damage, only)
        case _:
            scene.ask(effect)


def strikes(scene: Scene, effect: Strike) -> list[Offer]:
    found = []
    for weapon in weapons(scene):
        name, damage = (
            (weapon.name, effect.damage + weapon.bonus) if weapon else ("Bare hands", effect.damage)
        )
        take = partial(_hit, scene, effect.damage, weapon)
        item = weapon.id if weapon else None
        found.append(
            offer(f"strike:{item or 'bare'}", f"{name}: {damage} damage", take, item=item, damage=damage)
        )
    return found


def _hit(scene: Scene, damage: int, weapon: Item | None) -> None:
    means = f" with the {weapon.name}" if weapon else ""
    source = weapon.name if weapon else "her blow"
    scene.tell("strike", f"{scene.girl.name} hits {scene.killer.name}{means}.", source=source)
    if weapon:
        _wear(scene, weapon)
        scene.push(*credited(source, KillerHealth(-damage - weapon.bonus), *weapon.effects))
    else:
        scene.push(KillerHealth(-damage, source=source))
