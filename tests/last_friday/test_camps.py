"""The option `camp`: the rules, the bots and the lobby on every board."""

import pytest

from app.bots.simulation import outcomes
from app.engine.last_friday import GAME
from app.engine.last_friday.board.camps import CAMPS
from tests.last_friday.positions import new_game


def test_a_game_is_on_the_first_camp_unless_another_is_chosen():
    assert [new_game().view().board, new_game(camp="camp-3").view().board] == ["camp-1", "camp-3"]
    assert GAME.setup({"chapters": "all", "help": "on", "lesson": "off"}, 1).state.board == "camp-1"


@pytest.mark.parametrize("camp", CAMPS[1:])
@pytest.mark.parametrize(("chapters", "level"), [("all", "normal"), ("3", "hard"), ("4", "easy")])
def test_bots_play_to_the_end_and_the_deduction_never_loses_him(camp, chapters, level):
    options = GAME.settle({"camp": camp, "chapters": chapters})
    for outcome in outcomes(GAME, options, {seat.id: level for seat in GAME.seats(options)}, 1):
        state = outcome.state
        assert state.circle is None or state.verdict or state.circle in state.deduction.possible
    assert (state.board, bool(state.verdict)) == (camp, True)
