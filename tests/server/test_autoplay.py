"""Turn clocks, and bots at a table."""

import asyncio
import logging
from dataclasses import replace
from random import Random

from app.engine.last_friday import GAME
from app.tables.runtime import bot_turns
from app.tables.runtime.bot_pool import BotPool
from tests.client import CAMPERS, Table, camp, offered, to_the_maniacs_turn
from tests.serving import Server, eventually


def kinds(table):
    return [line["kind"] for line in table.watcher.look()["log"]]


def test_there_is_no_clock_by_default(server):
    table = camp(server)
    assert table.host.look()["clock"] == {"seconds": 0, "deadline": None, "paused": False}
    assert table.host.refused("PATCH", "", {"paused": True}) == (409, "no_clock")
    assert table.host.refused("PATCH", "", {"clock": -1}) == (422, "bad_clock")


def test_one_deadline_covers_a_whole_turn_and_then_a_bot_plays_just_that_turn(any_server):
    table = camp(any_server)
    seen = to_the_maniacs_turn(table)
    deadline = table.host.do("PATCH", "", {"clock": 60})["clock"]["deadline"]
    any_server.sources.skipped += 40
    assert table["Max"].act(offered(seen, "start")[0])["clock"]["deadline"] == deadline
    any_server.sources.skipped += 21
    eventually(lambda: table.watcher.look()["waiting"] == ["red"])
    assert kinds(table).count("timeout") == 1
    assert table["Max"].look()["you"]["seats"] == ["maniac"]
    assert offered(table["Ann"].look(), "move")


def test_a_pause_keeps_the_time_that_was_left(server):
    table = camp(server)
    table.host.do("PATCH", "", {"clock": 600})
    server.sources.skipped += 200
    assert table["Ben"].do("PATCH", "", {"paused": True})["clock"] == {
        "seconds": 600,
        "deadline": None,
        "paused": True,
    }
    server.sources.skipped += 5000
    deadline = table["Max"].do("PATCH", "", {"paused": False})["clock"]["deadline"]
    assert 300 < deadline - server.sources.now() <= 400
    assert "timeout" not in kinds(table)


def test_a_game_left_for_a_week_with_its_clock_on_is_as_it_was(database_url):
    with Server(database_url) as server:
        table = camp(server)
        before = table.host.do("PATCH", "", {"clock": 60})
    server.sources.skipped += 7 * 24 * 3600
    with Server(database_url, server.sources) as server:
        server.sources.skipped += 31  # the grace after a restart
        eventually(lambda: table.watcher.on(server).look()["clock"]["paused"])
        assert table.host.on(server).look()["view"] == before["view"]


def test_a_bots_turn_is_published_at_fixed_intervals_however_long_it_thought(server, monkeypatch):
    table = camp(server)
    room = server.runtime.rooms[table.id]
    for thought in (0.0, 0.3, 0.9, 1.4):
        monkeypatch.setattr(server.sources, "now", lambda thought=thought: room.match.public_at + thought)
        published = thought + bot_turns._pause(room, room.match, "maniac", 1.0)
        assert round(published, 3) == (1 if thought < 1 else 2)


def test_a_bot_waits_out_its_delay_before_anyone_sees_its_turn(tmp_path):
    with Server(f"sqlite:///{tmp_path}/friday.sqlite3", bot_delay=60) as server:
        table = camp(server)
        to_the_maniacs_turn(table)
        match = server.runtime.rooms[table.id].match
        before, seq = table.host.do("PUT", "seats/maniac", {"bot": "random"}), match.seq
        eventually(lambda: match.seq > seq)  # its private steps
        assert table.host.look() == before


def test_bots_play_between_a_persons_turns(server):
    table = Table(server, seats={"Ann": ["red"]}, bots=dict.fromkeys(["maniac", *CAMPERS[1:]], "normal"))
    assert table.play(Random(0), until=lambda seen: seen["view"]["round"] == 3)["view"]["arrived"]


def test_a_bot_that_fails_plays_a_legal_action_and_logs_the_fault(caplog):
    state = GAME.setup(GAME.settle({}), 0).state
    seat = GAME.turn(state).seats[0]
    actions, broken = (
        GAME.actions(state, seat),
        replace(GAME.bot_view(state, seat), board="none", asking=None),
    )
    bot_pool = BotPool()
    with caplog.at_level(logging.ERROR):
        decision = asyncio.run(bot_pool.decide(GAME, "normal", broken, actions, 1))
    bot_pool.close()
    assert decision.action in actions
    assert "bot of last-friday failed" in caplog.text
