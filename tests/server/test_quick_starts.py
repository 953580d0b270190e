"""The choices under "Play now"."""

import httpx
import pytest

from tests.client import Person


def play_now(server, game, **chosen):
    """The reply to the home page's form, and the table's document if it made one."""
    fields = {f"{game.partition('/')[0]}/{key}": value for key, value in chosen.items()}
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        http.get("/")
        reply = http.post("/", data={"game": game, "name": "Ann", **fields})
        if reply.status_code != 303:
            return reply, None
        table = reply.headers["location"].rpartition("/")[2]
        return reply, Person(server, table, http.cookies["friday_token"]).look()


def settings(document):
    levels = {seat["bot"] for seat in document["seats"]} - {None}
    return document["status"], document["options"].get("chapters"), document["options"].get("camp"), levels


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("last-friday/campers", ("playing", "2", "camp-3", {"hard"})),
        ("last-friday/lesson", ("playing", "1", "camp-1", {"easy"})),
        ("last-friday", ("lobby", "all", "camp-1", set())),
    ],
)
def test_the_choices_reach_play_now_and_nothing_else(server, game, expected):
    _, document = play_now(server, game, chapters="2", camp="camp-3", level="hard")
    assert settings(document) == expected


def test_play_now_is_one_click_without_a_choice(server):
    _, document = play_now(server, "last-friday/campers")
    assert settings(document) == ("playing", "all", "camp-1", {"normal"})


def test_another_game_offers_its_own_choices_only(server):
    _, document = play_now(server, "weeping-oaks/bots", level="easy", players="6")
    assert (settings(document)[-1], document["options"]["players"]) == ({"easy"}, 4)


@pytest.mark.parametrize(("key", "label"), [("camp", "Camp"), ("level", "Bots")])
def test_a_choice_that_is_not_on_offer_is_refused_before_a_table_is_made(server, key, label):
    reply, document = play_now(server, "last-friday/maniac", **{key: "nonsense"})
    assert (reply.status_code, document) == (422, None)
    assert f"{label} must be one of: " in reply.text
