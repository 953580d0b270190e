"""A table view as the JSON API's document."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from app.engine.game import Event
from app.engine.registry import GAMES
from app.tables.model.chat import Message
from app.tables.views.table_view import TableView


def log_entries(numbered: Iterable[tuple[int, Event]]) -> list[dict[str, Any]]:
    return [{"n": n, "kind": e.kind, "text": e.text, "mark": e.mark, "data": e.data} for n, e in numbered]


def chat_entries(numbered: Iterable[tuple[int, Message]]) -> list[dict[str, Any]]:
    return [{"n": n, **asdict(message)} for n, message in numbered]


def document(table_view: TableView) -> bytes:
    """In the shape of `schemas.Document`."""
    roster, viewer, events = table_view.roster, table_view.viewer, table_view.latest_events()
    messages = table_view.latest_messages()
    return to_json(
        {
            "status": table_view.status,
            "version": table_view.version,
            "view": None if table_view.view is None else GAMES[roster.game].show(table_view.view),
            "log": log_entries(enumerate(events, table_view.log_count - len(events))),
            "actions": table_view.actions,
            "chat": chat_entries(enumerate(messages, table_view.chat_count - len(messages))),
            "result": table_view.result,
            "game": roster.game,
            "options": roster.options,
            "number": roster.number,
            "waiting": table_view.waiting,
            "plans": table_view.plans.standing,
            "stopped_plans": table_view.plans.stopped,
            "bot_plans": table_view.plans.bots,
            "sitting_out": table_view.sitting_out,
            "you": {
                "role": viewer.role,
                "player": viewer.player,
                "seats": viewer.mine,
                "channels": viewer.writes,
            },
            "host": roster.host,
            "players": roster.players,
            "seats": roster.seats,
            "claims": table_view.claims,
            "locked": roster.locked,
            "clock": {"seconds": roster.clock, "deadline": table_view.deadline, "paused": roster.paused},
            "pace": roster.pace,
            "webhook": roster.webhook,
            "director_delay": None if table_view.result else roster.director_delay,
        },
        fallback=dict,
    )
