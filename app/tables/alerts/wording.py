"""What an alert says. It is made from its reader's view, and a webhook's reader is a spectator."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from app.engine.narration import listed
from app.engine.registry import GAMES
from app.tables.model.pace import HOUR, duration
from app.tables.views.table_view import TableView

_TITLES = {"turn": "Your turn", "warning": "Your time is running out", "nudge": "Your friends are waiting"}
_OPENINGS = {"turn": "", "warning": "Time is running out. ", "nudge": "A nudge! "}


class Notice(NamedTuple):
    """A locked phone shows it to whoever is near, so it holds nothing that is secret."""

    title: str
    body: str


def notice(kind: str, view: TableView, now: float) -> Notice:
    game = GAMES[view.roster.game].title
    if view.result:
        return Notice(f"{game} is over", view.result.summary)
    seats = listed(
        seat.name for seat in view.roster.seats if seat.id in view.mine and seat.id in view.waiting
    )
    return Notice(
        f"{_TITLES[kind]} · {game}", f"The game is waiting for you ({seats}).{_time_left(view, now)}"
    )


def announcement(
    kind: str, view: TableView, players: Collection[int], now: float, escape: Callable[[str], str]
) -> str:
    """For a channel, about those players' turn. Whatever people may have typed goes through `escape`."""
    game = GAMES[view.roster.game].title
    if view.result:
        winners = dict.fromkeys(seat.credit for seat in view.roster.seats if seat.id in view.result.winners)
        won = f" Won by {listed(map(escape, winners))}." if winners else ""
        return f"{game} is over. {escape(view.result.summary)}{won}"
    names = listed(escape(person.name) for person in view.roster.players if person.id in players)
    return f"{_OPENINGS[kind]}{game}: it is the turn of {names}.{_time_left(view, now)}"


def _time_left(view: TableView, now: float) -> str:
    if view.deadline is None or view.deadline <= now:
        return ""
    left = view.deadline - now
    return f" Time left: {duration(round(left / 60) * 60 if left > HOUR / 6 else left)}."
