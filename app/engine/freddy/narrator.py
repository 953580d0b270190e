"""Writes a tale for bots, and for players who would rather not type."""

import re
from collections.abc import Sequence

from app.engine.chance import Chance
from app.engine.freddy.cards import CARDS
from app.engine.freddy.deck_a import HALLWAY
from app.engine.freddy.house import Room

OPENINGS = (
    "Just after midnight,",
    "I had barely closed my eyes when",
    "You won’t like this, but",
    "I swear that",
    "It began when",
    "The moment I was alone,",
    "I was counting to ten when",
    "I was looking for the fuse box when",
)
LINKS = ("Then", "A moment later,", "Worse still,", "Before I could move,", "All at once,", "After that,")
JOINS = (", and", " while", " just as", ", and then")
FLIGHTS = (
    "I fled down the hallway to the {room}.",
    "I ran the length of the hallway and locked myself in the {room}.",
    "I backed along the hallway until I reached the {room}.",
    "One dash across the hallway, and I was in the {room}.",
)
DROPS = ("I lifted the trap door and dropped into the {room}.", "I took the trap door to the {room}.")


def narrate(cards: Sequence[str], destination: Room | None, chance: Chance) -> str:
    """A tale that mentions each of `cards`, and ends in `destination` if there is one."""
    rest, closing = chance.shuffled(cards), []
    if destination:
        rest.remove(destination.id)
        endings = FLIGHTS if HALLWAY in rest else DROPS
        if HALLWAY in rest:
            rest.remove(HALLWAY)
        closing.append(chance.choice(endings).format(room=destination.name))
    clauses, links, joins = _clauses(rest, chance), chance.shuffled(LINKS), chance.shuffled(JOINS)
    sentences = []
    for number, at in enumerate(range(0, len(clauses), 2)):
        lead = links[number % len(links)] if number else chance.choice(OPENINGS)
        sentences.append(f"{lead} {f'{joins[number % len(joins)]} '.join(clauses[at : at + 2])}.")
    return " ".join(sentences + closing)


def lone_clauses(card: str) -> list[str]:
    """The ways to bring in one card, with no adjective from another."""
    return [_filled(clause, "") for clause in CARDS[card].clause.split("|")]


def _filled(clause: str, adjective: str) -> str:
    return re.sub(r"\ba (?=[aeiou])", "an ", clause.replace("~", adjective))


def _clauses(cards: Sequence[str], chance: Chance) -> list[str]:
    """A clause for each card, but for adjectives that find a place in another card's."""
    adjectives = [CARDS[card] for card in cards if CARDS[card].adjective]
    unused: dict[str, list[str]] = {}
    clauses = []
    for card in (CARDS[card] for card in cards if not CARDS[card].adjective):
        unused[card.id] = unused.get(card.id) or chance.shuffled(card.clause.split("|"))
        clause = unused[card.id].pop()
        adjective = f"{adjectives.pop().adjective} " if adjectives and "~" in clause else ""
        clauses.append(_filled(clause, adjective))
    return clauses + [card.clause for card in adjectives]
