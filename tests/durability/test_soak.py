"""The short form of `make soak`, and that its ledger can fail."""

from random import Random

import pytest
from sqlalchemy import delete, insert, update

from app.store.schema import messages, moves
from soak.faults import WEIGHTS
from soak.ledger import Ledger
from soak.run import soak
from tests.durability.ledger import duel, moves_of, rows, to_move, write


def test_each_kind_of_fault_once_breaks_no_promise():
    report = soak(len(WEIGHTS), seed=1, longest_freeze=1)
    assert report.breaches == [], report.log
    assert set(report.faults) == set(WEIGHTS)


class Evening:
    """A few moves and a message, all noted in a ledger."""

    def __init__(self, server):
        self.table, self.ledger, self.url, rng = duel(server), Ledger(), server.database_url, Random(0)
        for _ in range(8):
            person, offered = to_move(self.table.people.values())
            action = rng.choice(offered)
            self.ledger.note_sent(self.table.id, action["id"], seat_is_theirs_alone=True)
            person.act(action)
            self.ledger.note_acknowledged(self.table.id, action["id"])
        self.table.host.say("Run!")
        self.ledger.note_message(self.table.id, "Run!", acknowledged=True)
        self.last = moves_of(self.table)[-1]
        assert self.audit() == ""

    def audit(self):
        return "\n".join(self.ledger.audit(self.url, self.table.id, "last-friday"))

    def move(self, seq):
        return (moves.c.table_id == self.table.id) & (moves.c.seq == seq)


@pytest.fixture
def evening(server):
    return Evening(server)


def test_the_ledger_catches_a_lost_action(evening):
    write(evening.url, delete(moves).where(evening.move(evening.last.seq)))
    assert f"action {evening.last.action} is lost" in evening.audit()


def test_the_ledger_catches_a_loss_that_the_player_made_good(evening):
    evening.ledger.note_acknowledged(evening.table.id, evening.last.action)
    assert f"action {evening.last.action} is lost" in evening.audit()


def test_the_ledger_catches_a_doubled_action(evening):
    write(evening.url, insert(moves).values(evening.last._asdict() | {"seq": evening.last.seq + 1}))
    assert "is doubled" in evening.audit()


def test_the_ledger_catches_a_double_under_the_next_id(evening):
    number, seat, count, key = evening.last.action.split("-", 3)
    again = {"seq": evening.last.seq + 1, "action": f"{number}-{seat}-{int(count) + 1}-{key}"}
    write(evening.url, insert(moves).values(evening.last._asdict() | again))
    assert "nobody sent it" in evening.audit()


def test_the_ledger_catches_a_state_that_does_not_follow_and_a_gap(evening):
    opening = moves_of(evening.table)[0].state
    write(evening.url, update(moves).where(evening.move(evening.last.seq)).values(state=opening))
    assert f"move {evening.last.seq} of game 1 does not follow" in evening.audit()
    write(evening.url, delete(moves).where(evening.move(3)))
    assert "a row is missing before move 4" in evening.audit()


def test_the_ledger_catches_a_doubled_and_a_lost_message(evening):
    ours = messages.c.table_id == evening.table.id
    (said,) = rows(evening.url, messages.select().where(ours, messages.c.text == "Run!"))
    write(evening.url, insert(messages).values(said._asdict() | {"seq": said.seq + 1}))
    assert "“Run!” is doubled" in evening.audit()
    write(evening.url, delete(messages).where(ours))
    assert "“Run!” is lost" in evening.audit()
