"""Dealing again all that is face down, for a game that goes on from a replay."""

from collections.abc import Sequence

from app.engine.chance import Chance
from app.engine.final_girl.box import BOXES
from app.engine.final_girl.effects import Keeping
from app.engine.final_girl.phases import FINAL_HEALTH_TOKENS
from app.engine.final_girl.state import Secrets, State
from app.engine.game import Event


def dealt_again(state: State, seed: int, log: Sequence[Event]) -> Secrets:
    """The set-up leaves cards in the box, and they are as likely to come as those that it dealt."""
    secrets, box, now = state.secrets.copy(), BOXES[state.settings.revision], state.position
    chance = secrets.chance = Chance(seed)
    drawn = {event.data.get("card") for event in log if event.kind == "terror"}
    for name, deck in secrets.decks.items():
        cards = deck
        if name in ("terror", "dark-power", "finale"):
            epic = state.settings.epic and name != "terror"
            cards = [card.id for card in box.decks[name] if card.epic == epic and card.id not in drawn]
        secrets.decks[name] = chance.shuffled(cards)[: len(deck)]

    seen = {event.data.get("item") for event in log if event.kind == "item"}
    seen.update(item for pile in now.piles.values() for item in (pile.top, *pile.under))
    seen.update(item for step in now.stack if isinstance(step, Keeping) for item in step.items)
    loot = chance.shuffled(item for item in box.location.items if item not in seen)
    secrets.piles = {space: [loot.pop() for _ in pile] for space, pile in secrets.piles.items()}

    tokens = chance.shuffled([*secrets.supply, *secrets.presents.values()])
    secrets.presents = {space: tokens.pop() for space in secrets.presents}
    secrets.supply = tokens
    secrets.final_health = dict(zip(secrets.final_health, chance.shuffled(FINAL_HEALTH_TOKENS), strict=False))
    return secrets
