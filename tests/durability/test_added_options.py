"""An option that a game gains after a table was stored has its default at that table."""

from pathlib import Path

import pytest

from app.engine.game import Choice, Option
from app.engine.registry import GAMES
from tests.client import Person, Table
from tests.durability.test_released import STORED, page
from tests.serving import Server
from tests.terminal import friday

FOG = Option("fog", "Fog", (Choice("off", "Off"), Choice("on", "On")), "off")


def add_fog(patch):
    """Give every game the option, and make its rules read it."""

    def reading_fog(method):
        return lambda options, *more: options["fog"] and method(options, *more)

    for game in GAMES.values():
        patch.setitem(vars(game), "options", (*game.options, FOG))
        for name in ("seats", "setup", "may_concede"):
            patch.setitem(vars(game), name, reading_fog(getattr(game, name)))


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """A server whose games have gained an option, and a lobby from before they did."""
    url = f"sqlite:///{tmp_path_factory.mktemp('options')}/friday.sqlite3"
    with Server(url) as earlier:
        lobby = Table(earlier, seats={"Ann": ["maniac"]}, start=False)
    with pytest.MonkeyPatch.context() as patch:
        add_fog(patch)
        friday("import", Path(__file__).with_name("released") / "1.0.0.jsonl.gz", DATABASE_URL=url)
        with Server(url) as server:
            yield server, lobby.host.on(server)


def test_a_stored_lobby_shows_the_default_and_starts(later):
    server, host = later
    assert "Fog" in page(server, f"/t/{host.table}", host.token)
    seen = host.do("POST", "start", {"fill": "random"})
    assert (seen["status"], seen["options"]["fog"]) == ("playing", "off")


@pytest.mark.parametrize("name", [name for name in STORED if name.startswith("1.0.0")])
def test_a_released_table_opens_with_the_default(later, name):
    server, table = later[0], STORED[name]
    host = Person(server, table["table"], table["players"][0]["token"])
    assert host.look()["options"]["fog"] == "off"
    page(server, f"/t/{host.table}", host.token)
    page(server, "/", host.token)
    if table["status"] == "finished":
        record = host.do("GET", "record")
        assert (record["options"]["fog"], record["holders"]) == ("off", {})
        moves = [move for move in record["moves"] if move["seat"]]
        assert {move["by"]["name"] == record["names"][move["seat"]] for move in moves} == {True}
        page(server, f"/replay/{host.do('GET', 'links')['replays']['1']['code']}")
        host.do("POST", "rematch")
        assert host.do("POST", "start")["status"] == "playing"


def test_a_game_begun_without_a_history_of_holders_credits_its_later_changes(later):
    server, table = later[0], STORED["1.0.0-last-friday-playing"]
    ann, ben = (Person(server, table["table"], player["token"]) for player in table["players"])
    ben.do("DELETE", "seats/red")
    Person(
        server, ann.table, ann.do("POST", "players", {"invite": table["invite"], "name": "Lee"})["token"]
    ).sit("red")
    ann.do("POST", "concede")
    record = ann.do("GET", "record")
    assert [tenure["name"] for tenure in record["holders"]["red"]] == ["Nobody", "Lee"]
    assert {move["by"]["name"] for move in record["moves"] if move["seat"] == "red"} == {"Бен"}
