"""The analysis and the picture of the finished games that each release stored."""

import re
from xml.etree import ElementTree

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
    if table["game"] != "last-friday":
        assert host.refused("GET", "analysis") == (404, "no_analysis")
        return
    events = [event for move in host.do("GET", "record")["moves"] for event in move["events"]]
    assert sum(each.get("class") == "kill" for each in elements) == str(events).count("'Kill'") > 0
    analysis = host.do("GET", "analysis")
    last = int(re.search(r'type="range"[^>]* max="(\d+)"', museum.http.get(replay).text)[1])
    assert [chance["step"] for chance in analysis["chances"]] == list(range(last + 1))
    assert len(analysis["turning_points"]) == 3
