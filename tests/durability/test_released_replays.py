"""The analysis, the picture and the forks of the finished games that each release stored."""

import re
from xml.etree import ElementTree

from app.engine.game import Event
from app.engine.registry import GAMES
from app.tables.model.serialization import read_seats
from tests.client import Person
from tests.durability.test_released import museum, stored  # noqa: F401


@stored("finished")
def test_it_has_a_picture_that_needs_no_other_file_and_an_analysis_if_its_game_does(museum, table):  # noqa: F811
    host = Person(museum, table["table"], table["players"][0]["token"])
    replay = f"/replay/{host.do('GET', 'links')['replays']['1']['code']}"
    picture = museum.http.get(f"{replay}/picture").json()
    elements = list(ElementTree.fromstring(picture["art"]).iter())
    assert set(re.findall(r'href="#?([^"]+)"', picture["art"])) <= {each.get("id") for each in elements}
    assert any(credit["won"] for credit in picture["caption"]["credits"]) == bool(table["winners"])
    assert not any(credit["role"].startswith("Sleeper") for credit in picture["caption"]["credits"])
    if table["game"] != "last-friday":
        assert host.refused("GET", "analysis") == (404, "no_analysis")
        return
    events = [event for move in host.do("GET", "record")["moves"] for event in move["events"]]
    assert sum(each.get("class") == "kill" for each in elements) == str(events).count("'Kill'") > 0
    analysis = host.do("GET", "analysis")
    last = int(re.search(r'type="range"[^>]* max="(\d+)"', museum.http.get(replay).text)[1])
    assert [chance["step"] for chance in analysis["chances"]] == list(range(last + 1))
    assert len(analysis["turning_points"]) == 3


@stored("finished")
def test_a_fork_of_it_tells_each_viewer_what_they_could_know_then_and_no_more(museum, table):  # noqa: F811
    first = table["players"][0]
    host = Person(museum, table["table"], first["token"])
    code = host.do("GET", "links")["replays"]["1"]["code"]
    last = int(re.search(r'type="range"[^>]* max="(\d+)"', museum.http.get(f"/replay/{code}").text)[1])
    body = {"step": last - 1, "seats": first["seats"], "name": "Zed", "bots": False}
    made = museum.http.post(f"/api/replays/{code}/forks", json=body).json()
    events = [
        Event(line["kind"], line["text"], read_seats(line["audience"]))
        for move in host.do("GET", "record")["moves"][:-1]
        for line in move["events"]
    ]
    for secret, seats in (made["token"], first["seats"]), (made["watch"], []):
        audience = GAMES[table["game"]].audience(frozenset(seats))
        known = [event.text for event in events if event.kind != "table" and event.reaches(audience)]
        told = [line["text"] for line in Person(museum, made["table"], secret).look()["log"]][:-1]
        assert told == known[-len(told) :]
    # The picture of the fork's own end is drawn from the whole log.
    room = museum.runtime.rooms[made["table"]]
    assert room.match.log.count(lambda audience: True) > sum(event.kind != "table" for event in events)
