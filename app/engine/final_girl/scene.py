"""A game being read or changed: the questions that every rule asks, and the telling of what happens."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from app.engine.final_girl.box import BOXES
from app.engine.final_girl.components import Card, Moment, Perk
from app.engine.final_girl.effects import (
    CROWD,
    GIRL,
    KILLER,
    OPENER,
    Anchor,
    Effects,
    Harm,
    Leap,
    Panic,
    Step,
    Triggering,
    credited,
)
from app.engine.final_girl.state import Beat, Position, Secrets, Settings
from app.engine.game import Action
from app.engine.narration import Narration

SEAT = "girl"
STORY_LIMIT = 40


@dataclass(frozen=True, slots=True)
class Offer:
    """An action, and what taking it does once the step that offered it is off the stack."""

    action: Action
    take: Callable[[], None]


def offer(key: str, label: str, take: Callable[[], None], **detail: Any) -> Offer:
    """The action's kind is the first part of its key."""
    return Offer(Action(SEAT, key.partition(":")[0], key, label, detail), take)


def aimed(effects: Effects, opener: Anchor) -> Effects:
    """`effects` with the figure that opened a Present in place of OPENER (R11)."""
    return tuple(
        replace(effect, at=opener)
        if isinstance(effect, Harm | Leap | Panic) and effect.at == OPENER
        else effect
        for effect in effects
    )


class Scene(Narration):
    def __init__(self, settings: Settings, position: Position, secrets: Secrets) -> None:
        super().__init__()
        self.settings = settings
        self.now = position
        self.secrets = secrets
        self.box = BOXES[settings.revision]
        self.girl = self.box.girls[settings.girl]
        self.killer = self.box.killer
        self.spaces = self.box.location.spaces
        self.distance = self.box.location.distance
        self.items = self.box.location.items
        self.waiting = False
        self.payment: tuple[str, ...] | None = None  # the cards named in the action being taken
        self.retracing = False  # playing again what she has already done, to take back what followed
        self.source = ""  # what set off the effect that is being resolved
        self._subject = ""  # the source that the latest line is about

    def push(self, *steps: Step) -> None:
        """Have `steps` happen next, in order."""
        self.now.stack.extend(reversed(steps))

    def ask(self, step: Step) -> None:
        """Stop here until she answers."""
        self.push(step)
        self.waiting = True

    def trigger(self, moment: Moment, opener: Anchor = GIRL) -> None:
        for card in reversed(list(self.working_cards())):
            if effects := card.triggers.get(moment):
                self.push(Triggering(card.id), *credited(card.name, *aimed(effects, opener)))

    def tell(
        self, kind: str, text: str, mark: str = "", audience: Iterable[str] | None = None, **data: Any
    ) -> None:
        """What everybody is told also joins the story beside her dice, with its `card` if it has one.

        The changes that come from its `source` are added to the same line.
        """
        self._subject = data.get("source", "")
        card = data.pop("card", "")
        super().tell(kind, text, mark, audience, **({"card": card, **data} if card else data))
        if audience is None:
            self.now.story = [*self.now.story[1 - STORY_LIMIT :], Beat(kind, self.events[-1].text, card)]

    def change(self, text: str) -> None:
        """Tell a consequence beside its source: on the latest line only if that line is about it."""
        if not (self.source and self.source == self._subject):
            self.tell("change", self.sourced(text), source=self.source)
        else:
            self.note(text)
        event = self.events[-1]
        changes = [*event.data.get("changes", ()), {"source": self.source, "text": text}]
        self.events[-1] = replace(event, data={**event.data, "changes": changes})

    def sourced(self, text: str) -> str:
        return f"{self.source}: {text}" if self.source else text

    def note(self, text: str, source: str = "") -> None:
        """Go on with the latest line. A `source` that the text names becomes what the line is about."""
        if not (self.events and self.now.story):
            self.tell("note", text, source=source)
            return
        self._subject = source or self._subject
        event, beat = self.events[-1], self.now.story[-1]
        self.events[-1] = replace(event, text=f"{event.text} {text}")
        self.now.story[-1] = replace(beat, text=f"{beat.text} {text}")

    def working_cards(self) -> Iterator[Card]:
        for name in self.now.in_play:
            card = self.box.cards[name]
            if not (card.figure and card.figure.victim) or self.now.victims.get(name) == self.now.girl_at:
                yield card

    def working_items(self) -> list[str]:
        return [item for item in self.now.items if not self.items[item].hands or item in self.now.held]

    def perk(self, perk: Perk) -> int:
        cards = sum(card.perks.get(perk, 0) for card in self.working_cards())
        return cards + sum(self.items[item].perks.get(perk, 0) for item in self.working_items())

    def locate(self, anchor: Anchor) -> str | None:
        """The anchor's space, or None if it has left the map."""
        now = self.now
        if anchor in self.spaces:
            return anchor
        if anchor == CROWD:
            crowds = Counter(now.victims.values())
            return min(crowds, key=lambda space: (-crowds[space], self.tie_break(space)), default=None)
        return {GIRL: now.girl_at, KILLER: now.killer_at, **now.victims, **now.markers}.get(anchor)

    def tie_break(self, space: str) -> tuple[int, str]:
        """R1: the space nearest to her, and then the first by id."""
        return self.distance[space][self.now.girl_at], space

    def step_toward(self, start: str, goal: str) -> str:
        links = self.spaces[start].links
        return min(links, key=lambda link: (self.distance[link][goal], self.tie_break(link)))

    def is_elf(self, victim: str) -> bool:
        """A special victim has the id of its Event."""
        return victim not in self.box.cards

    def victims_at(self, space: str | None) -> list[str]:
        """Elves first, then the special victims."""
        there = [victim for victim, at in self.now.victims.items() if at == space]
        return sorted(there, key=lambda victim: (not self.is_elf(victim), victim))

    def name(self, figure: str) -> str:
        """What a sentence calls a victim or a marker."""
        card = self.box.cards.get(figure)
        return card.figure.name if card and card.figure else "an elf"

    def place(self, space: str) -> str:
        return self.spaces[space].called

    @property
    def gap(self) -> int:
        """Steps between her and the killer."""
        return self.distance[self.now.girl_at][self.now.killer_at]

    def blocked(self) -> list[str]:
        """The spaces that she may not enter."""
        markers = self.now.markers.items()
        return [at for name, at in markers if (figure := self.box.cards[name].figure) and figure.blocks]
