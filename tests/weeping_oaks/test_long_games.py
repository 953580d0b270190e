"""Random players guess, and lose, almost at once. These games hold back, to reach every card and trade."""

from random import Random

import pytest

from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.state import Finding
from tests.weeping_oaks.position import long_game
from tests.weeping_oaks.twins import redraw

pytestmark = pytest.mark.parametrize("players", range(2, 7))


def viewers(state):
    return [frozenset(), *(frozenset({seat}) for seat in state.players)]


def sight(state, seats):
    return GAME.view(state, seats), [GAME.actions(state, seat) for seat in seats], GAME.turn(state)


def test_no_card_is_lost_and_no_notebook_is_wrong(players):
    for seed in range(5):
        for _, _, outcome in long_game(players, seed):
            state, everyone = outcome.state, outcome.state.players.values()
            artifacts = [*state.hidden, *state.pile, *(a for player in everyone for a in player.artifacts)]
            assert sorted(artifacts) == sorted(state.box.artifacts)
            held = [card for player in everyone for card in player.day_cards]
            assert sorted(held + state.day_deck.cards + state.day_deck.discards) == sorted(state.box.day)
            placed = [player.night_card for player in everyone if player.night_card]
            out = [each.card for each in placed if each.change is None] + [state.drawn] * bool(state.drawn)
            assert sorted(out + state.night_deck.cards + state.night_deck.discards) == sorted(state.box.night)
            for player in everyone:
                assert player.artifacts <= player.traced
                for note in player.notebook.values():
                    if note.finding is not Finding.UNHELD:
                        assert (note.artifact in state.hidden) == (note.finding is Finding.HIDDEN)


def test_twins_look_the_same_deep_into_a_game(players):
    rng = Random(0)
    for state, _, _ in long_game(players, 5):
        seats = rng.choice(viewers(state))
        assert sight(state, seats) == sight(redraw(state, seats, rng), seats)


def test_exactly_the_witnesses_of_an_action_see_a_change(players):
    for before, _, outcome in long_game(players, 6):
        for seats in viewers(before):
            told = any(event.reaches(seats) for event in outcome.events)
            changed = told or sight(before, seats) != sight(outcome.state, seats)
            assert changed == (outcome.witnesses is None or bool(outcome.witnesses & seats))


def test_every_position_can_be_saved_and_has_a_move_for_a_late_player(players):
    for state, _, _ in long_game(players, 7):
        assert GAME.load(GAME.save(state)) == state
        for seat in GAME.turn(state).seats:
            assert GAME.when_late(state, seat).kind in ("draw", "play", "place", "ready", "abstain")
