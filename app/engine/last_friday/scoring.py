"""Salvation and Terror points, and what they win (R59)."""

from app.engine.game import Action, Args
from app.engine.last_friday.pieces import CAMPERS, CORPSE, LEGENDS, MANIAC, NUMERALS, REWARDS, called
from app.engine.last_friday.scene import Question, Scene
from app.engine.last_friday.setup.handicap import HANDICAPS
from app.engine.last_friday.state import DEAD, Score, State, Task


def score(scene: Scene, story: str) -> None:
    """Score the chapter, hand out the difference, and go on to the next."""
    state = scene.state
    salvation = len(state.campers) - len(state.those(DEAD))
    terror = len(state.dots_with(CORPSE))
    margin = abs(salvation - terror)
    ahead, gain, prize = None, "Neither side gains.", Task("reward", MANIAC)
    if salvation > terror:
        ahead, prize = CAMPERS, Task("peek", CAMPERS)
        gain = f"The campers may peek at {margin} Clue{'s' * (margin > 1)}."
    elif terror > salvation:
        ahead, gain = MANIAC, f"The maniac may take back up to {margin} token{'s' * (margin > 1)}."
    summary = f"{story} Salvation {salvation}, Terror {terror}. {gain}"
    state.scores += (Score(state.chapter, state.round, salvation, terror, ahead, summary),)
    mark = f"End of chapter {NUMERALS[state.chapter]}"
    scene.tell("score", summary, mark, chapter=state.chapter, salvation=salvation, terror=terror, ahead=ahead)
    scene.then(*[prize] * margin, Task("next_chapter"))


def _rewards(state: State) -> list[str]:
    barred = HANDICAPS[state.handicap].maniac_lacks
    return [token for token in REWARDS if token not in state.hand and token not in barred]


def _offer_reward(state: State, task: Task, seat: str) -> list[Action]:
    return [
        Action(seat, "reward", f"reward:{token}", f"Take {LEGENDS[token].name}", {"token": token})
        for token in _rewards(state)
    ]


def _answer_reward(scene: Scene, task: Task, action: Action, args: Args) -> None:
    token = action.detail["token"]
    scene.give_maniac(token)
    scene.tell("reward", f"Terror feeds him: the maniac takes {called(token)}.", token=token)


QUESTIONS = {
    "reward": Question(
        lambda state, task: "The maniac takes a token for his Terror.",
        _offer_reward,
        _answer_reward,
        lambda scene, task: not _rewards(scene.state),
    ),
}
