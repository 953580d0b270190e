"""Holding the alerts that arrived against docs/slow-games.md."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import func, select

from app.store.schema import moves
from app.tables.alerts.sender import CLAIM
from soak.faults import Fault
from soak.positions import Position
from soak.tables import Seated
from tests.durability.ledger import rows
from tests.receivers import Receiver

UNANSWERED = "did not answer in time"  # in a server's log: such an alert is not sent again


def untold(
    table: Seated, position: Position, receiver: Receiver, database_url: str, since: float
) -> Iterator[str]:
    """Newer news replaces older, so only the present turn and the latest result must have arrived."""
    match = position.match
    if match and match.turn_began > since and not position.is_the_servers_move:
        for player in {position.table.seats[seat].player for seat in position.waiting}:
            phone = None if player is None else table.phones.get(player)
            if phone and not any(arrival.at >= match.turn_began for arrival in phone.arrivals):
                yield f"{table}: player {player} was not told of their turn."
    number = position.table.number - (0 if match and match.result else 1)
    game = (moves.c.table_id == table.id) & (moves.c.game == number) & moves.c.action.is_not(None)
    last_action = rows(database_url, select(func.max(moves.c.at)).where(game))[0][0]
    if last_action is None or last_action <= since:
        return
    for player, phone in table.phones.items():
        ids = [phone.read(arrival.body)["id"] for arrival in phone.arrivals if arrival.at >= last_action]
        if f"result-{number}" not in ids:
            yield f"{table}: player {player} was not told the result of game {number}."
    posts = [arrival.body for arrival in receiver.at(table.webhook) if arrival.at >= last_action]
    if table.webhook and not any(b" is over." in post for post in posts):
        yield f"{table}: the channel was not told the result of game {number}."


def repeats(table: Seated) -> Iterator[tuple[str, float]]:
    """The id of each push that came again, and when it had come before."""
    for phone in table.phones.values():
        times = defaultdict(list)
        for arrival in phone.arrivals:
            times[phone.read(arrival.body)["id"]].append(arrival.at)
        yield from ((push, at) for push, each in times.items() for at in each[:-1])


def explains(fault: Fault, sent: float) -> bool:
    """Whether it could have come between a push and the server's note of it."""
    return not fault.kind.endswith("bot") and fault.began <= sent + CLAIM and sent - CLAIM <= fault.ended
