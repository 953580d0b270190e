"""Spare seats, guesses and bots that follow a ping, through the API."""

from app.engine.game import Outcome
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from tests.client import Table, offered
from tests.last_friday.positions import position
from tests.server.test_page_log import fetch
from tests.server.test_standing_orders import play_others
from tests.serving import eventually

SEATS = {"Ann": ["red"], "Ben": ["yellow", "green"], "Cy": ["brown"], "Max": ["maniac"]}
LAYOUT = load_board().layout()
PAWNS = {colour: LAYOUT.dots_of[n][0] for colour, n in {"yellow": 20, "green": 30, "blue": 60}.items()}


def camp(server, monkeypatch, maniac=160, bot="normal"):
    """Chapter I at yellow's turn in round 2. Ann's and Cy's campers are dead, and blue is a bot's."""
    state = position(1, maniac, board=CURRENT_BOARD, round=2, could_be=(160, 161), help=False, **PAWNS).state
    with monkeypatch.context() as patch:
        patch.setattr(type(GAME), "setup", lambda *_, **__: Outcome(state))
        return Table(server, seats=SEATS, bots={"blue": bot})


def offers(person):
    return person.look()["sitting_out"]


def test_a_bots_camper_is_taken_at_once_and_a_friends_when_they_agree(server, monkeypatch):
    table = camp(server, monkeypatch)
    ann, ben, cy = table["Ann"], table["Ben"], table["Cy"]
    assert [spare["seat"] for spare in offers(ann)["spares"]] == ["yellow", "green", "blue"]
    assert not offers(ben)["spares"]
    for person in (ben, table["Max"], table.watcher):
        assert person.refused("PUT", "seats/blue/request")[0] == 403
        assert person.refused("PUT", "guess", {"place": "84"})[0] == 403
    assert ann.refused("PUT", "seats/maniac/request") == (409, "not_spare")

    ann.do("PUT", "seats/green/request")
    assert cy.refused("PUT", "seats/green/request") == (409, "asked_for")
    table["Max"].do("DELETE", "seats/green/request")
    assert [wish["player"] for wish in offers(ben)["asked"]] == [ann.id]
    assert "asks to play Sam" in fetch(ben, "poll")
    assert "Asked for Sam" in fetch(ann, "poll")
    ben.do("DELETE", "seats/green/request")
    assert not any(spare["asked"] for spare in offers(ann)["spares"])

    ann.do("PUT", "seats/green/request")
    cy.do("PUT", "seats/yellow/request")
    assert not ben.do("PUT", "seats/green", {"player": ann.id})["sitting_out"]["asked"]  # it is his last
    assert ann.look()["you"]["seats"] == ["red", "green"]
    assert not offers(ann)["idle"]
    for _ in range(2):
        assert cy.do("PUT", "seats/blue/request")["you"]["seats"] == ["blue", "brown"]


def test_a_guess_reaches_nobody_else_and_is_scored_at_the_end(server, monkeypatch):
    table = camp(server, monkeypatch, bot="random")
    ann, maniac = table["Ann"], table["Max"]
    riddle = offers(ann)["riddle"]
    assert ann.refused("PUT", "guess", {"place": "d1"}) == (422, "bad_guess")
    assert ann.refused("PUT", "guess", {"place": "84", "key": "1.1"}) == (409, "stale")
    before = [(person.look(), fetch(maniac, "poll")) for person in (maniac, table.watcher)]
    for place in ("84", "161"):
        assert ann.do("PUT", "guess", {"place": place, "key": riddle["key"]})["sitting_out"]["guess"] == place
    assert [(person.look(), fetch(maniac, "poll")) for person in (maniac, table.watcher)] == before
    assert offers(table["Cy"])["guess"] is None

    eventually(lambda: play_others(table, ["Ben"]) or offered(maniac.look(), "step"))
    step = offered(maniac.look(), "step")[0]
    ann.do("PUT", "guess", {"place": str(step["detail"]["circle"])})
    maniac.act(offered(maniac.act(step), "end")[0])
    assert offers(ann)["riddle"] != riddle
    assert not offers(ann)["scores"]
    maniac.do("POST", "concede")
    assert [score["points"] for score in offers(ann)["scores"]] == [3]
    assert "Your guesses: 3 of 3 points" in fetch(ann, "poll")
    ann.do("POST", "rematch")
    assert not server.runtime.rooms[table.id].table.guesses


def test_a_guesser_is_told_the_same_wherever_he_is(server, monkeypatch):
    told = []
    for circle in (160, 161):
        table = camp(server, monkeypatch, circle, bot="random")
        table["Cy"].do("PUT", "seats/blue/request")
        table["Ann"].do("PUT", "guess", {"place": str(min(LAYOUT.next_circles[160]))})
        play_others(table, ["Ben", "Cy"])
        play_others(table, ["Max"])
        told.append(table["Ann"].look())
    assert told[0] == told[1]


def test_a_bot_shows_its_plan_to_its_side_and_follows_a_ping(server, monkeypatch):
    table = camp(server, monkeypatch)
    ann, maniac = table["Ann"], table["Max"]
    own = ann.look()["bot_plans"]["blue"]
    assert own["route"]["to"] == load_board().survey.cabins["blue"].door
    assert not maniac.look()["bot_plans"]
    assert not table.watcher.look()["bot_plans"]

    before = maniac.look()
    for marks in (["nowhere"], ["9" * 30]):
        assert not ann.do("POST", "chat", {"channel": "campers", "text": "Look", "marks": marks})["plans"]
    way = ann.do("POST", "chat", {"channel": "campers", "text": "Look", "marks": ["145"]})["plans"]["blue"]
    assert way["to"] in LAYOUT.dots_of[145]
    assert maniac.look() == before
    eventually(lambda: play_others(table, ["Ben"]) or offered(maniac.look(), "step"))
    assert ann.look()["plans"]["blue"]["turns"] == way["turns"] - 1
    assert not ann.do("PUT", "seats/blue/request")["plans"]
