"""What an alert says. It is made from its reader's view, and a webhook's reader is a spectator."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from app.engine.narration import listed
from app.engine.registry import GAMES
from app.tables.model.pace import HOUR, duration
from app.tables.model.table import Claim, Table
from app.tables.views.history import PastGame
from app.tables.views.table_view import TableView

_TITLES = {"warning": "Your time is running out", "nudge": "Your friends are waiting"}
_OPENINGS = {"warning": "Time is running out. ", "nudge": "A nudge! "}


class Notice(NamedTuple):
    """A locked phone shows it to whoever is near, so it holds nothing that is secret."""

    title: str
    body: str


def notice(kind: str, view: TableView, now: float) -> Notice:
    game = GAMES[view.roster.game].title
    seats = listed(
        seat.name for seat in view.roster.seats if seat.id in view.mine and seat.id in view.waiting
    )
    return Notice(
        f"{_TITLES.get(kind, 'Your turn')} · {game}",
        f"The game is waiting for you ({seats}).{_time_left(view, now)}",
    )


def result_notice(past: PastGame) -> Notice:
    return Notice(f"{GAMES[past.game].title} is over", past.summary)


def claim_notice(table: Table, claim: Claim) -> Notice:
    name = table.player(claim.player).name
    return Notice(f"Someone asks to be let in · {table.rules.title}", f"They say that they are {name}.")


def result_announcement(past: PastGame, escape: Callable[[str], str]) -> str:
    won = f" Won by {listed(map(escape, past.winners))}." if past.winners else ""
    return f"{GAMES[past.game].title} is over. {escape(past.summary)}{won}"


def announcement(
    kind: str, view: TableView, players: Collection[int], now: float, escape: Callable[[str], str]
) -> str:
    """For a channel, about those players' turn. Whatever people may have typed goes through `escape`."""
    game = GAMES[view.roster.game].title
    names = listed(escape(person.name) for person in view.roster.players if person.id in players)
    return f"{_OPENINGS.get(kind, '')}{game}: it is the turn of {names}.{_time_left(view, now)}"


def _time_left(view: TableView, now: float) -> str:
    if view.deadline is None or view.deadline <= now:
        return ""
    left = view.deadline - now
    return f" Time left: {duration(round(left / 60) * 60 if left > HOUR / 6 else left)}."
