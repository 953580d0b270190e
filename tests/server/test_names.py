"""Names that look alike, and changing one's own."""

import pytest

from app.tables import limits
from tests.client import Table, camp


def name_of(person):
    seen = person.look()
    return next(player["name"] for player in seen["players"] if player["id"] == seen["you"]["player"])


def rename(person, name):
    return person.do("PATCH", f"players/{person.id}", {"name": name})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "Ann\u200b"),
        ("Ann", "A\u00adn\u2060n"),
        ("Ann", "Ann\ufe0f"),
        ("Ann", "A\u3164nn"),
        ("Ann", "Ann\U000e0041"),
        ("Ann", "\u0410nn"),
        ("Ann", "\uff21nn"),
        ("Ann", "\U0001d5a0nn"),
        ("Ann Lee", "Ann \u200b Lee"),
        ("Ann Lee", "Ann\u2800Lee"),
        ("Tom", "Torn"),
        ("Tom", "T0M"),
        ("Zo\u00eb", "Zo\u0451"),
        ("\u0639\u0644\u06cc", "\u0639\u0644\u0649"),
        ("Bill", "BiII"),
        ("Ian", "ian"),
        ("\u0412\u0435\u0440\u0430", "Bepa"),
        ("TOM", "\u03a4\u039f\u039c"),
    ],
)
def test_a_name_that_looks_like_another_gets_a_number(server, first, second):
    table = Table(server, seats={first: []}, start=False)
    assert name_of(table.join(second)) == f"{second} 2"


def test_real_names_are_kept_as_typed(server):
    table = Table(server, start=False)
    names = [
        "علی\u200cرضا",
        "👩\u200d🚀",
        "👩\u200d🚒",
        "千夏",
        "千秋",
        "Анна",
        "Алла",
        "José",
        "Jose",
        "Jo Ann",
    ]
    names += ["JoAnn", "Ελένη", "שרה", "कमल", "कमला", "민수", "Botond", "❤️", "💙"]
    assert [name_of(table.join(name)) for name in names] == names


def test_ian_and_lan_are_two_names(server):
    assert name_of(Table(server, seats={"Ian": []}, start=False).join("Lan")) == "Lan"


def test_a_numbered_name_fits_and_is_nobody_elses(server):
    long = "x" * 28 + "👩\u200d🚀y"
    table = Table(server, seats={long: [], "x" * 28 + " 2": []}, start=False)
    assert len(long) == limits.NAME_LENGTH
    assert name_of(table.join(long)) == "x" * 28 + " 3"


@pytest.mark.parametrize("name", ["Bot", "bot 2", "Bot 10", "B\u043et", "Nobody"])
def test_a_person_is_never_taken_for_a_bot_or_an_empty_seat(server, name):
    table = Table(server, seats={name: []}, start=False)
    assert [name_of(table.host), name_of(table.join(name))] == [f"{name} (person)", f"{name} (person) 2"]


@pytest.mark.parametrize(("status", "told_in"), [("lobby", "chat"), ("playing", "log"), ("finished", "chat")])
def test_the_table_is_told_of_a_new_name_once(server, status, told_in):
    table = camp(server, start=status != "lobby")
    if status == "finished":
        table["Max"].do("POST", "concede")
    rename(table["Max"], " Maxine ")
    rename(table["Max"], "Maxine")
    for viewer in (table.host, table.watcher):
        seen = viewer.look()
        assert [line["text"] for line in seen[told_in]].count("Max is now called Maxine.") == 1
        assert seen["seats"][0]["holder"] == "Maxine"


def test_a_spectators_new_name_is_announced_only_to_spectators(server):
    table = camp(server)
    rename(table.join("Fan", table.watch), "Try 84")
    assert table.watcher.look()["chat"][-1]["text"] == "Fan is now called Try 84."
    seen = table.host.look()
    assert "Try 84" not in str([seen["chat"], seen["log"]])


def test_a_new_name_is_checked_as_on_joining_and_is_ones_own_to_change(server):
    table = camp(server)
    ben, path = table["Ben"], "players/2"
    assert table.host.refused("PATCH", path, {"name": "Fool"}) == (403, "not_your_name")
    assert table.watcher.refused("PATCH", path, {"name": "Fool"}) == (403, "read_only")
    assert ben.refused("PATCH", "players/9", {"name": "Fool"}) == (404, "no_such_player")
    assert ben.refused("PATCH", path, {"name": "\u200b"}) == (422, "no_name")
    assert ben.refused("PATCH", path, {"name": "x" * 33}) == (422, "name_too_long")
    for typed, given in [("BEN", "BEN"), ("M\u0430x", "M\u0430x 2"), ("Bot", "Bot (person)")]:
        rename(ben, typed)
        assert name_of(ben) == given
