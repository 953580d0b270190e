"""A state that is being changed, with the story of the change, and the shape of a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.engine.game import Action, Args, Seats
from app.engine.last_friday.pieces import MANIAC, MANIAC_TOKENS
from app.engine.last_friday.state import Played, State, Task, Verdict
from app.engine.narration import Narration

# The questions that are still owed when a chapter stops short.
LOOSE_ENDS = ("corpse", "key", "peek")


class Scene(Narration):
    __slots__ = ("state", "witnesses")

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.witnesses: Seats | None = None

    def then(self, *tasks: Task) -> None:
        """Do these next, in this order."""
        self.state.agenda = tasks + self.state.agenda

    def after_turn(self, task: Task) -> None:
        """Do this once the questions of the turn in progress are answered."""
        agenda = self.state.agenda
        chore = next((index for index, other in enumerate(agenda) if not other.seat), len(agenda))
        self.state.agenda = (*agenda[:chore], task, *agenda[chore:])

    def learn(self, mask: int, there: bool) -> None:
        """Everybody now knows whether he is on one of the circles in `mask`."""
        if self.state.deduction:
            self.state.deduction = self.state.deduction.told(mask, there)

    def give_maniac(self, *tokens: str) -> None:
        self.state.hand = tuple(t for t in MANIAC_TOKENS if t in tokens or t in self.state.hand)

    def spend(self, token: str) -> None:
        """Move one of his tokens to the timeline."""
        self.state.hand = tuple(other for other in self.state.hand if other != token)
        self.state.played += (Played(self.state.round, token),)

    def stop_play(self, *tasks: Task) -> None:
        """No more turns in this chapter. Tie up the loose ends, then do `tasks`."""
        self.state.walk, self.state.walks = None, {}
        self.state.turns += 1
        self.state.agenda = (*(task for task in self.state.agenda if task.kind in LOOSE_ENDS), *tasks)

    def forgo(self, question: str, why: str) -> None:
        """Something that the rules hold out cannot be had, and everybody is told why."""
        self.tell("forgone", why, question=question)

    def finish(self, side: str, summary: str) -> None:
        self.state.verdict = Verdict(side, summary)
        self.tell("result", summary, "The maniac wins" if side == MANIAC else "The campers win", side=side)


def _never(scene: Scene, task: Task) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Question:
    """How one kind of task is put to a player.

    `prompt` is public. `answer` finds the task already off the agenda. So does `settles`, which is tried
    first and returns True if it has dealt with the task, because there was nothing to choose.
    """

    prompt: Callable[[State, Task], str]
    offer: Callable[[State, Task, str], Sequence[Action]]
    answer: Callable[[Scene, Task, Action, Args], None]
    settles: Callable[[Scene, Task], bool] = _never


Chore = Callable[[Scene, Task], None]
