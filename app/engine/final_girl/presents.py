"""Placing, opening and eating Presents."""

from app.engine.final_girl.components import Card, Moment, Token
from app.engine.final_girl.effects import GIRL, Acting, KillerHealth, Moving, Unwrapping, credited
from app.engine.final_girl.scene import Offer, Scene, aimed, offer


def place(scene: Scene) -> None:
    secrets, his = scene.secrets, scene.now.killer_at
    if not secrets.supply:
        scene.tell("gift", "His sack is empty for now.")
        return
    face = secrets.chance.roll()
    space = scene.spaces[his].panic[face - 1] or his  # R5
    if space in secrets.presents:
        scene.tell("gift", f"The gift die shows {face}, but {scene.place(space)} already has a Present.")
        return
    secrets.presents[space] = secrets.supply.pop(0)
    scene.tell(
        "gift", f"The gift die shows {face}: he leaves a Present at {scene.place(space)}.", space=space
    )


def tempt_victims(scene: Scene) -> None:
    """Have each Present that shares a space with a victim opened before anything else, one after another."""
    spaces = scene.secrets.presents.keys() & scene.now.victims.values()
    steps = map(Unwrapping, sorted(spaces, key=scene.tie_break))
    scene.push(*[step for step in steps if step not in scene.now.stack])


def unwrap(scene: Scene, space: str) -> None:
    if space in scene.secrets.presents and (there := scene.victims_at(space)):
        _open(scene, space, there[0])


def openings(scene: Scene, step: Acting | Moving) -> list[Offer]:
    def take() -> None:
        scene.push(step)
        _open(scene, scene.now.girl_at, GIRL)

    return [offer("open", "Open the Present", take)] if scene.now.girl_at in scene.secrets.presents else []


def devour(scene: Scene, heals: int) -> None:
    presents, away = scene.secrets.presents, scene.distance[scene.now.killer_at]
    if not presents:
        scene.tell("gift", "He finds no Present to eat.")
        return
    space = min(presents, key=lambda space: (away[space], scene.tie_break(space)))
    scene.now.opened.append(face := presents.pop(space))
    inside = scene.killer.tokens[face].name
    text, source = f"He eats the Present at {scene.place(space)}. It was {inside}.", "the eaten Present"
    scene.tell("gift", text, space=space, source=source)
    scene.push(KillerHealth(heals, source=source))


def restock(scene: Scene) -> None:
    """R8: opened tokens come back only in Upkeep, which bounds a chain of Presents."""
    if scene.now.opened:
        scene.secrets.supply = scene.secrets.chance.shuffled(scene.secrets.supply + scene.now.opened)
        scene.now.opened = []


def _open(scene: Scene, space: str, opener: str) -> None:
    token = scene.killer.tokens[scene.secrets.presents.pop(space)]
    scene.now.opened.append(token.id)
    who = scene.girl.name if opener == GIRL else scene.name(opener)
    text = f"{who} opens the Present at {scene.place(space)}: {token.name}"
    scene.trigger(Moment.OPENING, opener)
    if not token.deck:
        scene.tell("present", f"{text}.", space=space, source="the Present")
        scene.push(*credited("the Present", *token.effects))
        return
    card = _draw(scene, token)
    if token.hers_only and opener != GIRL:
        scene.tell("present", f"{text}, {card.name}, and keeps it.", space=space)
    else:
        scene.tell("present", f"{text}, {card.name}.", card=card.id, space=space, source=card.name)
        scene.push(*credited(card.name, *aimed(card.effects, opener)))


def _draw(scene: Scene, token: Token) -> Card:
    deck = scene.secrets.decks[f"{token.id}-present"]
    if not deck:  # R9
        deck.extend(scene.secrets.chance.shuffled(card.id for card in token.deck))
    return scene.box.cards[deck.pop(0)]
