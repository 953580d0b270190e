"""Routes, plans and free order, through the API."""

import sqlite3
from contextlib import ExitStack, closing
from random import Random

from app.engine.game import Outcome
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.pieces import COLOURS
from tests.client import CAMPERS, Table, offered
from tests.last_friday.positions import position
from tests.serving import FixedSources, Server, TestSources, eventually

SEATS = {"Ann": ["red"], "Ben": CAMPERS[1:], "Max": ["maniac"]}
LAST_WORD = "That is all for tonight"


def camp(server, **options):
    """At the campers' first turn. Help is off, so that nothing stops a plan before he is first shown."""
    server.sources.fixed_seed = 1
    table = Table(server, options={"help": "off"} | options, seats=SEATS)
    table.play(Random(0), until=lambda seen: offered(seen, "move"))
    return table


def dot_of(person, colour="red"):
    return person.look()["view"]["campers"][COLOURS.index(colour)]["dot"]


def goal(table, steps, colour="red"):
    """A dot so many steps away, with nothing on the way to it."""
    view = table["Ann"].look()["view"]
    taken = {each["dot"] for each in view["tokens"] + view["campers"]}
    for dot, away in load_board().layout().dot_distances(dot_of(table["Ann"], colour)).items():
        if away == steps and taken.isdisjoint(table["Ann"].do("GET", f"routes/{colour}?to={dot}")["places"]):
            return dot
    raise AssertionError("There is no such dot.")


def play_others(table, names=("Ben", "Max")):
    """The same dull moves every time, until these people have nothing to do."""
    while person := next((table[name] for name in names if table[name].look()["actions"]), None):
        seen = person.look()
        action = (offered(seen, "end") or offered(seen, "move") or seen["actions"])[0]
        person.act(action, {"end": True} if action["args"].get("end") else None)


def test_two_who_go_for_one_dot_get_a_clear_answer_and_other_ids_stay_good(server):
    table, rng = camp(server, order="free"), Random(0)
    assert table.watcher.look()["waiting"] == CAMPERS

    def rivals():
        anns, bens = (offered(table[name].look(), "move") for name in ("Ann", "Ben"))
        return [(a, b) for a in anns for b in bens if a["detail"]["to"] == b["detail"]["to"]]

    while not rivals():
        away = load_board().layout().dot_distances(dot_of(table["Ann"], "yellow"))
        if moves := offered(table["Ann"].look(), "move"):
            table["Ann"].act(min(moves, key=lambda move: away[move["detail"]["to"]]), {"end": True})
        else:
            table.play(rng, moves=1)
    anns, bens = rng.choice(rivals())
    spare = next(m for m in offered(table["Ann"].look(), "move") if m["detail"]["to"] != bens["detail"]["to"])
    table["Ben"].act(bens, {"end": True})
    assert table["Ann"].refused("POST", "actions", {"id": anns["id"]}) == (409, "overtaken")
    assert "red" not in table["Ann"].act(spare, {"end": True})["waiting"]


def test_a_hint_is_for_the_camper_that_is_named(server):
    assert "-blue-" in camp(server, order="free")["Ben"].do("POST", "hint?seat=blue")["id"]


def test_a_route_is_for_its_own_side_and_a_plan_for_its_holder(server):
    table = camp(server)
    to = goal(table, 5)
    route = table["Ben"].do("GET", f"routes/red?to={to}")
    assert (route["places"][-1], len(route["places"]), route["turns"]) == (to, 5, 3)
    assert table["Max"].do("GET", "routes/maniac?to=84")["places"][-1] == "84"
    assert table["Max"].refused("GET", f"routes/red?to={to}") == (403, "not_your_side")
    assert table["Ben"].refused("PUT", "plans/red", {"to": to}) == (403, "not_your_seat")
    assert table["Ann"].refused("PUT", "plans/pink", {"to": to}) == (404, "no_such_seat")
    for nowhere in ("84", "d9999", dot_of(table["Ann"])):
        assert table["Ann"].refused("PUT", "plans/red", {"to": nowhere}) == (422, "no_way")
    girl = Table(server, "final-girl", seats={"Ann": ["girl"]}).host
    assert girl.refused("PUT", "plans/girl", {"to": "1"}) == (422, "no_plans")


def test_a_plan_plays_across_a_restart_and_says_that_it_has_arrived(database_url):
    with Server(database_url) as server:
        table = camp(server)
        to = goal(table, 5)
        table["Ann"].do("PUT", "plans/red", {"to": to})
        eventually(lambda: table["Ben"].look()["actions"])
        assert table["Ben"].look()["plans"]["red"]["turns"] == 2
    with Server(database_url) as server:
        table.people = {name: person.on(server) for name, person in table.people.items()}
        eventually(lambda: play_others(table) or table["Ann"].look()["stopped_plans"])
        seen = table["Ann"].look()
        assert (dot_of(table["Ann"]), seen["view"]["round"], seen["plans"]) == (to, 3, {})
        assert seen["stopped_plans"]["red"]["why"] == "You have arrived."
        assert table["Ann"].act(offered(seen, "end")[0])["stopped_plans"] == {}


def test_a_plan_on_hold_is_forgotten_once_its_camper_gets_there_by_hand(server, monkeypatch):
    state = position(1, 18, could_be=[3], red="d1", yellow="d12").state
    monkeypatch.setattr(type(GAME), "setup", lambda *_, **__: Outcome(state))
    table = Table(server, seats=SEATS)
    ann = table["Ann"]
    assert ann.do("PUT", "plans/red", {"to": "d3"})["stopped_plans"]["red"]["cause"] == "danger"
    eventually(lambda: server.runtime.rooms[table.id].table.plans["red"].stopped)
    for dot, on_hold in (("d2", {"red"}), ("d3", set())):
        move = next(move for move in offered(ann.look(), "move") if move["detail"]["to"] == dot)
        assert set(ann.act(move)["stopped_plans"]) == on_hold
    eventually(lambda: not server.runtime.rooms[table.id].table.plans)


def test_a_step_that_a_stopped_server_left_undone_is_taken_with_no_request(tmp_path):
    url, later = f"sqlite:///{tmp_path}/db", TestSources()

    def moves():
        with closing(sqlite3.connect(tmp_path / "db")) as database:
            return database.execute("select count(*) from moves").fetchone()

    with Server(url, bot_delay=60) as server:
        table = camp(server)
        table["Ann"].do("PUT", "plans/red", {"to": goal(table, 5)})
    before, later.skipped = moves(), 60
    with Server(url, later):
        eventually(lambda: moves() > before)


def test_in_free_order_one_clock_runs_out_for_all_who_have_not_moved(server):
    table = camp(server, order="free")
    table.host.do("PATCH", "", {"clock": 60})
    with table["Max"].stream() as socket:
        socket.recv(30)
        table["Ann"].act(offered(table["Ann"].look(), "move")[0], {"end": True})
        server.sources.skipped += 61
        eventually(lambda: table["Max"].look()["actions"])
    [late] = [line["text"] for line in table["Max"].look()["log"] if line["kind"] == "timeout"]
    assert "Yellow camper, Green camper, Blue camper and Brown camper" in late


def test_a_plan_ends_when_withdrawn_and_with_its_holder_or_game(server):
    table = camp(server)
    ben, wish = table["Ben"], {"to": goal(table, 5, "blue")}
    before = table["Ann"].look()["version"]
    assert set(ben.do("PUT", "plans/blue", wish)["plans"]) == {"blue"}
    assert table["Ann"].look()["version"] > before
    assert ben.do("DELETE", "plans/blue")["plans"] == ben.do("DELETE", "plans/blue")["plans"] == {}

    ben.do("PUT", "plans/blue", wish)
    ben.do("PUT", "seats/blue", {"player": table["Ann"].id})
    assert table["Ann"].do("PUT", "seats/blue", {"player": ben.id})["plans"] == {}

    ben.do("PUT", "plans/blue", wish)
    assert table["Max"].do("POST", "concede")["plans"] == ben.look()["plans"] == {}
    table.host.do("POST", "rematch")
    assert server.runtime.rooms[table.id].table.plans == {}


def test_a_rematch_tells_the_last_maniac_nothing_of_how_many_plans_there_were(server):
    def version_as_a_camper(plans):
        table = camp(server)
        for steps in range(3, 3 + plans):
            table["Ben"].do("PUT", "plans/blue", {"to": goal(table, steps, "blue")})
        table["Max"].do("POST", "concede")
        table.host.do("POST", "rematch")
        seen = table["Max"].look()
        assert set(seen["you"]["seats"]) & set(CAMPERS)
        return seen["version"]

    assert version_as_a_camper(0) == version_as_a_camper(2)


def test_a_campers_big_screen_does_not_show_that_a_plan_is_about_to_move(tmp_path):
    with Server(f"sqlite:///{tmp_path}/db", FixedSources(), bot_delay=60) as server:
        table = camp(server)
        wish, cookie = {"to": goal(table, 5)}, {"Cookie": f"friday_token={table['Ann'].token}"}
        before = server.http.get(f"/t/{table.id}?screen=tv", headers=cookie).text
        assert table["Ann"].do("PUT", "plans/red", wish)["plans"]
        assert server.http.get(f"/t/{table.id}?screen=tv", headers=cookie).text == before


def outsiders_frames(folder, planned):
    """Red walks two turns: by hand, or by a plan that is changed on the way, beside one that is withdrawn."""
    url = f"sqlite:///{folder}/{planned}.sqlite3"
    with Server(url, FixedSources(), public_url="http://camp.example") as server, ExitStack() as stack:
        table = camp(server)
        ann, to, other = table["Ann"], goal(table, 4), goal(table, 3, "blue")
        way = ann.do("GET", f"routes/red?to={to}")["places"]
        director = table["Max"].do("PUT", "links/director", {})["director"]["code"]
        openings = [table["Max"].page_socket, table["Max"].stream, table.watcher.stream]
        openings += [lambda code=code: ann.connect(f"/watch/{code}/live") for code in (table.watch, director)]
        sockets, frames = [], []
        for opening in openings:
            sockets.append(stack.enter_context(opening()))
            frames.append([sockets[-1].recv(30)])
        if planned:
            table["Ben"].do("PUT", "plans/blue", {"to": other})
            table["Ben"].do("DELETE", "plans/blue")
        for dots in (way[:2], way[2:]):
            if planned:
                ann.do("PUT", "plans/red", {"to": dots[-1]})
                eventually(lambda: table["Ben"].look()["actions"])
            else:
                ann.act(
                    next(m for m in offered(ann.look(), "move") if m["detail"]["dots"] == dots), {"end": True}
                )
            play_others(table)
        assert dot_of(ann) == to
        ann.say(LAST_WORD)
        for socket, received in zip(sockets, frames, strict=True):
            while LAST_WORD not in received[-1]:
                received.append(socket.recv(30))
        page = server.http.get(f"/t/{table.id}", headers={"Cookie": f"friday_token={table['Max'].token}"})
        return [*frames, [page.text, table["Max"].look(), table["Max"].do("GET", "log")]]


def test_the_maniac_spectators_and_a_director_get_the_same_bytes_with_plans_as_without(tmp_path):
    by_hand, by_plan = outsiders_frames(tmp_path, False), outsiders_frames(tmp_path, True)
    assert min(map(len, by_hand[:5])) > 10
    assert by_hand == by_plan
