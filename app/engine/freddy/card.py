"""What is printed on a card."""

from dataclasses import dataclass
from enum import StrEnum


class Deck(StrEnum):
    A = "A"
    B = "B"


class Kind(StrEnum):
    ROLE = "role"
    SPECIAL = "special"
    FEAR = "fear"
    WEAPON = "weapon"
    ACCESS = "access"
    WORD = "word"


@dataclass(frozen=True, slots=True)
class Card:
    """A card's face. Copies share an `id`, so no card can be followed from hand to hand.

    `forms` are the words that count for it in a tale. `clause` is its part in a generated tale, where `~`
    marks a place for the `adjective` of another card and `|` parts alternatives.
    """

    id: str
    name: str
    kind: Kind
    forms: tuple[str, ...]
    clause: str
    effect: str = ""
    adjective: str = ""

    @property
    def deck(self) -> Deck:
        return Deck.B if self.kind is Kind.WORD else Deck.A
