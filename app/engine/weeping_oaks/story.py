"""The log of one action, and the words that it uses for people."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.engine.game import Event
from app.engine.weeping_oaks.state import State


@dataclass(slots=True)
class Story:
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, text: str, mark: str = "", **data: object) -> None:
        self.events.append(Event(kind, capitalised(text), None, data, mark))

    def whisper(self, seats: Iterable[str], kind: str, text: str, **data: object) -> None:
        self.events.append(Event(kind, capitalised(text), frozenset(seats), data))


def who(state: State, seat: str) -> str:
    return f"the {state.box.investigators[seat].role}"


def mentions(state: State, artifacts: Iterable[str]) -> str:
    return listed([state.box.artifacts[artifact].mention for artifact in artifacts])


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
