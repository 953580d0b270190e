"""What a seat's notebook says about the hidden three."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import prod
from random import Random

from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.decks import BOXES
from app.engine.weeping_oaks.state import HIDDEN_ARTIFACTS, Finding
from app.engine.weeping_oaks.view import Hand, PlayerView, View

# How much likelier an artifact is to be hidden when nobody held it, and when a rival staked a guess on it.
UNHELD_WEIGHT = 2.5
NAMED_WEIGHT = 2.0


@dataclass(frozen=True)
class Case:
    """One seat's view, and what follows from it."""

    view: View
    seat: str

    @property
    def box(self) -> Components:
        return BOXES[self.view.revision]

    @cached_property
    def hand(self) -> Hand:
        return next(hand for hand in self.view.hands if hand.seat == self.seat)

    @cached_property
    def players(self) -> dict[str, PlayerView]:
        return {player.seat: player for player in self.view.players}

    @property
    def me(self) -> PlayerView:
        return self.players[self.seat]

    @cached_property
    def rivals(self) -> list[PlayerView]:
        """The others who can still guess."""
        return [player for player in self.view.players if player.seat != self.seat and not player.spoiler]

    @cached_property
    def findings(self) -> dict[str, Finding]:
        return {note.artifact: note.finding for note in self.hand.notebook}

    @cached_property
    def suspects(self) -> list[str]:
        """The artifacts not yet ticked off."""
        return [each for each in self.box.artifacts if self.findings.get(each) is not Finding.SEEN]

    @cached_property
    def odds(self) -> dict[tuple[str, ...], float]:
        """Each three that could be the answer, with its chance."""
        failed = [player.guess for player in self.view.players if player.spoiler and player.guess]
        proven = {each for each, finding in self.findings.items() if finding is Finding.HIDDEN}
        weight = {
            each: (UNHELD_WEIGHT if self.findings.get(each) is Finding.UNHELD else 1)
            * (NAMED_WEIGHT if any(each in guess for guess in failed) else 1)
            for each in self.suspects
        }
        weights = {
            three: prod(weight[each] for each in three)
            for three in combinations(sorted(self.suspects), HIDDEN_ARTIFACTS)
            if proven.issubset(three) and three not in failed
        }
        total = sum(weights.values())
        return {three: each / total for three, each in weights.items()}

    def best_guess(self, rng: Random) -> tuple[list[str], float]:
        """The likeliest three and its chance. Among equals, the one that expects the most right."""
        shares: Counter[str] = Counter()
        for three, chance in self.odds.items():
            shares.update(dict.fromkeys(three, chance))
        best = max(
            rng.sample(list(self.odds), len(self.odds)),
            key=lambda three: (round(self.odds[three], 9), round(sum(shares[each] for each in three), 9)),
        )
        return list(best), self.odds[best]

    @cached_property
    def novelty(self) -> float:
        """The chance that an artifact which this seat cannot place is one that it has not seen."""
        placed = len(self.view.known_pile) + sum(len(each.known_artifacts) for each in self.view.players)
        unplaced = len(self.box.artifacts) - HIDDEN_ARTIFACTS - placed
        return (len(self.suspects) - HIDDEN_ARTIFACTS) / unplaced if unplaced else 0

    def news_from(self, seat: str) -> float:
        """The chance that a random artifact of `seat` is new to this seat."""
        player = self.players[seat]
        if not player.artifacts:
            return 0
        return self.novelty * (1 - len(player.known_artifacts) / player.artifacts)
