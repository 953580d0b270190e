"""Salvation and Terror points, and what they win (R59)."""

from app.engine.game import Action, Args
from app.engine.last_friday.maniac.sightings import unseen_clues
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
    ahead, gain, prizes = None, "Neither side gains.", []
    if salvation > terror:
        ahead, prizes = CAMPERS, [Task("peek", CAMPERS)] * min(margin, len(unseen_clues(state)))
        gain = _peeks_won(len(prizes), margin)
    elif terror > salvation:
        ahead, prizes = MANIAC, [Task("reward", MANIAC)] * min(margin, len(_rewards(state)))
        gain = _tokens_won(len(prizes), margin)
    summary = f"{story} Salvation {salvation}, Terror {terror}. {gain}"
    state.scores += (Score(state.chapter, state.round, salvation, terror, ahead, summary),)
    mark = f"End of chapter {NUMERALS[state.chapter]}"
    scene.tell(
        "score", summary, mark,
        chapter=state.chapter, salvation=salvation, terror=terror, ahead=ahead, story=story, gain=gain,
    )  # fmt: skip
    scene.then(*prizes, Task("next_chapter"))


def _peeks_won(count: int, margin: int) -> str:
    if not count:
        return "The campers lead, but there is no unseen Clue to peek at."
    short = ", as no other is unseen" if count < margin else ""
    return f"The campers may peek at {count} Clue{'s' * (count > 1)}{short}."


def _tokens_won(count: int, margin: int) -> str:
    if not count:
        return "The maniac leads, but has no token to take back."
    short = ", as there is no other to take" if count < margin else ""
    return f"The maniac takes back {count} token{'s' * (count > 1)}{short}."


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
