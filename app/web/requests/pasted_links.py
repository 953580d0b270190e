"""Links as they arrive from a message, with the punctuation that stood next to them."""

import re
from urllib.parse import unquote_to_bytes

# Ids and codes are known by their length (see `Sources`), since a code may itself end in - or _.
_LINK = r"/(?:join|watch|replay)/[\w-]{22}|/t/[0-9a-f]{12}(?:/resume)?"
# A slash and then a word is an address below the link, and anything else is not ours.
_STRAY = r"[-_]*(?:[^\w/-].*)?|/+(?:[^\w/].*)?"
_PASTED = re.compile(rf"({_LINK})(?:{_STRAY})", re.ASCII | re.DOTALL)


def tidy(path: str, query: bytes) -> tuple[str, bytes]:
    """The path and query of the link that was meant. Any other address is left as it is."""
    if not (pasted := _PASTED.fullmatch(path)):
        return path, query
    return pasted[1], re.split(rb"[^\w=&-]", unquote_to_bytes(query), maxsplit=1)[0]
