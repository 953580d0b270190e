"""Stand-ins, latecomers, rematches and changes of game leave everyone with their seat and their credit."""

import re
from html import unescape
from random import Random

import pytest

from tests.client import CAMPERS, Table, camp, offered, to_the_maniacs_turn
from tests.server.test_seating import holders, told


def part(person, element, screen=""):
    """The words of one partial on this person's page."""
    cookie = {"cookie": f"friday_token={person.token}"}
    page = person.server.http.get(f"/t/{person.table}?screen={screen}", headers=cookie)
    markup = re.search(rf'<(\w+) [^>]*?\bid="{element}".*?</\1>', page.text, re.DOTALL)[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", markup)).split())


def seatless(document):
    return [player["name"] for player in document["players"] if not player["seats"]]


def duel(server):
    return Table(server, "last-friday", {"chapters": "1"}, {"Max": ["maniac"], "Ann": CAMPERS})


def test_a_rematch_seats_a_player_for_whom_a_bot_stood_in_and_credits_them_with_the_win(server):
    table = camp(server)
    table.host.do("PUT", "seats/maniac", {"bot": "random"})
    table.host.do("POST", "concede")
    assert part(table["Max"], "result").startswith("You win")
    assert part(table.join("Sue", table.watch), "result").startswith("Max wins")
    seen = table.host.do("POST", "rematch")
    assert seatless(seen) == ["Sue"]
    assert not any(seat["bot"] for seat in seen["seats"])


def test_a_player_for_whom_a_bot_stood_in_is_told_that_they_lost(server):
    table = camp(server)
    for seat in CAMPERS[3:]:
        table.host.do("PUT", f"seats/{seat}", {"bot": "random"})
    table.host.do("POST", "concede")
    assert part(table["Ben"], "result").startswith("You lose")


def test_a_winner_who_leaves_after_the_game_is_still_named(server):
    table = camp(server)
    table.host.do("POST", "concede")
    table["Max"].do("DELETE", "players/3")
    assert part(table.join("Lee"), "result").startswith("Max wins")


@pytest.mark.parametrize("bots", [{}, {"brown": "random"}])
def test_a_bot_or_else_a_spare_camper_goes_to_a_latecomer_in_a_rematch(server, bots):
    table = Table(server, seats={"Max": ["maniac"], "Ann": CAMPERS[: 5 - len(bots)]}, bots=bots)
    table.join("Lee")
    table.host.do("POST", "concede")
    seen = table.host.do("POST", "rematch")
    assert sorted(len(player["seats"]) for player in seen["players"]) == [1, 1, 4]


def test_a_rematch_grows_the_game_as_far_as_it_goes_and_names_who_is_left(server):
    table = Table(server, "weeping-oaks", {"players": 2}, {"Ann": ["p1"], "Ben": ["p2"]})
    for name in ("Cy", "Di", "Ed", "Flo", "Gus"):
        table.join(name)
    table.host.do("POST", "concede")
    seen = table.host.do("POST", "rematch")
    assert (seen["options"]["players"], seatless(seen)) == (6, ["Gus"])
    assert part(table.host, "starting").startswith("Gus has no seat yet. Make room")
    assert part(table["Gus"], "starting").startswith("You have no seat")


def test_in_the_lobby_only_a_player_with_no_seat_takes_a_bots(server):
    table = Table(server, seats={"Ann": ["red"]}, bots={"blue": "random", "maniac": "random"}, start=False)
    assert table.host.refused("PUT", "seats/blue", {}) == (409, "seat_taken")
    assert "Sit here" in part(table.join("Lee"), "seat-maniac")
    assert table["Lee"].sit("maniac").look()["you"]["seats"] == ["maniac"]


def test_the_record_and_the_replay_credit_whoever_played_each_step(server):
    table = camp(server, "1")
    table.play(Random(1), moves=25)
    table["Ben"].do("DELETE", "seats/blue")
    table.join("Lee").sit("blue")
    table.play(Random(1), moves=40)
    table["Lee"].do("DELETE", "players/4")
    del table.people["Lee"]
    table.host.do("POST", "concede")
    record = table.host.do("GET", "record")
    tenures = record["holders"]["blue"]
    assert [(t["player"], t["name"], t["bot"]) for t in tenures] == [
        (2, "Ben", None),
        (None, "Nobody", None),
        (4, "Lee", None),
        (None, "Bot", "normal"),
    ]
    blues = [move for move in record["moves"] if move["seat"] == "blue" and move["seq"] < tenures[3]["seq"]]
    credited = {(move["seq"] > tenures[2]["seq"], move["by"]["name"], move["by"]["player"]) for move in blues}
    assert credited == {(False, "Ben", 2), (True, "Lee", 4)}

    replay = f"/replay/{table.host.do('GET', 'links')['replays']['1']['code']}"
    last = int(re.search(r'type="range"[^>]* max="(\d+)"', server.http.get(replay).text)[1])
    steps = [server.http.get(f"{replay}/step?step={step}").text for step in (0, last - 3, last)]
    assert ["Lee" in step.partition("<ol hx-swap-oob")[0] for step in steps] == [False, True, False]


def test_a_change_of_seat_tells_nothing_of_the_maniacs_hidden_steps(server):
    documents = []
    for hidden_step in (False, True):
        server.sources.fixed_seed = 1
        table = camp(server)
        start = offered(to_the_maniacs_turn(table), "start")[0]
        if hidden_step:
            table["Max"].act(start)
        table["Ben"].do("DELETE", "seats/blue")
        documents.append(table.join("Lee").sit("blue").look())
    assert documents[0] == documents[1]


def test_a_latecomer_takes_a_given_up_seat_from_its_bot_but_nobody_changes_sides(server):
    table = camp(server)
    table["Ben"].do("DELETE", "seats/blue")
    for level in ("normal", "random"):
        table.host.do("PUT", "seats/blue", {"bot": level})
    assert table["Max"].refused("PUT", "seats/blue", {}) == (403, "other_side")
    assert "Take over from a bot: Blue camper" in part(table.join("Lee"), "seatless")
    assert table["Lee"].sit("blue").look()["you"]["seats"] == ["blue"]
    assert table["Ben"].refused("PUT", "seats/blue", {}) == (409, "seat_taken")


def test_a_latecomer_takes_the_seat_of_someone_who_left_but_not_of_someone_removed(server):
    table = camp(server)
    table["Ben"].do("DELETE", "players/2")
    table.host.do("DELETE", "players/3")
    assert table.join("Lee").refused("PUT", "seats/maniac", {}) == (409, "seat_taken")
    assert table["Lee"].sit("blue").look()["you"]["seats"] == ["blue"]


def test_a_seat_that_was_given_up_and_taken_back_is_protected_again(server):
    table = camp(server)
    table["Max"].do("DELETE", "seats/maniac")
    table["Max"].sit("maniac")
    table.host.do("PUT", "players/3/stand-in")
    assert table.join("Lee").refused("PUT", "seats/maniac", {}) == (409, "seat_taken")
    assert table.host.refused("DELETE", "seats/maniac") == (403, "not_away")
    assert table["Lee"].refused("DELETE", "players/3/stand-in") == (403, "not_your_seat")


def test_standing_in_and_coming_back_are_one_request_and_one_line_each(server):
    table = duel(server)
    to_the_maniacs_turn(table)
    assert table["Ann"].refused("PUT", "players/1/stand-in") == (403, "not_host")
    assert table.host.refused("PUT", "players/2/stand-in", {"bot": "genius"}) == (422, "no_such_level")
    assert table.host.refused("PUT", "players/9/stand-in") == (404, "no_such_player")
    for _ in range(2):
        seen = table.host.do("PUT", "players/2/stand-in", {"bot": "random"})
    assert [seat["bot"] for seat in seen["seats"]] == [None, *["random"] * 5]
    assert part(table["Ann"], "stood-in") == "Your 5 seats: a bot is playing for you. Take them back"
    for _ in range(2):
        assert table["Ann"].do("DELETE", "players/2/stand-in")["you"]["seats"] == CAMPERS
    campers = "Red camper, Yellow camper, Green camper, Blue camper and Brown camper"
    assert told(table) == [
        f"Max seated a bot (random) as {campers}, in place of Ann.",
        f"Ann is back as {campers}.",
    ]


def test_a_latecomer_is_told_how_to_get_a_seat(server):
    assert "You have no seat. Ask a player" in part(camp(server).join("Lee"), "seatless")
    table = Table(server, seats={"Ann": CAMPERS}, bots={"maniac": "random"})
    assert "Ask Ann to free a bot" in part(table.join("Lee"), "seatless")
    assert "Lee has no seat" in part(table.host, "seats")
    table.host.do("DELETE", "seats/maniac")
    assert "Take an empty one" in part(table["Lee"], "seatless")


def test_coming_back_to_a_game_in_the_lobby_restores_its_seats_and_options(any_server):
    table = camp(any_server, "3", bots={"yellow": "random"}, start=False)
    before = holders(table)
    table.host.do("PATCH", "", {"game": "freddy", "options": {"players": 3}})
    table["Max"].sit("p2")
    table["Ben"].do("DELETE", "players/2")
    assert table.host.do("PATCH", "", {"game": "last-friday"})["options"]["chapters"] == "3"
    assert holders(table) == before | {"blue": "Nobody", "brown": "Nobody"}
    table.host.do("PATCH", "", {"game": "freddy"})
    assert holders(table) == {"p1": "Nobody", "p2": "Max", "p3": "Nobody"}


def test_fewer_players_moves_people_to_free_seats_and_then_to_bots_seats(server):
    seats = {"Ann": ["p3"], "Ben": ["p5"], "Cy": ["p6"]}
    table = Table(server, "weeping-oaks", {"players": 6}, seats, {"p1": "random"}, start=False)
    table.host.do("PATCH", "", {"options": {"players": 3}})
    assert holders(table) == {"p1": "Cy", "p2": "Ben", "p3": "Ann"}
    table.host.do("PATCH", "", {"options": {"players": 2}})
    assert part(table.host, "starting").startswith("Ann has no seat")


def test_a_big_screen_in_the_lobby_offers_a_seat_only_to_a_player_who_has_none(server):
    table = Table(
        server, seats={"Ann": CAMPERS[:4], "Ben": ["brown"]}, bots={"maniac": "random"}, start=False
    )
    assert part(table["Ben"], "starting", "tv") == "Ann will start the game."
    assert not re.search("Choose|Sit here", part(table["Ben"], "seating", "tv"))
    assert part(table.join("Lee"), "starting", "tv").startswith("Choose a seat.")
    assert "Sit here" in part(table["Lee"], "seating", "tv")


def test_a_game_for_one_goes_round_the_players_who_are_here(server):
    table = Table(server, "final-girl", seats={"Ann": []}, start=False)
    table.host.sit(next(iter(holders(table))))
    ben, _, di = (table.join(name) for name in ("Ben", "Cy", "Di"))
    turns, player = [], table.host
    with table.host.stream() as first, ben.stream() as second, di.stream() as third:
        for socket in (first, second, third):
            socket.recv(30)
        server.sources.skipped += 121
        for _ in range(3):
            table.host.do("POST", "start")
            player.do("POST", "concede")
            turns.append(table.host.do("POST", "rematch")["seats"][0]["holder"])
            player = table[turns[-1]]
    assert turns == ["Ben", "Di", "Ann"]
    assert "This game is for one" in part(table.host, "starting")
