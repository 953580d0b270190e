"""The `normal` bot plays to win from its own view."""

from random import Random

from app.bots.freddy import LEVELS
from app.bots.simulation import simulate
from app.engine.freddy import GAME
from tests.freddy.position import position


def choice(game, seat):
    return LEVELS["normal"](game.view(seat), GAME.actions(game.state, seat), Random(0))


def test_it_keeps_its_defence_and_its_own_fear_and_tells_the_rest_away():
    decision = choice(
        position(p1="attic: its-a-dream rodents mind-over-freddy razor-fingers gym crypt"), "p1"
    )
    assert decision.action.key == "tale"
    assert decision.args["cards"][:-1] == ["razor-fingers", "gym", "crypt"]


def test_it_saves_the_mirror_until_it_has_worked_out_who_freddy_is():
    game = position(turn="p2", p1="gym: mirror", p2="attic: axe", p3="attic: knife", p4="gym")
    assert choice(position(p1="gym: mirror", p4="gym"), "p1").action.kind != "strike"
    game.play("p2", "tale", cards=["axe"]).play("p2", "end").play("p3", "tale", cards=["knife"]).play(
        "p3", "end"
    )
    game.play("p4", "tale").play("p4", "end")
    assert choice(game, "p1").action.key == "mirror:p4"


def test_it_asks_who_freddy_is_only_when_it_can_kill_him():
    assert choice(position(p1="gym: mirror who-is-freddy"), "p1").action.key == "who"
    assert choice(position(p1="gym: axe who-is-freddy"), "p1").action.key != "who"


def test_it_travels_to_an_exposed_freddy_when_armed():
    game = position(exposed=True, p1="attic: mirror hallway study gym", p4="gym: freddy")
    assert choice(game, "p1").action.key == "tale:gym"


def test_it_answers_an_attack_with_its_best_reply():
    game = position(p1="gym: freddy axe", p2="gym: its-a-dream mirror").play("p1", "weapon:p2")
    assert choice(game, "p2").action.key == "defend:mirror"


def test_as_freddy_it_stays_hidden_until_it_holds_two_fears():
    assert choice(position(p1="gym: freddy lightning axe", p2="gym"), "p1").action.kind != "attack"
    assert choice(position(p1="gym: freddy lightning fire"), "p1").action.kind == "attack"


def test_as_freddy_it_stops_waiting_once_time_or_the_others_alibis_are_against_it():
    assert choice(position(round=4, p1="gym: freddy lightning"), "p1").action.key == "fear:p2"
    game = position(options={"players": 3}, turn="p2", p1="gym: freddy lightning", p2="attic", p3="crypt")
    for seat in ("p2", "p3"):
        game.play(seat, "tale", cards=["hallway"]).play(seat, "end")
    assert choice(game, "p1").action.key == "fear:p2"


def test_as_freddy_it_keeps_the_way_to_a_victim_and_a_card_of_the_trio():
    game = position(exposed=True, p1="gym: freddy axe library i-dont-believe crypt", p2="library")
    assert choice(game, "p1").action.key == "tale:library"
    assert "i-dont-believe" not in choice(game, "p1").args["cards"]


def test_one_normal_bot_among_three_random_ones_wins_most_games():
    bots = {"p1": "normal", "p2": "random", "p3": "random", "p4": "random"}
    endings = list(simulate(GAME, GAME.settle({}), bots, games=100, seed=1, jobs=1))
    assert sum(ending.result.winners == ("p1",) for ending in endings) >= 50


def test_among_normal_bots_freddy_wins_some_games_and_few_games_are_drawn():
    bots = dict.fromkeys(["p1", "p2", "p3", "p4"], "normal")
    endings = [end.tally["endings"][0] for end in simulate(GAME, GAME.settle({}), bots, 200, seed=1, jobs=1)]
    assert 0.12 <= endings.count("freddy") / 200 <= 0.35
    assert endings.count("round-limit") / 200 < 0.05
