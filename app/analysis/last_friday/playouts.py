"""Corrects the fitted estimate by having bots play on, in the two chapters that decide the story.

A chase turns on single steps, which no feature shows and a playout does.
"""

import logging
from math import exp, log
from random import Random

from app.analysis.last_friday.chances import maniacs_chance
from app.bots.bot import USUAL_LEVEL
from app.bots.last_friday.position import FINAL, MASSACRE
from app.bots.simulation import outcomes_from
from app.engine.last_friday import GAME
from app.engine.last_friday.pieces import COLOURS, MANIAC
from app.engine.last_friday.state import State

BOTS = dict.fromkeys((MANIAC, *COLOURS), USUAL_LEVEL)
FADING = 0.6  # a playout's weight beside the next one's
DOUBT = 0.5  # the weight of no surprise at all, so that a chapter's first playout is not the whole truth
# In log odds, by a regression on 167 simulated stories that are no part of any score.
ESTIMATE_WEIGHT, SURPRISE_WEIGHT = 1.3, 4.5


class Chances:
    """Is shown one game's states in order. What it says of one never depends on those that follow."""

    def __init__(self) -> None:
        self._chapter = self._turn = 0
        self._places: tuple[int, str | None] | None = None
        self._surprise = self._weight = 0.0

    def after(self, state: State) -> float:
        """The maniac's chance of winning."""
        estimate = maniacs_chance(state)
        if state.verdict or state.chapter < MASSACRE or not (state.round and state.circle):
            return estimate
        if state.chapter != self._chapter:
            self._chapter, self._places, self._surprise, self._weight = state.chapter, None, 0.0, 0.0
        # The budget: a playout after each of his moves and, where they are quick, each of the Predestined's.
        hunter = state.predestined if state.chapter == FINAL else None
        places = state.circle, state.campers[hunter].dot if hunter else None
        if state.turns != self._turn and places != self._places:
            self._surprise = FADING * self._surprise + maniacs_chance(played_out(state)) - estimate
            self._weight, self._places = FADING * self._weight + 1, places
        self._turn = state.turns
        surprise = self._surprise / (self._weight + DOUBT)
        return 1 / (1 + exp(-ESTIMATE_WEIGHT * _log_odds(estimate) - SURPRISE_WEIGHT * surprise))


def played_out(state: State) -> State:
    """At the end of its chapter, with the Clue tokens that nobody has drawn shuffled afresh."""
    end = GAME.reshuffled(state, state.turns, ())
    end.help = False  # bots read no warnings, and they take time to work out
    try:
        for outcome in outcomes_from(GAME, end, BOTS, Random(state.turns)):
            end = outcome.state
            if end.chapter != state.chapter:
                break
    except Exception as error:  # it would recur at every try, and the game could never be analysed
        logging.getLogger("friday").error(
            "A bot failed (%s), so a playout stops short.", type(error).__name__
        )
    return end


def _log_odds(chance: float) -> float:
    chance = min(0.995, max(0.005, chance))
    return log(chance / (1 - chance))
