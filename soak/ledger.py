"""What people sent and were told was done, held against what the database has."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from sqlalchemy import select

from app.engine.game import AnyGame, IllegalAction, MalformedAction, NotOffered
from app.engine.registry import GAMES
from app.store.schema import messages, moves
from tests.durability.ledger import rows


def _seat_of(action: str) -> str:
    """An id is the game's number, the seat, how often that has acted, and a key."""
    return "-".join(action.split("-")[:2])


def _decision_of(action: str) -> str:
    return "-".join(action.split("-")[:3])


class Ledger:
    """Everything but `counts` is by table."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._sent: defaultdict[str, set[str]] = defaultdict(set)
        self._acknowledged: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._seats_of_people: defaultdict[str, set[str]] = defaultdict(set)
        self._messages: defaultdict[str, dict[str, bool]] = defaultdict(dict)

    def note_sent(self, table: str, action: str, *, seat_is_theirs_alone: bool) -> None:
        self._sent[table].add(action)
        if seat_is_theirs_alone:
            self._seats_of_people[table].add(_seat_of(action))

    def note_acknowledged(self, table: str, action: str) -> None:
        """Once for each time that it was offered and chosen, however often it was then sent."""
        self._acknowledged[table][action] += 1
        self.counts["actions acknowledged"] += 1

    def note_message(self, table: str, text: str, *, acknowledged: bool) -> None:
        self._messages[table][text] = acknowledged
        self.counts["messages acknowledged"] += acknowledged

    def audit(self, database_url: str, table: str, game: str) -> list[str]:
        stored = rows(database_url, select(moves).where(moves.c.table_id == table).order_by("game", "seq"))
        said = rows(database_url, select(messages.c.text).where(messages.c.table_id == table))
        breaches = [
            *self._of_actions(table, [move.action for move in stored if move.action]),
            *self._of_messages(table, Counter(message.text for message in said)),
            *_breaks(GAMES[game], stored),
        ]
        return [f"Table {table}: {breach}" for breach in breaches]

    def _of_actions(self, table: str, stored: list[str]) -> Iterator[str]:
        for action in self._acknowledged[table] - Counter(stored):
            yield f"action {action} is lost."
        for decision, times in Counter(map(_decision_of, stored)).items():
            if times > 1:
                yield f"decision {decision} is doubled."
        for action in stored:
            if _seat_of(action) in self._seats_of_people[table] and action not in self._sent[table]:
                yield f"action {action} is stored, and nobody sent it."

    def _of_messages(self, table: str, stored: Counter[str]) -> Iterator[str]:
        for text, acknowledged in self._messages[table].items():
            if acknowledged and not stored[text]:
                yield f"message “{text}” is lost."
            if stored[text] > 1:
                yield f"message “{text}” is doubled."


def _breaks(rules: AnyGame, stored: Sequence[Any]) -> Iterator[str]:
    """Each state must be the one before it with exactly that row's action applied, a bot's too."""
    for (before, state), (move, after) in pairwise((move, rules.load(move.state)) for move in stored):
        if (move.game, move.seq) not in ((before.game, before.seq + 1), (before.game + 1, 0)):
            yield f"a row is missing before move {move.seq} of game {move.game}."
        elif move.action and _played(rules, state, move) != after:
            yield f"move {move.seq} of game {move.game} does not follow from the one before."


def _played(rules: AnyGame, state: Any, move: Any) -> Any:
    try:
        return rules.play(state, move.seat, move.action.split("-", 3)[3], json.loads(move.args)).state
    except (IllegalAction, MalformedAction, NotOffered):
        return None
