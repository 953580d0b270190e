"""The kinds of card, and the box that holds one revision of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class DayEffect(StrEnum):
    SEARCH = "search"
    LOOK = "look"
    PEEK = "peek"
    ASK = "ask"
    STEAL = "steal"
    PASS = "pass"
    RECOVERY = "recovery"
    WARD = "ward"


class NightEffect(StrEnum):
    NIGHTMARE = "nightmare"
    QUIET = "quiet"
    RECOVERY = "recovery"
    VISION = "vision"


@dataclass(frozen=True, slots=True)
class Phobia:
    id: str
    name: str
    fear: str


@dataclass(frozen=True, slots=True)
class Artifact:
    """Its holder's nightmares about `phobia` cost `change` more sanity."""

    id: str
    name: str
    flavour: str
    phobia: str | None = None
    change: int = 0

    @property
    def mention(self) -> str:
        """Its name inside a sentence."""
        return self.name if self.name.startswith("Bella") else f"the {self.name}"


@dataclass(frozen=True, slots=True)
class DayCard:
    """`amount` is the sanity that a recovery restores."""

    id: str
    name: str
    flavour: str
    effect: DayEffect
    amount: int = 0

    @property
    def rule(self) -> str:
        return _DAY_RULES[self.effect].format(amount=self.amount)


@dataclass(frozen=True, slots=True)
class NightCard:
    """`amount` is the sanity that a recovery restores, or that a nightmare costs before phobias."""

    id: str
    name: str
    flavour: str
    effect: NightEffect
    amount: int = 0
    phobia: Phobia | None = None

    @property
    def rule(self) -> str:
        if self.phobia:
            return f"Lose {self.amount} sanity, or {self.amount + 1} if you fear {self.phobia.fear}."
        return _NIGHT_RULES[self.effect].format(amount=self.amount)


@dataclass(frozen=True, slots=True)
class Investigator:
    """A seat's face at the table. They all play alike."""

    seat: str
    role: str
    blurb: str


@dataclass(frozen=True, slots=True, eq=False)
class Components:
    """The four decks by card id, the sanity scale from Committed upwards, and the investigators by seat."""

    artifacts: Mapping[str, Artifact]
    phobias: Mapping[str, Phobia]
    phobia_copies: int
    day: Mapping[str, DayCard]
    night: Mapping[str, NightCard]
    scale: tuple[str, ...]
    investigators: Mapping[str, Investigator]

    def power(self, artifact: str) -> str:
        """What an artifact does for its holder. Most do nothing."""
        card = self.artifacts[artifact]
        if not card.phobia:
            return ""
        way = "more" if card.change > 0 else "less"
        return f"Nightmares of {self.phobias[card.phobia].fear} cost you {abs(card.change)} {way}."


_DAY_RULES = {
    DayEffect.SEARCH: "Draw an artifact. If none is left, see one of a rival’s.",
    DayEffect.LOOK: "See one of a rival’s artifacts, at random.",
    DayEffect.PEEK: "See the top two artifacts of the pile.",
    DayEffect.ASK: "Name an artifact. Learn who holds it, if anyone.",
    DayEffect.STEAL: "Take one of a rival’s artifacts, at random.",
    DayEffect.PASS: "Every hand gives one artifact leftward, at random.",
    DayEffect.RECOVERY: "Any one player regains {amount} sanity.",
    DayEffect.WARD: "Take 1 off the next nightmare you suffer.",
}

_NIGHT_RULES = {
    NightEffect.NIGHTMARE: "Lose {amount} sanity.",
    NightEffect.QUIET: "Nothing happens.",
    NightEffect.RECOVERY: "Regain {amount} sanity.",
    NightEffect.VISION: "See an artifact that is new to you and not hidden.",
}
