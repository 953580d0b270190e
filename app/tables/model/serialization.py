"""How a move's events, witnesses and arguments are written in its row."""

import json
from collections.abc import Iterable
from functools import lru_cache
from sys import intern

from app.engine.game import Args, Event, Seats

_encode = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode
# Every room keeps its latest events, so they share the names of their data.
_decode = json.JSONDecoder(object_pairs_hook=lambda pairs: {intern(k): v for k, v in pairs}).decode


def write_args(args: Args) -> str:
    return _encode(args)


def write_seats(seats: Seats | None) -> str | None:
    return None if seats is None else " ".join(sorted(seats))


@lru_cache(maxsize=1024)
def read_seats(text: str | None) -> Seats | None:
    return None if text is None else frozenset(text.split())


def write_events(events: Iterable[Event]) -> str:
    return _encode(
        [
            {
                "kind": e.kind,
                "text": e.text,
                "audience": write_seats(e.audience),
                "data": e.data,
                "mark": e.mark,
            }
            for e in events
        ]
    )


def read_events(text: str) -> list[Event]:
    return [
        Event(e["kind"], e["text"], read_seats(e["audience"]), e["data"], e["mark"]) for e in _decode(text)
    ]
