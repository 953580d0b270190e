"""Which names a reader could mistake for each other, by Unicode's table of confusable characters."""

import re
from unicodedata import category, normalize

from confusable_homoglyphs.confusables import confusables_data

from app.tables.model import validation

# Variation selectors and the like: marks that draw nothing.
_UNSEEN_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_DIRECTION = "\u200e"  # the table puts this around right-to-left characters


def looks(name: str) -> set[str]:
    """Two names look alike if they share one of these."""
    # A blank letter shows as a space, or not at all.
    forms = (validation.without_blanks(name), validation.without_blanks(name, " "))
    # As typed, and whatever the case. The second is in capitals so that Ian, typed, does not meet Lan.
    return {look for form in forms for look in (_skeleton(form), _skeleton(form.casefold()).upper())}


def _skeleton(text: str) -> str:
    shown = (c for c in _UNSEEN_MARKS.sub("", normalize("NFKD", text)) if category(c) != "Cf")
    return " ".join(normalize("NFD", "".join(map(_prototype, shown))).split())


def _prototype(character: str) -> str:
    """The one that stands for all that look like this. The table links it to each of them, and them to it."""
    key = character if character in confusables_data else f"{_DIRECTION}{character}{_DIRECTION}"
    if key not in confusables_data:
        return character
    group = [key, *(entry["c"] for entry in confusables_data[key])]
    best: str = min(group, key=lambda other: (-len(confusables_data[other]), other))
    return best.strip(_DIRECTION)
