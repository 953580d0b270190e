"""Reading JSON from a stranger, in a request or a socket frame."""

import json
from math import isfinite
from typing import Any

from app.tables import limits
from app.tables.refusal import Malformed, TooLarge


def too_large() -> TooLarge:
    return TooLarge("too_large", f"That is too large: the most is {limits.BODY_BYTES // 1024} KB.")


def read_json(text: str | bytes) -> Any:
    """Only what can be stored and sent on: no deep nesting, NaN, NUL or half a surrogate pair."""
    if len(text.encode(errors="replace") if isinstance(text, str) else text) > limits.BODY_BYTES:
        raise too_large()
    try:
        value = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Malformed("malformed", "That is not valid JSON.") from None
    _check(value, limits.NESTING)
    return value


def _too_deep() -> Malformed:
    return Malformed("too_deep", f"JSON may be nested at most {limits.NESTING} deep.")


def _check(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth == 0:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth - 1)
    elif isinstance(value, str):
        if "\x00" in value or (not value.isascii() and any("\ud800" <= c <= "\udfff" for c in value)):
            raise Malformed("malformed", "The text holds a character that is not allowed.")
    elif isinstance(value, float) and not isfinite(value):
        raise Malformed("malformed", "Numbers must be finite.")
