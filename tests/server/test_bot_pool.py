"""A bot process that freezes, dies or never finishes costs only its own work some time."""

import asyncio
import os
import signal
import time
from contextlib import closing

import pytest

from app.engine.last_friday import GAME
from app.tables.runtime import bot_pool, bot_process
from app.tables.runtime.bot_pool import BotPool
from app.tables.runtime.bot_process import ProcessLost, WorkFailed
from tests.serving import eventually


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(bot_pool, "PROCESSES", 2)
    with closing(BotPool()) as pool:
        yield pool


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def frozen_in(pool):
    os.kill(pid := asyncio.run(pool.run(os.getpid)), signal.SIGSTOP)
    return pid


def test_others_think_on_beside_a_frozen_process_whose_move_is_thought_again(pool, monkeypatch, caplog):
    state = GAME.setup(GAME.settle({}), 0).state
    seat = GAME.turn(state).seats[0]
    question = GAME, "normal", GAME.bot_view(state, seat), GAME.actions(state, seat), 1
    monkeypatch.setattr(bot_process, "SILENCE", 3600)
    pid = frozen_in(pool)

    async def think_twice():
        stuck = asyncio.create_task(pool.decide(*question))
        await asyncio.sleep(0)
        beside = await pool.decide(*question)
        assert not stuck.done()
        monkeypatch.setattr(bot_process, "SILENCE", 1)
        await asyncio.to_thread(eventually, lambda: is_gone(pid))
        monkeypatch.setattr(bot_process, "SILENCE", 3600)
        assert await stuck == beside

    asyncio.run(think_twice())
    assert "A bot process froze" in caplog.text
    assert "at random" not in caplog.text


@pytest.mark.parametrize("busy", [False, True])
def test_closing_does_not_wait_for_a_frozen_process(pool, busy):
    pid = frozen_in(pool)
    if busy:
        with pytest.raises(TimeoutError):  # with more than a pipe holds
            asyncio.run(asyncio.wait_for(pool.run(len, bytes(5_000_000)), 0.05))
    pool.close()
    eventually(lambda: is_gone(pid))


def test_work_that_kills_its_process_or_has_no_end_is_given_up(pool, monkeypatch):
    monkeypatch.setattr(bot_pool, "TRIES", 2)
    with pytest.raises(ProcessLost):
        asyncio.run(pool.run(os._exit, 1))
    pid = asyncio.run(pool.run(os.getpid))
    monkeypatch.setattr(bot_process, "PATIENCE", 0.25)
    with pytest.raises(WorkFailed):
        asyncio.run(pool.run(time.sleep, 3600))
    eventually(lambda: is_gone(pid))


def test_short_pieces_of_work_that_overlap_share_one_process(pool, monkeypatch):
    monkeypatch.setattr(bot_pool, "LOOKS", 10_000)

    async def overlap():
        return await asyncio.gather(*(pool.run(os.getpid) for _ in range(3)))

    assert len(set(asyncio.run(overlap()))) == 1


def test_work_that_comes_last_lets_later_work_pass(monkeypatch):
    monkeypatch.setattr(bot_pool, "PROCESSES", 1)
    done = []

    async def queue(pool):
        async def run(name):
            done.append(await pool.run(str, name, last=name.startswith("bots")))

        await asyncio.gather(*map(run, ["bots 1", "bots 2", "people 1", "bots 3", "people 2"]))

    with closing(BotPool()) as pool:
        asyncio.run(queue(pool))
    assert done == ["bots 1", "people 1", "people 2", "bots 2", "bots 3"]
