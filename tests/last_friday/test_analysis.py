"""The analysis of a game: what it says of a turn, and what it may go by."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from app.analysis.last_friday import camper_turns, maniac_turns, playouts
from app.analysis.last_friday.camper_turns import paths
from app.analysis.last_friday.chances import WEIGHTS_FILE, Position, chance_by, maniacs_chance
from app.analysis.last_friday.playouts import Chances
from app.analysis.last_friday.review import Review
from app.analysis.last_friday.verdict import MISTAKE
from app.analysis.reader import Step
from app.bots.bot import levels
from app.bots.simulation import game_seeds
from app.engine.chance import Chance
from app.engine.game import Event
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.danger import exposed_dots
from app.engine.last_friday.pieces import CAMPER_SEATS, COLOURS, MANIAC, MANIAC_SEAT
from app.engine.last_friday.state import DEAD
from tests.last_friday.positions import at, position
from tests.last_friday.twins import redraw
from tools import fit_chances, score_chances

VARIED = [choice.value for option in GAME.options if option.key == "camp" for choice in option.choices]


@cache
def game(seed, chapters, order="printed", campers="easy"):
    """The steps of a replay, between bots."""
    camp = {"camp": VARIED[seed % len(VARIED)]} if VARIED else {}
    rng = Random(seed)
    outcome = GAME.setup(GAME.settle({"chapters": chapters, "order": order, **camp}), seed)
    steps = [Step(outcome.state, outcome.events)]
    while not GAME.result(state := outcome.state):
        seat = rng.choice(GAME.turn(state).seats)
        bot = levels(GAME)["easy" if seat == MANIAC else campers]
        decision = bot(GAME.bot_view(state, seat), GAME.actions(state, seat), rng)
        outcome = GAME.apply(state, decision.action, decision.args)
        if outcome.events or outcome.witnesses is None:
            steps.append(Step(outcome.state, outcome.events, seat, decision.action.key, "Ann"))
    return steps


def analyse(steps):
    review = Review()
    for step in steps:
        review.read(step)
    return review.conclude()


GAMES = [(1, "1"), (2, "2"), (3, "3"), (4, "4", "free"), (5, "all", "free"), (6, "1", "printed", "random")]


@pytest.mark.parametrize("which", GAMES, ids=str)
def test_a_game_gets_a_chance_at_each_step_three_turning_points_and_praise(which):
    steps = game(*which)
    analysis = analyse(steps)
    assert [chance["step"] for chance in analysis.chances] == list(range(len(steps)))
    assert all(0 < chance[MANIAC] < 1 for chance in analysis.chances[:20])
    assert analysis.chances[-1][steps[-1].state.verdict.side] == 1
    assert len({note.step for note in analysis.turning_points}) == 3
    end = steps[-1].state
    assert analysis.summary.endswith(end.verdict.summary)
    if end.chapter == 1:
        assert all(end.name(colour) in analysis.summary for colour in end.those(DEAD))
    losers = [
        note for note in analysis.turning_points if (note.seat == MANIAC) != (end.verdict.side == MANIAC)
    ]
    assert end.chapter in [steps[note.step].state.chapter for note in losers]
    assert [note.kind for note in analysis.praise] == ["bluff", "escape"]
    for note in analysis.turning_points:
        state = steps[note.step].state
        assert note.seat in GAME.turn(state).seats
        assert bool(note.drawing["better"]) or note.kind != MISTAKE
        if note.drawing["better"] and note.seat != MANIAC:
            offered = [path.nodes for path in paths(state, note.seat)]
            assert any(note.drawing["better"][-len(nodes) :] == nodes for nodes in offered)


@pytest.mark.parametrize("which", GAMES[:4], ids=str)
def test_a_verdict_is_the_same_whatever_the_player_could_not_know(which):
    rng, moved, judged = Random(0), 0, set()
    for step in game(*which)[::3]:
        state = step.state
        for seat in GAME.turn(state).seats[:1] if state.round and not state.verdict else ():
            if seat != MANIAC and (options := paths(state, seat)):
                twin, played = redraw(state, CAMPER_SEATS, rng), rng.choice(options)
                verdict = camper_turns.judge(state, seat, played)
                assert verdict == camper_turns.judge(twin, seat, played)
                moved += bool(verdict) and twin.circle != state.circle
            elif state.agenda[0].kind == "prowl" and state.circle:
                twin, played = redraw(state, MANIAC_SEAT, rng), maniac_turns.ways(state, state.circle)[0]
                verdict = maniac_turns.judge(state, played)
                assert verdict == maniac_turns.judge(twin, played)
            else:
                continue
            judged.add(verdict and verdict.text)
    assert moved
    assert len(judged) > 3


def one_round(state, colour, path):
    """The camper takes `path`. Then the maniac kills them if he can."""
    steps = [Step(state, ())]

    def play(seat, key, **args):
        outcome = GAME.play(steps[-1].state, seat, key, args)
        steps.append(Step(outcome.state, outcome.events, seat, key))

    action = next(a for a in GAME.actions(state, colour) if tuple(a.detail.get("nodes", ())) == path.nodes)
    play(colour, action.key, end=True)
    step = max(state.layout.maniac_steps[state.circle], key=lambda step: path.to in step.crosses)
    play(MANIAC, f"step:{step.key}")
    play(MANIAC, "end")
    del steps[-2]  # a draft is no step of the replay
    return steps


def camp_position(his_circle, could_be):
    board = GAME.setup(GAME.settle({}), 0).state.board
    return position(1, his_circle, round=4, board=board, could_be=could_be, red="d129").state


def reaching(state, dot):
    """A circle from which he can kill on `dot`, and that is on no route of red's."""
    walked = set().union(*(path.circles for path in paths(state, "red") if path.to == dot))
    return next(c for c in state.layout.circles_of[dot] if c not in walked)


def test_a_death_on_a_dot_in_his_reach_is_told_with_the_safe_dot_and_only_its_sequel_follows_the_truth():
    empty = camp_position(2, ())
    path = paths(empty, "red")[-1]
    near = reaching(empty, path.to)
    fatal, spared = (one_round(camp_position(a, [b]), "red", path) for a, b in ((near, 2), (2, near)))
    told, twin = (
        next(n for n in analyse(steps).turning_points if n.seat == "red") for steps in (fatal, spared)
    )
    assert told.kind == twin.kind == MISTAKE
    assert "in his reach. The risk on this one was 50%." in told.text
    assert told.text == f"{twin.text} He came from {near} and killed Marcie."
    assert told.drawing == twin.drawing
    assert told.drawing["better"][-1] not in exposed_dots(fatal[0].state, "red")
    assert path.to in told.drawing["marked"]


def test_a_death_that_no_move_was_likelier_to_avoid_is_called_bad_luck():
    empty = camp_position(2, ())
    around = {circle for path in paths(empty, "red") for circle in empty.layout.circles_of[path.to]}
    state = camp_position(min(around), around)
    path = next(p for p in paths(state, "red") if camper_turns.judge(state, "red", p).grade != MISTAKE)
    steps = one_round(camp_position(reaching(state, path.to), around), "red", path)
    told = next(note for note in analyse(steps).turning_points if note.seat == "red")
    assert told.kind == "bad luck"
    assert told.text.endswith("killed Marcie. That was only bad luck.")


def test_a_camper_who_had_a_key_and_lost_it_is_not_said_to_have_found_none():
    board = GAME.setup(GAME.settle({}), 0).state.board
    state = position(1, 2, round=4, board=board, red=at("d129", key="red")).state
    steps = one_round(state, "red", paths(state, "red")[-1])
    keyless = steps[-1].state.copy()
    keyless.campers["red"].key = None
    night = Event("kill", "", data={"colour": "red", "cause": "night"})
    steps += [Step(keyless, ()), Step(GAME.concede(keyless, "campers").state, [night], MANIAC)]
    told = next(note for note in analyse(steps).turning_points if note.seat == "red")
    assert "Night fell with Marcie still outside." in told.text


def test_a_game_conceded_at_once_has_a_graph_and_nothing_to_tell():
    start = GAME.setup(GAME.settle({}), 0)
    end = GAME.concede(start.state, "campers")
    analysis = analyse([Step(start.state, start.events), Step(end.state, end.events, COLOURS[0])])
    assert (len(analysis.chances), analysis.turning_points, analysis.praise) == (2, [], [])


def test_the_fit_recovers_the_chances_that_its_samples_were_drawn_with():
    rng, weights = Random(0), {"constant": [-1, 0], "x": [2, -2]}
    positions = [
        Position(1, False, True, rng.random(), {"constant": 1, "x": rng.uniform(-1, 3)}) for _ in range(2000)
    ]
    fitted = fit_chances.logistic_regression([(each, chance_by(weights, each)) for each in positions], 0.01)
    assert fitted == {name: pytest.approx(pair, abs=0.01) for name, pair in weights.items()}


def test_the_stored_weights_are_those_of_the_features_that_the_fit_would_use():
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    for which in GAMES[:4]:
        for read in (Position.of(step.state) for step in game(*which)[20:-1:10]):
            # What a side holds is named only when they hold it, which they may never have in the fit.
            always = {name for name in read.features if " has " not in name}
            assert always <= stored[read.now].keys()


def test_no_game_that_is_scored_is_one_that_was_fitted_on():
    assert set(game_seeds(fit_chances.SEED, 1000)).isdisjoint(game_seeds(score_chances.SEED, 1000))


def test_playouts_call_the_last_chapter_better_than_the_fitted_estimate_does():
    fitted = corrected = 0
    for seed in range(4):
        turns, end = score_chances.turns_of("camp-1", "4", seed)
        won, chances = end.verdict.side == MANIAC, Chances()
        for state in turns[-36:]:
            fitted += (maniacs_chance(state) - won) ** 2
            corrected += (chances.after(state) - won) ** 2
    assert corrected < 0.8 * fitted


def test_a_bot_that_fails_in_a_playout_costs_the_graph_only_that_playout(monkeypatch, caplog):
    steps = game(4, "4", "free")
    monkeypatch.setitem(playouts.BOTS, MANIAC, lambda view, actions, rng: 1 / 0)
    assert len(analyse(steps).chances) == len(steps)
    assert "ZeroDivisionError" in caplog.text


def test_a_chance_owes_nothing_to_later_steps_or_to_the_games_own_dice():
    states = [step.state for step in game(4, "4", "free")[:-1]][-24:]
    twins = [replace(state, chance=Chance(99)) for state in states[:12]]
    assert list(map(Chances().after, states))[:12] == list(map(Chances().after, twins))


def test_his_chance_is_far_better_late_and_far_from_the_hunter_than_early_and_beside_her():
    board = GAME.setup(GAME.settle({}), 0).state.board
    layout = load_board(board).layout()
    near = layout.circles_of["d129"][0]
    far = max(layout.circle_distances(near).items(), key=lambda pair: pair[1])[0]

    def chance(circle, round):
        state = position(4, circle, round=round, board=board, predestined="red", red="d129").state
        return maniacs_chance(state)

    assert chance(near, 4) + 0.3 < chance(far, 14)
