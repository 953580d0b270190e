"""The box as templates need it: the components, and the text printed on them."""

from dataclasses import dataclass

from app.engine.final_girl import dice, tracks, wording
from app.engine.final_girl.components import Box, Girl
from app.engine.final_girl.effects import Effects


@dataclass(frozen=True)
class Parts:
    box: Box
    girl: Girl
    hard: bool

    @property
    def dice_by_horror(self) -> tuple[int, ...]:
        return dice.dice_by_horror(self.hard)

    @property
    def time_allowed(self) -> int:
        return tracks.time_allowed(self.hard)

    def phrase(self, effects: Effects) -> str:
        return wording.phrase(effects, self.box)

    def sentences(self, effects: Effects) -> list[str]:
        return wording.sentences(effects, self.box)

    def card_text(self, card: str) -> list[str]:
        return wording.card_text(self.box.cards[card], self.box)

    def lasting_text(self, card: str) -> list[str]:
        return wording.lasting_text(self.box.cards[card], self.box)

    def item_text(self, item: str) -> list[str]:
        return wording.item_text(self.box.location.items[item], self.box)

    def deck_of(self, card: str) -> str:
        return next(name for name, deck in self.box.decks.items() if self.box.cards[card] in deck)
