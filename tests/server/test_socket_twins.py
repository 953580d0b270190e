"""Two real games whose maniacs go different ways send campers and spectators the very same frames."""

from contextlib import ExitStack
from dataclasses import replace
from random import Random

from websockets.sync.client import connect

from app.engine.last_friday import GAME
from tests.client import camp, offered
from tests.serving import FixedSources, Server

LAST_WORD = "That is all for tonight"


def prowl(maniac, rng, take_backs):
    """One turn from the same start, by a route that depends on `rng`. Returns where it ends."""
    seen = maniac.look()
    if starts := offered(seen, "start"):
        seen = maniac.act(starts[0])
    for _ in range(take_backs):
        seen = maniac.act(rng.choice(offered(seen, "step")))
        seen = maniac.act(offered(seen, "undo")[0])
    seen = maniac.act(rng.choice(offered(seen, "step")))
    return maniac.act(offered(seen, "end")[0])["view"]["position"]


def frames_of_a_game(folder, name, seed, take_backs, rounds=5):
    url = f"sqlite:///{folder}/{name}.sqlite3"
    with Server(url, FixedSources(), public_url="http://camp.example") as server, ExitStack() as stack:
        table, rng, route = camp(server), Random(seed), []
        address = f"{server.url.replace('http', 'ws')}/watch/{table.watch}/live"
        sockets, frames = [], []
        for opening in (
            table["Ann"].page_socket,
            table["Ben"].stream,
            table.watcher.stream,
            lambda: connect(address, proxy=None, max_queue=None),
        ):
            sockets.append(stack.enter_context(opening()))
            frames.append([sockets[-1].recv(30)])
        # The reveal of round 3 shows only the start, which is the same. That of round 6 would differ.
        while (seen := table.watcher.look())["view"]["round"] <= rounds:
            actor = table[next(seat["holder"] for seat in seen["seats"] if seat["id"] in seen["waiting"])]
            document = actor.look()
            if seen["view"]["asking"]["kind"] == "prowl":
                route.append(prowl(actor, rng, take_backs))
            else:
                actor.act((offered(document, "end") or offered(document, "move") or document["actions"])[0])
        table["Ann"].say(LAST_WORD)
        for socket, received in zip(sockets, frames, strict=True):
            while LAST_WORD not in received[-1]:
                received.append(socket.recv(30))
        return route, [*frames, table["Ann"].do("GET", "log?limit=500")]


def test_different_unseen_routes_and_take_backs_send_the_same_frames(tmp_path):
    route, frames = frames_of_a_game(tmp_path, "one", seed=1, take_backs=0)
    other_route, other_frames = frames_of_a_game(tmp_path, "two", seed=2, take_backs=2)
    assert route != other_route
    assert min(map(len, frames[:4])) > 25
    assert frames == other_frames


def test_a_planted_leak_of_draft_steps_is_caught(tmp_path, monkeypatch):
    honest = GAME.apply
    monkeypatch.setattr(GAME, "apply", lambda *move: replace(honest(*move), witnesses=None))
    _, frames = frames_of_a_game(tmp_path, "one", seed=1, take_backs=0, rounds=1)
    _, other_frames = frames_of_a_game(tmp_path, "two", seed=1, take_backs=1, rounds=1)
    assert all(len(one) < len(two) for one, two in zip(frames[:4], other_frames[:4], strict=True))
