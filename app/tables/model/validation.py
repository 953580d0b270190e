"""Checking what people type. It stays text: escaping is the templates' job."""

import re
import unicodedata

from app.tables import limits
from app.tables.refusal import Malformed, TooLarge

# Control characters, and the direction overrides that would flip the text around a name.
_UNWANTED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # these count as letters or symbols, but draw nothing


def _tidy(text: str) -> str:
    """The text on one line, or nothing if it would show nothing."""
    text = " ".join(unicodedata.normalize("NFC", _UNWANTED.sub("", text)).split())
    shows = any(unicodedata.category(c) not in ("Cf", "Zs", "Mn", "Me") and c not in _BLANKS for c in text)
    return text if shows else ""


def without_blanks(text: str, instead: str = "") -> str:
    return "".join(instead if c in _BLANKS else c for c in text)


def name(text: str) -> str:
    text = _tidy(text)
    if not text:
        raise Malformed("no_name", "Type a name, so that the others know who you are.")
    if len(text) > limits.NAME_LENGTH:
        raise Malformed(
            "name_too_long", f"That name is too long: keep it to {limits.NAME_LENGTH} characters."
        )
    return text


def message(text: str) -> str:
    text = _tidy(text)
    if not text:
        raise Malformed("no_message", "Type a message first.")
    if len(text) > limits.CHAT_LENGTH:
        raise TooLarge(
            "message_too_long", f"That message has {len(text)} characters. The most is {limits.CHAT_LENGTH}."
        )
    return text
