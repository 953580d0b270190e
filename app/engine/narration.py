"""One way to tell an event, to all or to some, and the wording that every game's sentences share."""

from collections.abc import Iterable
from typing import Any

from app.engine.game import Event

NOBODY = "Nobody"  # who holds an empty seat; no player may have the name


class Narration:
    """The events of one action, in the order that they happened."""

    __slots__ = ("events",)

    def __init__(self) -> None:
        self.events: list[Event] = []

    def tell(
        self, kind: str, text: str, mark: str = "", audience: Iterable[str] | None = None, **data: Any
    ) -> None:
        """Everybody is told, unless `audience` names the seats that may know. The fields are `Event`'s."""
        seats = None if audience is None else frozenset(audience)
        self.events.append(Event(kind, capitalised(text), seats, data, mark))


def listed(words: Iterable[object]) -> str:
    """Words in a sentence: "83, 84 and 85"."""
    texts = list(map(str, words))
    return f"{', '.join(texts[:-1])} and {texts[-1]}" if len(texts) > 1 else "".join(texts)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in the rest of the text alone."""
    return text[:1].upper() + text[1:]


def full_name(player: str, character: str) -> str:
    """Ann, playing The Medium, is Ann the Medium. Playing Mom, she is Mom (Ann)."""
    is_title = character.startswith("The ")
    if player.lower() == character.lower():
        return player
    return f"{player} t{character[1:]}" if is_title else f"{character} ({player})"
