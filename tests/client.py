"""The JSON API, as a script would use it."""

import json
from contextlib import contextmanager
from random import Random

from websockets.sync.client import connect

CAMPERS = ["red", "yellow", "green", "blue", "brown"]


def offered(document, kind):
    return [action for action in document["actions"] if action["kind"] == kind]


class Person:
    def __init__(self, server, table, token):
        self.server, self.table, self.token = server, table, token

    def on(self, server):
        return Person(server, self.table, self.token)

    def request(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        address = f"/api/tables/{self.table}{path and '/'}{path}"
        return self.server.http.request(method, address, json=body, headers=headers)

    def do(self, method, path="", body=None):
        response = self.request(method, path, body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def refused(self, method, path="", body=None):
        """The status and code of a request that must be refused."""
        response = self.request(method, path, body)
        assert response.json()["error"]["message"]
        return response.status_code, response.json()["error"]["code"]

    def look(self):
        return self.do("GET")

    def sit(self, *seats):
        for seat in seats:
            self.do("PUT", f"seats/{seat}", {})
        return self

    def act(self, action, args=None):
        return self.do("POST", "actions", {"id": action["id"], "args": args})

    def say(self, text, channel="table"):
        return self.do("POST", "chat", {"channel": channel, "text": text})

    @property
    def id(self):
        return self.look()["you"]["player"]

    @contextmanager
    def stream(self, **options):
        with self.connect(f"/api/tables/{self.table}/stream", **options) as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket

    def page_socket(self, **options):
        """The socket of this player's page. A token also serves as a browser's cookie."""
        cookie = {"Cookie": f"friday_token={self.token}"}
        return self.connect(f"/t/{self.table}/live", additional_headers=cookie, **options)

    def connect(self, path, **options):
        return connect(
            self.server.url.replace("http", "ws", 1) + path,
            **{"proxy": None, "max_size": None, "max_queue": None} | options,
        )


class Table:
    """A table made through the API. `seats` maps each name to its seats; the first is the host's."""

    def __init__(self, server, game="last-friday", options=None, seats=None, bots=None, start=True):
        seats = {"Ann": []} if seats is None else seats
        body = {"game": game, "name": next(iter(seats)), "options": options or {}}
        response = server.http.post("/api/tables", json=body)
        assert response.status_code == 201, response.text
        made = response.json()
        self.server, self.id, self.invite, self.watch = server, made["table"], made["invite"], made["watch"]
        self.host, self.watcher = Person(server, self.id, made["token"]), Person(server, self.id, self.watch)
        self.people = {body["name"]: self.host}
        for name, held in seats.items():
            (self.people.get(name) or self.join(name)).sit(*held)
        for seat, level in (bots or {}).items():
            self.host.do("PUT", f"seats/{seat}", {"bot": level})
        if start:
            self.host.do("POST", "start")

    def __getitem__(self, name):
        return self.people[name]

    def join(self, name, code=None):
        token = Person(self.server, self.id, None).do(
            "POST", "players", {"invite": code or self.invite, "name": name}
        )
        self.people[name] = Person(self.server, self.id, token["token"])
        return self.people[name]

    def play(self, rng, until=lambda document: False, moves=20_000):
        """Everybody plays at random to the end, or until an actor's document satisfies `until`."""
        while moves:
            for person in self.people.values():
                document = person.look()
                while moves and (actions := [a for a in document["actions"] if a["kind"] != "undo"]):
                    if until(document):
                        return document
                    document, moves = person.act(rng.choice(actions)), moves - 1
                    if not set(document["waiting"]) & set(document["you"]["seats"]):
                        break
                if document["result"]:
                    return document
        return document


def camp(server, chapters="all", **more):
    """Last Friday, hosted by Ann with three campers. Ben has the other two, and Max is the maniac."""
    seats = {"Ann": CAMPERS[:3], "Ben": CAMPERS[3:], "Max": ["maniac"]}
    return Table(server, "last-friday", {"chapters": chapters}, seats, **more)


def to_the_maniacs_turn(table):
    """The maniac's document, when he is about to pick his start or take a step."""
    return table.play(Random(0), until=lambda seen: offered(seen, "start") or offered(seen, "step"))
