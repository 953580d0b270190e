"""What bears on every chapter, and is handed on to the next: the camp, the team and the tokens."""

from math import log

from app.analysis.last_friday.features.race import Features
from app.engine.last_friday.board.geometry import PASSAGE, SWIM
from app.engine.last_friday.maniac.legal_steps import SPENDS
from app.engine.last_friday.pieces import CAMPER_SIDE, CORPSE, MANIAC_SIDE
from app.engine.last_friday.state import DEAD, WAITING, State


def features(state: State) -> Features:
    axed = state.sides.count(MANIAC_SIDE)
    team = {colour: state.ability(colour) for colour, camper in state.campers.items() if camper.card}
    fast = [colour for colour, ability in team.items() if ability.spurt_rounds or ability.buddy_steps]
    found: Features = {
        f"on {state.board}": 1,
        "story": not state.single,
        "corpses": len(state.dots_with(CORPSE)),
        "axed cabins": axed,
        "unlocked cabins": state.sides.count(CAMPER_SIDE),
        "passage": axed > 1 and not state.spent & SPENDS[PASSAGE],
        "swim": not state.spent & SPENDS[SWIM],
        "doubt": log(len(state.deduction.histories) or 1) if state.deduction else 0,
        "dead": len(state.those(DEAD)),
        "yet to come in": len(state.those(WAITING)),
        "their tokens": sum(len(camper.tokens) for camper in state.campers.values()),
        "swimmers": sum(ability.swims for ability in team.values()),
        "fast campers": len(fast),
        **{f"he has {token}": 1 for token in state.hand},
    }
    if state.predestined in team:
        ability = team[state.predestined]
        found |= {f"the Predestined has {token}": 1 for token in state.campers[state.predestined].tokens}
        found |= {
            "the Predestined is fast": state.predestined in fast,
            "the Predestined swims": ability.swims,
            "the Predestined passes corpses": ability.passes_corpses or ability.keeps_shovel,
        }
    return found
