"""His targets, moves and attacks, her answers to them, and the cards that he draws."""

from collections import Counter
from functools import partial

from app.engine.final_girl import dice, items, victims
from app.engine.final_girl.effects import (
    CROWD,
    Anchor,
    Block,
    Chase,
    Defending,
    Effects,
    Health,
    Prey,
    credited,
)
from app.engine.final_girl.scene import Offer, Scene, offer
from app.engine.final_girl.tracks import killer_attack, killer_move
from app.engine.final_girl.wording import count
from app.engine.narration import listed

DECK_NAMES = {"terror": "Terror", "event": "Event", "dark-power": "Dark Power"}


def target(scene: Scene, prey: Prey, farthest: bool = False) -> tuple[str, str]:
    """The space that he goes for, and why."""
    now = scene.now
    crowds, away = Counter(now.victims.values()), scene.distance[now.killer_at]
    if prey is Prey.GIRL:
        return now.girl_at, scene.girl.name
    if not crowds:
        return now.girl_at, f"{scene.girl.name}, as nobody else is left"
    spaces = [*crowds, now.girl_at] if prey is Prey.EITHER else [*crowds]
    best = (max if farthest else min)(away[space] for space in spaces)
    tied = {space for space in spaces if away[space] == best}
    space = min(tied, key=lambda space: (-crowds[space], scene.tie_break(space)))
    extreme = "farthest" if farthest else "nearest"
    if not crowds[space]:
        return space, f"{scene.girl.name}, who is {extreme}"
    largest = any(crowds[other] < crowds[space] for other in tied)
    who = f"the largest of the {extreme} groups" if largest else f"the {extreme} victim"
    return space, f"{who}, at {scene.place(space)}"


def route(scene: Scene, effect: Chase) -> list[str]:
    goal, path = target(scene, effect.prey)[0], [scene.now.killer_at]
    for _ in range(effect.moves * killer_move(scene)):
        if path[-1] != goal:
            path.append(scene.step_toward(path[-1], goal))
    return path[1:]


def chase(scene: Scene, effect: Chase) -> None:
    (goal, who), path = target(scene, effect.prey), route(scene, effect)
    if not path:
        scene.tell("chase", f"He wants {who}, and is there already.")
        return
    scene.now.killer_at = path[-1]
    scene.now.trail.extend(path)
    if path[-1] == goal:
        way = f" by way of {listed([scene.place(space) for space in path[:-1]])}" if path[:-1] else ""
        result = f"gets there{way}"
    else:
        result = f"gets {count(len(path), 'space', 'spaces')} closer, to {scene.place(path[-1])}"
    scene.tell("chase", f"He goes for {who}, and {result}.", path=path)


def leap(scene: Scene, at: Anchor) -> None:
    space = scene.now.girl_at if at == CROWD and not scene.now.victims else scene.locate(at)  # R1
    if space == scene.now.killer_at:
        scene.tell("chase", f"He has no need to leap: he is at {scene.place(scene.now.killer_at)} already.")
    elif space:
        scene.now.killer_at = space
        scene.now.trail.append(space)
        scene.tell("chase", f"He drops out of the dark at {scene.place(space)}.", path=[space])


def attack(scene: Scene, prey: Prey) -> None:
    now, name = scene.now, scene.killer.name
    there = scene.victims_at(now.killer_at)
    if scene.gap == 0 and (prey is Prey.GIRL or not there):
        now.incoming = killer_attack(scene)
        scene.tell("attack", f"{name} attacks {scene.girl.name} for {now.incoming}.")
        scene.push(Defending())
    elif there:
        victims.kill(scene, there[0], by=name)
    else:
        scene.tell("miss", f"He lashes out, but nobody is at {scene.place(now.killer_at)}.")


def defend(scene: Scene) -> None:
    if scene.now.incoming and len(defences(scene)) > 1:
        scene.ask(Defending())
    else:
        _land(scene)


def defences(scene: Scene) -> list[Offer]:
    def react(card: str) -> None:
        scene.push(Defending())
        dice.play(scene, card)

    reactions = [
        offer(f"react:{card.id}", f"Play {card.name}", partial(react, card.id), card=card.id)
        for card in scene.box.actions.values()
        if card.use == "reaction" and card.id in scene.now.hand
    ]
    suffer = offer("suffer", f"Take {scene.now.incoming} damage", partial(_land, scene))
    return [*reactions, *items.uses(scene, Defending()), suffer]


def block(scene: Scene, effect: Block) -> None:
    now = scene.now
    blocked = now.incoming if effect.amount is None else min(effect.amount, now.incoming - effect.leaves)
    now.incoming -= blocked
    scene.change(f"She blocks {blocked or 'nothing'}." if now.incoming else "She blocks it all.")


def _land(scene: Scene) -> None:
    damage, scene.now.incoming = scene.now.incoming, 0
    if damage:
        scene.tell("wound", "The blow lands.", source="his attack")
        scene.push(Health(-damage, source="his attack"))


def draw(scene: Scene, deck: str) -> Effects:
    """Turn up the top card of a deck, and return what it has still to do. An empty deck does nothing (R9)."""
    now = scene.now
    if not scene.secrets.decks[deck]:
        return ()
    card = scene.box.cards[scene.secrets.decks[deck].pop(0)]
    title = "Minor Dark Power" if card.health else DECK_NAMES[deck]
    if deck == "dark-power":
        now.dark_power = card.id
        scene.tell(deck, f"His Dark Power is {card.name}.", card=card.id, mark=title, source=card.name)
    else:
        scene.tell(deck, f"{title}: {card.name}.", card=card.id, source=card.name)
    if card.lasts:
        now.in_play.append(card.id)
    if card.health:
        now.minor_powers[card.id] = card.health
    if figure := card.figure:
        (now.victims if figure.victim else now.markers)[card.id] = figure.space
        scene.note(f"Look for {figure.name} at {scene.place(figure.space)}.")
    return credited(card.name, *card.effects)
