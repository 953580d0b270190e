"""The bots' judgement in small positions, and their strength in short simulations."""

from collections import Counter
from random import Random
from statistics import median

from app.bots.bot import levels
from app.bots.simulation import simulate
from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.notebook import see
from app.engine.weeping_oaks.state import Source
from tests.weeping_oaks.position import HIDDEN, WRONG, position


def decision(game, seat):
    return levels(GAME)["normal"](game.view(seat), GAME.actions(game.state, seat), Random(0))


def knowing_all_but(game, seat, *unseen):
    for artifact in set(game.state.box.artifacts) - {*HIDDEN, *unseen}:
        see(game.state, seat, artifact, Source.VISION)
    return game


def endings(first, others, games):
    bots = {"p1": first, "p2": others, "p3": others, "p4": others}
    return list(simulate(GAME, GAME.settle({}), bots, games, seed=1, jobs=1))


def test_it_guesses_when_its_notebook_leaves_three_and_not_when_it_leaves_four():
    assert decision(knowing_all_but(position(), "p1"), "p1").args == {"artifacts": list(HIDDEN)}
    assert decision(knowing_all_but(position(), "p1", "locket"), "p1").action.key == "draw"


def test_it_rules_out_a_rivals_failed_guess():
    game = position(2, p2={"sanity": 0}).play("p1", "guess", artifacts=WRONG)
    assert tuple(decision(knowing_all_but(game, "p2", "locket"), "p2").args["artifacts"]) != WRONG


def test_it_keeps_a_recovery_while_sound_and_plays_it_when_raving():
    for sanity, key in ((6, "play:attic"), (1, "play:laudanum:p1")):
        game = position(p1={"sanity": sanity, "card": "laudanum"})
        game.state.day_deck.cards.insert(0, "attic")
        assert decision(game.play("p1", "draw"), "p1").action.key == key


def test_it_keeps_a_vision_and_gives_a_nightmare_to_whoever_fears_it():
    assert decision(position().nightfall("frost"), "p1").action.key == "place:p1"
    game = position().nightfall("crows")
    game["p3"].shown_phobias.add("birds")
    assert decision(game, "p1").action.key == "place:p3"


def test_it_buys_sanity_with_a_cursed_artifact_and_sells_a_recovery_it_can_spare():
    game = position(2, p1={"sanity": 0, "artifacts": ["bell", "doll"]}, p2={"card": "brandy"}).night()
    assert (decision(game, "p1").action.key, decision(game, "p2").action.key) == ("offer:p2:doll", "sell")


def test_one_normal_bot_wins_most_games_against_three_random_ones():
    assert sum("p1" in ending.result.winners for ending in endings("normal", "random", 40)) >= 20


def test_games_of_normal_bots_last_six_to_fourteen_rounds_and_mostly_end_in_a_right_guess():
    games = endings("normal", "normal", 30)
    assert 6 <= median(int(ending.tally["rounds"][0]) for ending in games) <= 14
    assert Counter(ending.tally["endings"][0] for ending in games).most_common(1)[0][0] == "guessed"
