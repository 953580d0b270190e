"""Who reads what through a table's whole life, against a model that shares no code with the server.

The model notes who may read each message as it is written. After every step, each person, link and big
screen is looked at, and nothing that the model did not allow may have been sent to it.
"""

import re
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from app.tables.model import chat, viewer
from app.tables.runtime import room
from app.tables.views import table_view
from tests.client import Person, Table

SAID = re.compile(r"said\d+x")
COVERED = re.compile(r'<li id="chat-\d+" class="[^"]*\bsecret\b.*?</li>')

picks = st.integers(0, 29)


class Leak(AssertionError):
    pass


@dataclass(frozen=True)
class Said:
    channel: str
    game: int
    players: frozenset  # who may read it, besides spectators, unless it is for everybody


class TableLife(RuleBasedStateMachine):
    def __init__(self, server):
        super().__init__()
        server.sources.fixed_seed = 1
        seats = {"Ann": ["red", "yellow", "green"], "Ben": ["blue", "brown"], "Max": ["maniac"]}
        self.table = Table(server, seats=seats, start=False)
        self.server = server
        self.players = dict(enumerate(self.table.people.values(), 1))
        self.fans = [self.table.join("Fan", self.table.watch)]
        self.gone = []
        self.directors = {}  # each link, and the game that it was issued in
        self.said = {}
        self.seen = self.table.watcher.look()

    def pick(self, number, among=None):
        among = list(self.players.values() if among is None else among)
        return among[number % len(among)]

    @property
    def host(self):
        return self.players[self.seen["host"]]

    def attempt(self, person, method, path, body=None):
        """Much of what is tried is refused, which is as it should be."""
        response = person.request(method, path, body)
        assert response.status_code < 500
        self.seen = self.table.watcher.look()
        return response

    def write(self, person, channel):
        seats, text = self.seen["seats"], f"said{len(self.said)}x"
        if channel == "spectators":
            seats = seats if len(seats) == 1 and self.seen["status"] != "lobby" else []
        else:
            seats = [seat for seat in seats if seat["side"] == channel]
        players = frozenset(seat["player"] or (seat["bot"] and seat["kept_for"]) for seat in seats)
        if person.request("POST", "chat", {"channel": channel, "text": text}).is_success:
            self.said[text] = Said(channel, self.seen["number"], players)
            assert text in person.request("GET").text

    @initialize(playing=st.booleans())
    def open_the_evening(self, playing):
        if playing:
            self.attempt(self.host, "POST", "start")
            self.direct()
        self.talk(0)

    @rule(who=picks)
    def talk(self, who):
        for channel in ("table", "campers"):
            self.write(self.pick(who), channel)
        self.write(self.pick(who, self.fans), "spectators")
        self.look_everywhere()

    @rule(fan=st.booleans())
    def join(self, fan):
        person = self.table.join(f"Guest {len(self.table.people)}", self.table.watch if fan else None)
        if fan:
            self.fans.append(person)
        else:
            self.players[person.id] = person
        self.look_everywhere()

    @precondition(lambda self: len(self.players) > 2)
    @rule(who=picks)
    def leave(self, who):
        number = self.pick(who, self.players)
        assert self.attempt(self.players[number], "DELETE", f"players/{number}").is_success
        self.gone.append(self.players.pop(number))
        self.look_everywhere()

    @rule(who=picks, where=picks)
    def change_seats(self, who, where):
        seat = self.pick(where, self.seen["seats"])
        self.attempt(self.players.get(seat["player"], self.host), "DELETE", f"seats/{seat['id']}")
        self.attempt(self.pick(who), "PUT", f"seats/{seat['id']}", {"switch": True})
        self.look_everywhere()

    @precondition(lambda self: self.seen["status"] == "lobby")
    @rule(game=st.sampled_from(["final-girl", "last-friday"]), who=picks, start=st.booleans())
    def choose_a_game(self, game, who, start):
        self.attempt(self.host, "PATCH", "", {"game": game})
        self.attempt(self.pick(who), "PUT", f"seats/{self.seen['seats'][-1]['id']}", {"switch": True})
        self.look_everywhere()
        if start:
            self.attempt(self.host, "POST", "start", {"fill": "random"})
            self.look_everywhere()

    @precondition(lambda self: self.seen["status"] == "playing")
    @rule()
    def direct(self):
        if maniac := self.players.get(self.seen["seats"][0]["player"]):
            response = self.attempt(maniac, "PUT", "links/director", {})
            if response.is_success:
                self.directors[response.json()["director"]["code"]] = self.seen["number"]

    @precondition(lambda self: self.seen["status"] != "lobby")
    @rule(rematch=st.booleans())
    def finish(self, rematch):
        for person in self.players.values():
            self.attempt(person, "POST", "concede")
        self.talk(0)
        if rematch:
            self.attempt(self.host, "POST", "rematch")
            self.look_everywhere()

    def page(self, address, token=""):
        return self.server.http.get(address, headers={"cookie": f"friday_token={token}"}).text

    def sent_to(self, person, address):
        """All that they can page back to. Their page must show the latest of it, and nothing else."""
        paged = SAID.findall(person.request("GET", "chat?limit=500").text)
        assert SAID.findall(self.page(f"{address}/poll", person.token)) == paged[-40:]
        return set(paged)

    def look_everywhere(self):
        table, self.seen = self.table, self.table.watcher.look()
        public = {text for text, said in self.said.items() if said.channel == "table"}
        for number, person in self.players.items():
            allowed = public | {text for text, said in self.said.items() if number in said.players}
            self.check("a player", self.sent_to(person, f"/t/{table.id}"), allowed, public)
            screen = self.page(f"/t/{table.id}/poll?screen=tv", person.token)
            if self.seen["status"] != "lobby":
                screen = COVERED.sub("", screen)  # only a game's page has the cover
            in_the_open = {text for text in allowed if self.said[text].channel != "campers"}
            self.check("a big screen", set(SAID.findall(screen)), in_the_open)
        for_fans = {text for text, said in self.said.items() if said.channel != "campers"}
        for person in (self.fans[-1], table.watcher):
            self.check("a spectator", self.sent_to(person, f"/watch/{table.watch}"), for_fans, for_fans)
        screen = self.page(f"/watch/{table.watch}/poll?screen=tv")
        self.check("a big screen", set(SAID.findall(screen)), public)
        for person in self.gone:
            self.check("someone who left", self.sent_to(person, f"/t/{table.id}"), set())
        for code, game in self.directors.items():
            live = (self.seen["number"], self.seen["status"]) == (game, "playing")
            sent = self.sent_to(Person(self.server, table.id, code), f"/watch/{code}")
            self.check("a director's link", sent, public if live else set())

    def check(self, who, sent, allowed, owed=frozenset()):
        if leaked := sent - allowed:
            raise Leak(f"{who} was sent {self.said[min(leaked)]}")
        assert owed <= sent


def live_through(server):
    quick = settings(
        max_examples=10,
        stateful_step_count=8,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(11)(lambda: TableLife(server)), settings=quick)


def test_nobody_is_sent_a_message_that_was_not_written_for_them(server):
    live_through(server)


def test_it_catches_a_solo_game_that_opens_the_spectators_channel(server, monkeypatch):
    honest = chat.Audience.includes
    monkeypatch.setattr(
        chat.Audience,
        "includes",
        lambda self, *given: honest(
            self._replace(players=None) if self.channel == "spectators" else self, *given
        ),
    )
    with pytest.raises(Leak, match=r"a player .*spectators"):
        live_through(server)


def test_it_catches_a_big_screen_that_shows_whispers_in_the_lobby(server, monkeypatch):
    honest = viewer.Viewer.on_shared_screen
    monkeypatch.setattr(
        viewer.Viewer, "on_shared_screen", lambda self: self if len(self.writes) > 1 else honest(self)
    )
    with pytest.raises(Leak, match=r"a big screen .*campers"):
        live_through(server)


def test_it_catches_a_directors_link_that_outlives_the_result(server, monkeypatch):
    monkeypatch.setattr(room.Room, "viewer", lambda self, secret: viewer.identify(self.table, secret))
    honest, replays = table_view.TableView.links.fget, ((1, "last-friday", "code"),)
    monkeypatch.setattr(
        table_view.TableView, "links", property(lambda self: honest(self)._replace(replays=replays))
    )
    with pytest.raises(Leak, match="a director's link"):
        live_through(server)
