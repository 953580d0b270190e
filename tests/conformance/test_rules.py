"""What holds for every game, in every mode."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from random import Random

import pytest

from app.bots.bot import levels
from app.engine.game import UNDO, IllegalAction, MalformedAction, UnknownFormat
from tests.conformance.play import MODES, offered, random_game, sample, viewers

pytestmark = pytest.mark.parametrize(("game", "options"), MODES)

NONSENSE = [None, True, -1, 10**30, 1.5, "", "x" * 3000, [], [None], ["x", "x"], [[1]], {}, {"x": [1]}]


def test_random_games_end_with_a_result_and_no_actions(game, options):
    seats = {seat.id for seat in game.seats(options)}
    for seed in range(3):
        end = random_game(game, options, seed)[-1].outcome.state
        assert set(game.result(end).winners) <= seats
        assert game.result(end).summary
        assert not offered(game, options, end)
        assert not game.turn(end).seats


def test_each_seat_that_is_waited_for_has_an_action(game, options):
    for step in random_game(game, options, 0):
        waiting = game.turn(step.before).seats
        assert waiting
        for seat in waiting:
            assert any(action.kind != UNDO for action in game.actions(step.before, seat))


def test_the_state_survives_saving_and_loading_after_every_action(game, options):
    for step in random_game(game, options, 0):
        loaded = game.load(game.save(step.before))
        assert loaded == step.before
        assert game.play(loaded, step.action.seat, step.action.key) == step.outcome


def test_a_state_from_a_newer_version_is_refused(game, options):
    saved = json.loads(game.save(game.setup(options, 0).state))
    with pytest.raises(UnknownFormat):
        game.load(json.dumps(saved | {"format": game.state_format + 1}))


def test_every_offered_action_applies_and_leaves_the_old_state_alone(game, options):
    for step in sample(game, options, 40):
        saved = game.save(step.before)
        for action in offered(game, options, step.before):
            assert game.apply(step.before, action, {}).state is not step.before
        assert game.save(step.before) == saved


def test_actions_have_distinct_keys_and_readable_labels(game, options):
    for step in sample(game, options, 100):
        actions = offered(game, options, step.before)
        assert len({(action.seat, action.key) for action in actions}) == len(actions)
        for action in actions:
            assert re.fullmatch(r"[\w.:-]{1,120}", action.key, re.ASCII)
            assert action.label
            json.dumps(asdict(action))


def test_a_refused_action_changes_nothing(game, options):
    with_args = [step for seed in range(3) for step in random_game(game, options, seed) if step.action.args]
    for step in sample(game, options, 10) + with_args[:10]:
        saved, action = game.save(step.before), step.action
        with pytest.raises(IllegalAction):
            game.play(step.before, action.seat, "no-such-key")
        with pytest.raises(MalformedAction):
            game.play(step.before, action.seat, action.key, {"no such argument": 1})
        for name in action.args:
            for value in NONSENSE:
                with suppress(IllegalAction, MalformedAction):
                    game.play(step.before, action.seat, action.key, {name: value})
        assert game.save(step.before) == saved


def test_witnesses_see_a_change_and_nobody_else_does(game, options):
    def table_view(state, seats):
        actions = [game.actions(state, seat) for seat in sorted(seats)]
        return game.view(state, seats), actions, game.turn(state), game.result(state)

    for step in sample(game, options, 200):
        witnesses = step.outcome.witnesses
        assert witnesses is None or step.action.seat in witnesses
        for seats in viewers(game, options):
            told = any(event.reaches(seats) for event in step.outcome.events)
            changed = told or table_view(step.before, seats) != table_view(step.outcome.state, seats)
            assert changed == (witnesses is None or bool(witnesses & seats)), (step.action, seats)


def test_seats_of_one_audience_have_one_view(game, options):
    for step in sample(game, options, 10):
        for seat in game.seats(options):
            alone = frozenset({seat.id})
            assert game.view(step.before, alone) == game.view(step.before, game.audience(alone))


def test_views_and_events_are_plain_json(game, options):
    everyone = frozenset(seat.id for seat in game.seats(options))
    for step in sample(game, options, 30):
        for seats in [*viewers(game, options), everyone]:
            assert json.dumps(game.show(game.view(step.outcome.state, seats))).startswith("{")
        for event in step.outcome.events:
            assert event.text
            json.dumps(event.data)


def test_a_side_that_concedes_loses(game, options):
    for step in sample(game, options, 5):
        for seat in game.seats(options):
            if game.may_concede(options):
                state = game.concede(step.before, seat.side).state
                assert seat.id not in game.result(state).winners
                assert not offered(game, options, state)
            else:
                with pytest.raises(IllegalAction):
                    game.concede(step.before, seat.side)


def test_bots_choose_an_offered_action_in_positions_they_did_not_make(game, options):
    for level, bot in levels(game).items():
        for step in sample(game, options, 3 if level == "hard" else 30):
            seat = game.turn(step.before).seats[0]
            actions = game.actions(step.before, seat)
            decision = bot(game.bot_view(step.before, seat), actions, Random(0))
            assert decision.action in actions
            game.play(step.before, seat, decision.action.key, decision.args)
