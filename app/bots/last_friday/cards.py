"""What a camper's card is good for."""

from app.bots.last_friday.position import ARRIVAL
from app.engine.last_friday.deck import Card
from app.engine.last_friday.pieces import HEARING, LANTERN, SNEAKERS


def digs(card: Card) -> bool:
    """Whether no number of corpses can stop this camper."""
    return card.ability.keeps_shovel or card.ability.passes_corpses


def strength(card: Card, chapter: int) -> float:
    """Roughly the steps that the card gains in a chapter."""
    ability = card.ability
    steps = len(ability.spurt_rounds) + 3 * ability.buddy_steps + ability.swims
    steps += 2 * ability.sneaker_steps * (card.token == SNEAKERS) + ability.sneaker_steps
    steps += 4 * ability.enters_at_once * (chapter == ARRIVAL)
    return steps + 0.5 * (card.token in (HEARING, LANTERN))
