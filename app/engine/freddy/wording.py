"""The forms that a card's word may take, and where a text uses them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# Any punctuation parts two words, so every kind of apostrophe and hyphen reads the same. Unicode counts the
# apostrophes of some keyboards (U+02B9 to U+02BF) as letters.
WORD = re.compile(r"(?:[^\W_\u02b9-\u02bf]|[\u0300-\u036f])+")
ACCENT = re.compile(r"[\u0300-\u036f]")


class Word(NamedTuple):
    """A word without case or accents, and where it stands in its text."""

    plain: str
    start: int
    end: int


def words(text: str) -> list[Word]:
    return [
        Word(ACCENT.sub("", unicodedata.normalize("NFKD", found[0])).lower(), *found.span())
        for found in WORD.finditer(text)
    ]


def mentions(text: Sequence[Word], forms: Sequence[str]) -> list[tuple[int, int]]:
    """The start and end of each separate use of any of `forms`. Where two fit, the longer counts."""
    longest = max(form.count(" ") for form in forms) + 1
    spans, at = [], 0
    while at < len(text):
        for length in range(longest, 0, -1):
            run = text[at : at + length]
            if " ".join(word.plain for word in run) in forms:
                spans.append((run[0].start, run[-1].end))
                break
        at += length
    return spans


def inflect(roots: str) -> tuple[str, ...]:
    """Every form of some comma-separated roots, as `mentions` wants them.

    Letters after a slash add regular endings: n for a noun's, v for a verb's, a for an adjective's, and
    + doubles the last letter first. So "drip/nv+" gives drips, dripped and dripping.
    """
    forms: set[str] = set()
    for entry in roots.split(","):
        root, _, classes = entry.partition("/")
        forms.update(_endings(" ".join(word.plain for word in words(root)), classes))
    return tuple(sorted(forms))


def _endings(root: str, classes: str) -> Iterator[str]:
    yield root
    ends_in_y = re.search("[^aeiou]y$", root) is not None
    stem = root + root[-1] if "+" in classes else root.removesuffix("e")
    soft = root[:-1] + "i" if ends_in_y else root
    before_e = soft if ends_in_y else stem
    if "n" in classes or "v" in classes:
        yield soft + "es" if ends_in_y or root.endswith(("s", "x", "ch", "sh")) else root + "s"
    if "n" in classes:
        yield from (root + "like", soft + "less")
    if "v" in classes:
        yield from (before_e + ending for ending in ("ed", "er", "ers"))
        yield from (stem + ending for ending in ("ing", "ings", "ingly"))
    if "a" in classes:
        yield from (before_e + "er", before_e + "est", soft + "ly", soft + "ness")
