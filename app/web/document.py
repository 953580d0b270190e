"""A sight as the JSON API's document."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from app.engine.game import Event
from app.engine.registry import GAMES
from app.tables.chat import Message
from app.tables.sight import Sight


def log_entries(numbered: Iterable[tuple[int, Event]]) -> list[dict[str, Any]]:
    return [{"n": n, "kind": e.kind, "text": e.text, "mark": e.mark, "data": e.data} for n, e in numbered]


def chat_entries(numbered: Iterable[tuple[int, Message]]) -> list[dict[str, Any]]:
    return [{"n": n, **asdict(message)} for n, message in numbered]


def document(sight: Sight) -> bytes:
    """In the shape of `schemas.Document`."""
    roster, viewer, events = sight.roster, sight.viewer, sight.latest_events()
    messages = sight.latest_messages()
    return to_json(
        {
            "status": sight.status,
            "version": sight.version,
            "view": None if sight.view is None else GAMES[roster.game].show(sight.view),
            "log": log_entries(enumerate(events, sight.log_count - len(events))),
            "actions": sight.actions,
            "chat": chat_entries(enumerate(messages, sight.chat_count - len(messages))),
            "result": sight.result,
            "game": roster.game,
            "options": roster.options,
            "number": roster.number,
            "waiting": sight.waiting,
            "you": {
                "role": viewer.role,
                "player": viewer.player,
                "seats": viewer.mine,
                "channels": viewer.writes,
            },
            "host": roster.host,
            "players": roster.players,
            "seats": roster.seats,
            "locked": roster.locked,
            "clock": {"seconds": roster.clock, "deadline": sight.deadline, "paused": roster.paused},
            "director_delay": None if sight.result else roster.director_delay,
        },
        fallback=dict,
    )
