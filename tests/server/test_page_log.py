"""The log as pages get it: names, folds, and what a viewer has missed."""

import re
from html import unescape
from random import Random

import pytest

from app.engine.game import Outcome
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from tests.client import Table, offered
from tests.last_friday.positions import position
from tests.server.test_standing_orders import SEATS, camp, play_others


def fetch(person, path):
    cookie = {"Cookie": f"friday_token={person.token}"}
    response = person.server.http.get(f"/t/{person.table}/{path}", headers=cookie)
    assert response.status_code == 200, response.text
    return response.text


def lines(html):
    found = re.findall(r'<li id="log-(\d+)"[^>]*>(.*?)</li>', html)
    return {int(n): unescape(re.sub("<[^>]+>", "", inside)) for n, inside in found}


def move(person):
    document = person.act(offered(person.look(), "move")[0], {"end": True})
    play_others({"me": person}, ["me"])
    return next(line for line in reversed(document["log"]) if line["kind"] == "move")


def test_a_line_names_whoever_played_the_camper_then_and_the_api_does_not(server):
    table = camp(server)
    ann, ben = table["Ann"], table["Ben"]
    line = move(ann)
    ann.do("PUT", "seats/red", {"player": ben.id})
    ann.do("PATCH", f"players/{ann.id}", {"name": "<i>Ann</i>"})
    name = ann.look()["view"]["campers"][0]["name"]
    for html in (fetch(ben, "log?before=999"), fetch(ben, "poll")):
        assert lines(html)[line["n"]] == line["text"].replace(name, f"{name} (<i>Ann</i>)")
        assert f'<b class="who seat-red">{name}' in html
    assert "Ann" not in line["text"]


def test_the_dead_of_an_earlier_chapter_keep_their_colour_and_player(server, monkeypatch):
    bed = min(load_board().layout().opened("yellow", "camper").dots_in("yellow"))
    places = {"red": "d129", "yellow": bed, "cabins": {"yellow": "camper"}}
    state = position(1, 160, board=CURRENT_BOARD, round=15, **places).state
    monkeypatch.setattr(type(GAME), "setup", lambda *_, **__: Outcome(state))
    table = Table(server, seats=SEATS)
    seen = table.play(Random(0), until=lambda seen: seen["view"]["chapter"] == 2 and seen["view"]["round"])
    assert "marcie" in seen["view"]["retired"]
    assert 'seat-red">Marcie<span class="player"> (<bdi>Ann' in fetch(table["Ann"], "log?before=999")


@pytest.mark.parametrize("game", ["freddy", "weeping-oaks"])
def test_other_games_name_their_players_too(server, game):
    table = Table(server, game, {"players": 3}, {"<i>Ann": ["p1"], "Ben": ["p2"]}, {"p3": "normal"})
    table.play(Random(0), moves=15)
    html = fetch(table["Ben"], "log?before=999")
    assert re.search(r'seat-p1"><bdi>(&lt;i&gt;Ann the \w+|\w+ \(&lt;i&gt;Ann\))<', html)
    assert re.search(r'seat-p3"><bdi>(Bot the \w+|\w+ \(Bot\))<', html)


def test_the_playback_starts_after_ones_last_turn_and_holds_only_what_one_may_know(server):
    table = camp(server)
    ann = table["Ann"]
    mine = move(ann)["n"]
    play_others(table)
    log = ann.look()["log"]
    assert list(lines(fetch(ann, "missed"))) == [line["n"] for line in log if line["n"] > mine]
    assert 'data-kind="route"' in fetch(table["Max"], "missed?seen=0")
    for html in (fetch(ann, "missed?seen=0"), server.http.get(f"/watch/{table.watch}/missed?seen=0").text):
        assert 'data-kind="prowl"' in html
        assert 'data-kind="route"' not in html

    assert fetch(ann, f"missed?seen={log[-2]['n']}") == ""
    assert min(lines(fetch(ann, f"missed?seen={mine - 2}"))) == mine - 1
    assert server.http.get(f"/t/{table.id}/missed").status_code == 401
