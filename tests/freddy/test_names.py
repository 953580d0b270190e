"""Wherever a page names a character, it names their player too."""

import re
from random import Random

from app.engine.freddy import GAME
from app.engine.game import Outcome
from tests.client import Table, offered
from tests.freddy.position import position

SEATS = {"Ann": ["p1"], "Ben": ["p2"], "Cleo": ["p3"]}


def words_of(server, person, start, end):
    """The text of a person's page between two ids."""
    page = server.http.get(f"/t/{person.table}", headers={"Cookie": f"friday_token={person.token}"}).text
    part = page.partition(f'id="{start}"')[2].partition(f'id="{end}"')[0]
    return " ".join(re.sub(r"<[^>]*>", " ", part).split())


def test_the_header_a_blind_choice_and_a_duel_name_the_players(server, monkeypatch):
    def seated(game):
        monkeypatch.setattr(GAME, "setup", lambda options, seed: Outcome(game.state))
        return Table(server, "freddy", {"players": 3}, SEATS)["Ann"]

    robbing = position(options={"players": 3}, exposed=True, p1="nursery").roll("p1", 2)
    attacked = position(options={"players": 3}, turn="p3", p1="gym", p3="gym: freddy axe")
    ann = seated(robbing)
    assert "Babysitter (Cleo) is Freddy" in words_of(server, ann, "fr-status", "fr-prompt")
    assert "Mailman Ben Babysitter Cleo" in words_of(server, ann, "fr-prompt", "stage")
    ann = seated(attacked.play("p3", "weapon:p1"))
    assert "Freddy Cleo Axe Mom Ann" in words_of(server, ann, "fr-duel", "zoom")


def test_the_picture_to_post_shows_the_characters_that_were_chosen(server):
    table = Table(server, "freddy", {"players": 3, "lesson": "on"}, SEATS)
    table["Ann"].act(offered(table["Ann"].look(), "start")[0], {"character": "nurse"})
    assert table.play(Random(0))["result"]
    code = table.host.do("GET", "links")["replays"]["1"]["code"]
    labels = re.findall(r">(Mom|Nurse)\b", server.http.get(f"/replay/{code}/picture").text)
    assert set(labels) == {"Nurse"}
