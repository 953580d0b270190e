"""What the desk needs to draft a tale, in turn or out of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.engine.freddy import narrator
from app.engine.freddy.deck_a import HALLWAY
from app.engine.freddy.house import HOUSES
from app.engine.freddy.tales import MOST_WORDS_DUE, journeys
from app.engine.freddy.view import Hand, Sleeper
from app.presenters.offer import Offer


@dataclass(frozen=True, slots=True)
class Journey:
    """Where a tale may end. `room` is blank for staying, and `action` until the tale can be told."""

    room: str
    label: str
    button: str
    fare: Sequence[str]
    closing: str
    action: str
    words_due: int


@dataclass(frozen=True, slots=True)
class Phrases:
    """What "Write it for me" builds its sentences from. `clauses` is by card."""

    clauses: Mapping[str, Sequence[str]] = field(default_factory=dict)
    openings: Sequence[str] = narrator.OPENINGS
    links: Sequence[str] = narrator.LINKS
    usual_words: int = MOST_WORDS_DUE


@dataclass(frozen=True, slots=True)
class Desk:
    journeys: Sequence[Journey] = ()
    phrases: Phrases | None = None


def desk(
    revision: int,
    players: Sequence[Sleeper],
    hands: Sequence[Hand],
    mine: Sequence[str],
    actions: Sequence[Offer],
    exposed_freddy: str | None = None,
) -> Desk:
    """The desk covers the board, so the way to Freddy's room comes first and says so."""
    me = next((player for player in players if player.seat in mine), None)
    if me is None or me.space is None:
        return Desk()
    held = [card.id for hand in hands if hand.seat == me.seat for card in hand.cards if card.forms]
    offers = {offer.detail.get("room", ""): offer for offer in actions if offer.kind == "tale"}

    def journey(room: str, label: str, button: str, fare: Sequence[str], closing: str) -> Journey:
        action, due = (offers[room].id, offers[room].detail["words_due"]) if room in offers else ("", 0)
        return Journey(room, label, button, fare, closing, action, due)

    found = [journey("", "Stay here", "Tell it and stay", [], "")]
    house = HOUSES[revision]
    lairs = [house.spaces[p.space].room for p in players if p.seat == exposed_freddy and p.space is not None]
    for room, fare in sorted(journeys(house, me.space, held), key=lambda way: way[0] not in lairs):
        closing = (narrator.FLIGHTS if HALLWAY in fare else narrator.DROPS)[0].format(room=room.name)
        label = f"To the {room.name}" + " (Freddy)" * (room in lairs)
        found.append(journey(room.id, label, f"Tell it: to the {room.name}", fare, closing))
    return Desk(found, Phrases({card: narrator.lone_clauses(card) for card in held}))
