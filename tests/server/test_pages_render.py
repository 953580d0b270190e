"""Every kind of page of every game renders in a test server, where an undefined name is an error."""

from random import Random

import pytest

from app.engine.registry import GAMES
from tests.client import Table


def fetch(server, path, token=None, status=200):
    server.http.cookies.clear()
    cookie = {"Cookie": f"friday_token={token}"} if token else {}
    response = server.http.get(path, headers={"Accept": "text/html", **cookie})
    assert response.status_code == status, path
    return response.text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_page_renders_from_the_lobby_to_the_replay(server, game):
    options = {option.key: option.choices[0].value for option in game.options if option.key == "players"}
    first, *others = [seat.id for seat in game.seats(game.settle(options))]
    table = Table(server, game.id, options, {"Ann": [first], "Ben": []}, start=False)

    def open_all():
        own, watch = f"/t/{table.id}", f"/watch/{table.watch}"
        for path, token in ((own, table.host.token), (own, table["Ben"].token), (watch, None)):
            for ending in ("", "?screen=tv"):
                assert game.title in fetch(server, path + ending, token)
        assert fetch(server, f"{own}/rules", table.host.token)
        assert game.title in fetch(server, "/", table.host.token)
        assert game.title in fetch(server, f"/join/{table.invite}")

    open_all()
    for seat in others:
        table.join(f"Friend {seat}").sit(seat)
    table.host.do("POST", "start")
    open_all()
    if game.may_concede(game.settle(options)):
        table.host.do("POST", "concede")
    else:
        assert table.play(Random(0))["result"]
    open_all()
    replay = f"/replay/{table.host.do('GET', 'links')['replays']['1']['code']}"
    for ending in ("", "?step=1", "/step?step=1"):
        assert fetch(server, replay + ending)


def test_the_pages_without_a_table_render(server):
    assert "Friday Night" in fetch(server, "/")
    assert "This trail goes nowhere" in fetch(server, "/join/nothing", status=404)
    assert "Friday Night" in fetch(server, f"/t/{Table(server, start=False).id}/resume")
