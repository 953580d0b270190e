"""Rendering is skipped and shared. No page may be able to tell."""

import asyncio
import re

import pytest

from app.engine.registry import GAMES
from app.tables.model.match import Match, row_for
from app.web.render.partials import Partial
from app.web.render.render_cache import RenderCache
from app.web.render.screen import Screen
from app.web.requests.addresses import Addresses
from tests.client import Table
from tests.conformance.play import random_game

ADDRESSES = Addresses("http://camp.example", loopback=False)
STEPS = 150
ROOT = re.compile(r'<\w+ id="([\w-]+)"[^>]*? hx-swap-oob="outerMorph"')

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def seated(server, game):
    """A table with one person a seat, and its room."""
    table = Table(server, game.id, {}, {seat.id: [seat.id] for seat in game.seats(game.settle({}))})
    return table, server.runtime.rooms[table.id]


def each_move(room, game):
    """Put the room through the first and the last steps of a random game."""
    steps = random_game(game, game.settle({}), 0)
    for seq, step in enumerate(steps[:STEPS] + steps[STEPS:][-STEPS:]):
        row = row_for(game, step.outcome, room.id, 1, seq, 0)._replace(seat=step.action.seat)
        if seq == 0:
            room.match = Match(room.table, [row], step.outcome.state)
        else:
            room.match.advance([row], step.outcome.state)
        yield


async def check_pages_keep_up(server, game):
    table, room = seated(server, game)
    secrets = [(person.token, "play") for person in (*table.people.values(), table.watcher)]
    secrets.append((table.host.token, "tv"))
    pages = {Screen(server.site, room, secret, screen, ADDRESSES): {} for secret, screen in secrets}
    for _ in each_move(room, game):
        for screen, shown in pages.items():
            values = screen.look()
            frame = screen.changes(values)
            shown |= dict.fromkeys(ROOT.findall(frame), frame)
            cache = RenderCache.of(server.site.templates, room, values)
            for partial in cache.partials.partials:
                fresh = partial.render(values, {**cache.constants, "addresses": ADDRESSES})
                assert fresh in shown[ROOT.search(fresh)[1]], f"{partial.name} is out of date"


@each_game
def test_what_a_page_was_last_sent_is_what_a_fresh_render_gives(server, game):
    asyncio.run(check_pages_keep_up(server, game))


def test_a_page_left_behind_is_caught(server, monkeypatch):
    honest = RenderCache.difference
    monkeypatch.setattr(RenderCache, "difference", lambda *given: honest(*given)[1:])
    with pytest.raises(AssertionError, match="out of date"):
        asyncio.run(check_pages_keep_up(server, GAMES["last-friday"]))


@each_game
def test_more_spectators_cost_no_more_rendering(server, game, monkeypatch):
    honest, renders = Partial.render, []
    monkeypatch.setattr(Partial, "render", lambda *given: renders.append(1) or honest(*given))

    async def renders_for(spectators):
        table, room = seated(server, game)
        screens = [Screen(server.site, room, table.watch, "play", ADDRESSES) for _ in range(spectators)]
        renders.clear()
        for _ in each_move(room, game):
            assert len({screen.changes(screen.look()) for screen in screens}) == 1
        return len(renders)

    assert asyncio.run(renders_for(20)) == asyncio.run(renders_for(1)) > 0
